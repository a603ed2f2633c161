//===- LowerMatrices.cpp - Write out matrix functions ---------------------===//
//
// A non-square matrix becomes an array of its columns, on which
// every op but a product means what it meant.
//
//===----------------------------------------------------------------------===//

#include "ShaderDialect/Dialect/Shader/Transforms/PatternWalk.h"
#include "ShaderDialect/Dialect/Shader/Transforms/Polyfill.h"
#include "ShaderDialect/Dialect/Shader/Transforms/Utils.h"

namespace mlir::shader {
#define GEN_PASS_DEF_LOWERMATRICESPASS
#include "ShaderDialect/Dialect/Shader/Transforms/Passes.h.inc"
} // namespace mlir::shader

using namespace mlir;
using namespace mlir::shader;

static bool isNonSquare(Type type) {
  auto matrix = dyn_cast<MatrixType>(type);
  return matrix && matrix.getRows() != matrix.getColumns();
}

static Value multiply(ShaderBuilder &b, Value lhs, Value rhs, Type type) {
  bool hasLeft = isa<MatrixType>(lhs.getType());
  if (isa<VectorType>(rhs.getType())) {
    Value sum;
    for (unsigned i : llvm::seq(getWidth(rhs.getType()))) {
      Value column = b.extract(lhs, i);
      Value term = b.mul(column, b.extract(rhs, i));
      sum = sum ? b.add(sum, term) : term;
    }
    return sum;
  }
  return buildParts(b, type, [&](unsigned i) {
    if (!isa<MatrixType>(rhs.getType()))
      return b.mul(b.extract(lhs, i), rhs);
    Value column = b.extract(rhs, i);
    Type part = getPartType(type, i);
    return hasLeft ? multiply(b, lhs, column, part)
                   : b.intrinsic(Intrinsic::Dot, {lhs, column}, part);
  });
}

/// Expands along the first of the columns that `rows` leaves.
static Value getDeterminant(ShaderBuilder &b, Value matrix,
                            ArrayRef<unsigned> rows) {
  unsigned column = getPartCount(matrix.getType()) - rows.size();
  Value sum;
  for (auto [position, row] : llvm::enumerate(rows)) {
    Value term = b.extract(b.extract(matrix, column), row);
    SmallVector<unsigned, 4> others(rows);
    others.erase(others.begin() + position);
    if (!others.empty())
      term = b.mul(term, getDeterminant(b, matrix, others));
    sum = !sum ? term : position % 2 ? b.sub(sum, term) : b.add(sum, term);
  }
  return sum;
}

static Value lowerProduct(ShaderBuilder &b, ProductOp op) {
  if (llvm::none_of(op->getOperandTypes(), isNonSquare))
    return nullptr;
  return multiply(b, op->getOperand(0), op->getOperand(1), op.getType());
}

static Value lowerFunction(ShaderBuilder &b, IntrinsicOp op) {
  Type type = op.getNumResults() ? op.getResult(0).getType() : Type();
  switch (op.getKind()) {
  case Intrinsic::Transpose:
    return buildParts(b, type, [&](unsigned column) {
      return buildParts(b, getPartType(type, column), [&](unsigned row) {
        return b.extract(b.extract(op->getOperand(0), row), column);
      });
    });
  case Intrinsic::Determinant:
    return getDeterminant(
        b, op->getOperand(0),
        llvm::to_vector(llvm::seq(getPartCount(op->getOperand(0).getType()))));
  default:
    return nullptr;
  }
}

void shader::populateMatrixPatterns(RewritePatternSet &patterns) {
  addRule<ProductOp>(patterns, lowerProduct);
  addRule<IntrinsicOp>(patterns, lowerFunction);
}

namespace {
struct LowerMatrices
    : PatternPass<shader::impl::LowerMatricesPassBase<LowerMatrices>,
                  populateMatrixPatterns> {
  void runOnOperation() override {
    PatternPass::runOnOperation();
    replaceTypes(getOperation(), [](Type type) -> Type {
      if (!isNonSquare(type))
        return type;
      return ArrayType::get(getPartType(type, 0), getPartCount(type));
    });
  }
};
} // namespace
