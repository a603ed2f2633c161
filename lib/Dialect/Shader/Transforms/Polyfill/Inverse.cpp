//===- Inverse.cpp - The inverse of a matrix ------------------------------===//

#include "Inverse.h"

using namespace mlir;
using namespace mlir::shader;

/// Makes `value` a variable, so that it has a name in the output.
static Value withName(ShaderBuilder &b, Value value, StringRef name) {
  return b.load(b.var(value.getType(), value, name));
}

static Value cross(ShaderBuilder &b, Value lhs, Value rhs) {
  return b.intrinsic(Intrinsic::Cross, {lhs, rhs});
}

static Value dot(ShaderBuilder &b, Value lhs, Value rhs) {
  return b.intrinsic(Intrinsic::Dot, {lhs, rhs}, getScalarType(lhs.getType()));
}

/// The cofactors of the 4x4 matrix with the columns `m`, from the 2x2 minors of
/// its left half and of its right half.
static SmallVector<Value, 4> getCofactorsOf4x4(ShaderBuilder &b,
                                               ArrayRef<Value> m) {
  auto top = [&](unsigned column) { return b.slice(m[column], 0, 3); };
  auto bottom = [&](unsigned column) {
    return b.splat(b.extract(m[column], 3), 3);
  };
  Value upper[2], lower[2];
  for (unsigned half : {0, 1}) {
    unsigned i = 2 * half, j = i + 1;
    upper[half] = withName(b, cross(b, top(i), top(j)),
                           half ? "upperRight" : "upperLeft");
    Value first = b.mul(top(i), bottom(j));
    lower[half] = withName(b, b.sub(first, b.mul(top(j), bottom(i))),
                           half ? "lowerRight" : "lowerLeft");
  }
  // Each column expands along the other of its half.
  return llvm::map_to_vector<4>(llvm::seq(4u), [&](unsigned column) {
    unsigned partner = column ^ 1, far = column < 2;
    Value crossed = cross(b, top(partner), lower[far]);
    Value xyz = b.add(crossed, b.mul(upper[far], bottom(partner)));
    Value w = dot(b, top(partner), upper[far]);
    Type type = m[0].getType();
    return withName(b,
                    column % 2 ? b.construct(type, {b.neg(xyz), w})
                               : b.construct(type, {xyz, b.neg(w)}),
                    "cofactors");
  });
}

static SmallVector<Value, 4> getCofactors(ShaderBuilder &b, ArrayRef<Value> m) {
  if (m.size() == 4)
    return getCofactorsOf4x4(b, m);
  if (m.size() == 3)
    return {cross(b, m[1], m[2]), cross(b, m[2], m[0]), cross(b, m[0], m[1])};
  Type type = m[0].getType();
  return {b.construct(type, {b.extract(m[1], 1), b.neg(b.extract(m[1], 0))}),
          b.construct(type, {b.neg(b.extract(m[0], 1)), b.extract(m[0], 0)})};
}

/// The adjugate over the determinant.
Value shader::buildInverse(ShaderBuilder &b, Value matrix) {
  auto type = cast<MatrixType>(matrix.getType());
  auto columns =
      llvm::map_to_vector<4>(llvm::seq(type.getColumns()),
                             [&](unsigned i) { return b.extract(matrix, i); });
  SmallVector<Value, 4> cofactors = getCofactors(b, columns);
  Value determinant = dot(b, columns[0], cofactors[0]);
  Value factor = b.div(b.real(determinant.getType(), 1), determinant);
  Value adjugate =
      b.intrinsic(Intrinsic::Transpose, b.construct(type, cofactors));
  return ProductOp::create(b, type, adjugate, factor);
}
