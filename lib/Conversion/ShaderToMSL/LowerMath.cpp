//===- LowerMath.cpp - Arithmetic that Metal lacks ------------------------===//

#include "Lowering.h"
#include "llvm/Support/MathExtras.h"

using namespace mlir;
using namespace mlir::shader;
using namespace mlir::shader::msl;

static bool isDirect(Intrinsic intrinsic) {
  switch (intrinsic) {
#define MSL_FUNCTION(id, name) case Intrinsic::id:
#include "ShaderDialect/Dialect/MSL/Functions.def"
    return true;
  default:
    return false;
  }
}

/// Metal's geometric functions take only vectors.
static Value lowerScalarGeometry(ShaderBuilder &b, Intrinsic kind,
                                 ValueRange x) {
  Type type = x[0].getType();
  if (kind == Intrinsic::Length)
    return b.intrinsic(Intrinsic::Abs, x[0]);
  if (kind == Intrinsic::Distance)
    return b.intrinsic(Intrinsic::Abs, b.sub(x[0], x[1]));
  if (kind == Intrinsic::Normalize)
    return b.intrinsic(Intrinsic::Sign, x[0]);
  SmallVector<Value, 3> widened(x);
  for (Value &operand :
       MutableArrayRef(widened).take_front(kind == Intrinsic::Refract ? 2 : 3))
    operand = b.construct(VectorType::get(2, type), {operand, b.zero(type)});
  return b.extract(b.intrinsic(kind, widened), 0);
}

/// Calls a function of `precise::`, which takes only `float`. The default
/// versions of these may return anything at the edges of their domains.
static Value callPrecise(ShaderBuilder &b, StringRef name, ValueRange x) {
  Type type = x[0].getType(), wide = withScalar(type, b.getF32Type());
  auto arguments = llvm::map_to_vector(
      x, [&](Value value) { return b.convert(value, wide); });
  return b.convert(callPure(b, name, wide, arguments), type);
}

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
static Value buildInverse(ShaderBuilder &b, ValueRange x) {
  auto type = cast<MatrixType>(x[0].getType());
  auto columns =
      llvm::map_to_vector<4>(llvm::seq(type.getColumns()),
                             [&](unsigned i) { return b.extract(x[0], i); });
  SmallVector<Value, 4> cofactors = getCofactors(b, columns);
  Value determinant = dot(b, columns[0], cofactors[0]);
  Value factor = b.div(b.real(determinant.getType(), 1), determinant);
  Value adjugate =
      b.intrinsic(Intrinsic::Transpose, b.construct(type, cofactors));
  return ProductOp::create(b, type, adjugate, factor);
}

static Value buildQuantize(ShaderBuilder &b, ValueRange x) {
  Type type = x[0].getType();
  Value rounded =
      b.convert(b.convert(x[0], withScalar(type, b.getF16Type())), type);
  Value isTiny = b.compare(Predicate::LT, b.intrinsic(Intrinsic::Abs, rounded),
                           b.real(type, 0x1p-14));
  return b.select(isTiny, callPure(b, "copysign", type, {b.zero(type), x[0]}),
                  rounded);
}

static Value buildFindLsb(ShaderBuilder &b, ValueRange x) {
  Type type = x[0].getType();
  return b.select(b.compare(Predicate::EQ, x[0], b.zero(type)),
                  b.integer(type, -1), callPure(b, "ctz", type, x));
}

static Value buildFindMsb(ShaderBuilder &b, ValueRange x) {
  Type type = x[0].getType();
  Value top = b.integer(type, getScalarBits(type) - 1);
  Value magnitude =
      isSignedLike(type) ? b.bitXor(x[0], b.shr(x[0], top)) : x[0];
  return b.sub(top, callPure(b, "clz", type, magnitude));
}

/// Metal's `%` is undefined for negative operands.
static Value buildSignedRem(ShaderBuilder &b, ValueRange x) {
  return b.sub(x[0], b.mul(x[1], b.div(x[0], x[1])));
}

static Value buildSignedMod(ShaderBuilder &b, ValueRange x) {
  Value rest = buildSignedRem(b, x), zero = b.zero(rest.getType());
  Value isOpposite =
      b.bitAnd(b.compare(Predicate::NE, rest, zero),
               b.compare(Predicate::LT, b.bitXor(rest, x[1]), zero));
  return b.select(isOpposite, b.add(rest, x[1]), rest);
}

static Value buildFloatMod(ShaderBuilder &b, ValueRange x) {
  return b.sub(x[0],
               b.mul(x[1], b.intrinsic(Intrinsic::Floor, b.div(x[0], x[1]))));
}

/// The high word of a product, from the products of the half words. `mulhi`
/// crashes some of Apple's compilers.
static Value buildHighProduct(ShaderBuilder &b, ValueRange x) {
  Value lhs = b.withSign(x[0], false), rhs = b.withSign(x[1], false);
  Type type = lhs.getType();
  unsigned bits = getScalarBits(type);
  Value shift = b.integer(type, bits / 2);
  Value mask = b.integer(type, llvm::maxUIntN(bits / 2));
  auto low = [&](Value word) { return b.bitAnd(word, mask); };
  auto high = [&](Value word) { return b.shr(word, shift); };
  auto multiplyAdd = [&](Value first, Value second, Value carry) {
    return b.add(b.mul(first, second), carry);
  };
  Value lhsLow = low(lhs), lhsHigh = high(lhs);
  Value rhsLow = low(rhs), rhsHigh = high(rhs);
  Value middle = multiplyAdd(lhsHigh, rhsLow, high(b.mul(lhsLow, rhsLow)));
  Value carry = high(multiplyAdd(lhsLow, rhsHigh, low(middle)));
  Value product = multiplyAdd(lhsHigh, rhsHigh, b.add(high(middle), carry));
  // As unsigned, a negative factor has added the other to the high word.
  if (isSignedLike(x[0].getType())) {
    for (unsigned side : {0, 1}) {
      Value sign = b.shr(x[side], b.integer(x[side].getType(), bits - 1));
      product = b.sub(product, b.withSign(b.bitAnd(sign, x[1 - side]), false));
    }
  }
  return b.bitcast(product, x[0].getType());
}

static Value getHighProduct(Lowering &lowering, ShaderBuilder &b,
                            ValueRange x) {
  Type type = x[0].getType();
  unsigned bits = getScalarBits(type);
  if (bits == 64 || (bits == 32 && !lowering.targets(Feature::Int64)))
    return lowering.callHelper(b, "highProduct x y", x, buildHighProduct);
  Type wide = withScalar(type, b.getIntegerType(2 * bits, isSignedLike(type)));
  Value lhs = b.convert(x[0], wide),
        product = b.mul(lhs, b.convert(x[1], wide));
  return b.convert(b.shr(product, b.integer(wide, bits)), type);
}

/// Gives both results of an intrinsic that has two.
static std::array<Value, 2> lowerPair(Lowering &lowering, ShaderBuilder &b,
                                      IntrinsicOp op) {
  OperandRange x = op.getArguments();
  Type type = x[0].getType(), second = op.getResult(1).getType();
  switch (op.getKind()) {
  case Intrinsic::AddCarry: {
    Value sum = b.add(x[0], x[1]);
    return {sum, b.convert(b.compare(Predicate::LT, b.withSign(sum, false),
                                     b.withSign(x[0], false)),
                           type)};
  }
  case Intrinsic::SubBorrow:
    return {b.sub(x[0], x[1]),
            b.convert(b.compare(Predicate::LT, b.withSign(x[0], false),
                                b.withSign(x[1], false)),
                      type)};
  case Intrinsic::MulExtended:
    return {b.mul(x[0], x[1]), getHighProduct(lowering, b, x)};
  default: {
    bool isModf = op.getKind() == Intrinsic::Modf;
    Value out = b.var(isModf ? type : b.getSIntType(getWidth(type)), {},
                      isModf ? "whole" : "exponent");
    Value fraction =
        syntax::call(b, op.getInfo().name, type, {x[0], out}, Effect::Write)
            .getResult();
    return {fraction, b.convert(b.load(out), second)};
  }
  }
}

static Value lower(Lowering &lowering, ShaderBuilder &b, IntrinsicOp op) {
  using enum Intrinsic;
  OperandRange x = op.getArguments();
  if (op.getNumResults() == 2) {
    replaceOp(op, lowerPair(lowering, b, op));
    return {};
  }
  Type type = op.getNumResults() ? op.getResult(0).getType() : Type();
  if (type && isIntegerLike(type) && getScalarBits(type) == 64)
    lowering.require(Feature::Int64Functions, op.getLoc());
  switch (op.getKind()) {
  case Radians:
    return b.mul(x[0], b.real(type, llvm::numbers::pi / 180));
  case Degrees:
    return b.mul(x[0], b.real(type, 180 / llvm::numbers::pi));
  case Tanh:
    return callPrecise(b, "precise::tanh", x);
  case Atan2:
    return callPrecise(b, "precise::atan2", x);
  case NMin:
    return callPrecise(b, "precise::min", x);
  case NMax:
    return callPrecise(b, "precise::max", x);
  case NClamp:
    return callPrecise(b, "precise::clamp", x);
  case Length:
  case Distance:
  case Normalize:
  case Reflect:
  case Refract:
  case FaceForward:
    if (op.getKind() == Refract)
      op.setOperand(2, b.convert(x[2], getScalarType(type)));
    return getWidth(x[0].getType()) == 1
               ? lowerScalarGeometry(b, op.getKind(), x)
               : Value();
  case Sign:
    return isFloatLike(type) ? Value()
                             : b.intrinsic(Clamp, {x[0], b.integer(type, -1),
                                                   b.integer(type, 1)});
  case Ldexp:
    op.setOperand(1, b.convert(x[1], b.getSIntType(getWidth(type))));
    return {};
  case BitFieldInsert:
  case BitFieldExtract:
    for (OpOperand &operand : op->getOpOperands().take_back(2))
      operand.set(b.convert(operand.get(), b.getUIntType()));
    return {};
  case QuantizeToF16:
    return lowering.callHelper(b, "quantizeToF16 x", x, buildQuantize);
  case Inverse:
    return lowering.callHelper(b, "inverse m", x, buildInverse);
  case FindLsb:
    return lowering.callHelper(b, "findLSB x", x, buildFindLsb);
  case FindMsb:
    return lowering.callHelper(b, "findMSB x", x, buildFindMsb);
  case OuterProduct:
    return b.construct(
        type,
        llvm::map_to_vector(llvm::seq(getPartCount(type)), [&](unsigned i) {
          return b.mul(x[0], b.extract(x[1], i));
        }));
  case PackHalf2x16:
    return b.bitcast(b.convert(x[0], VectorType::get(2, b.getF16Type())), type);
  case UnpackHalf2x16:
    return b.convert(b.bitcast(x[0], VectorType::get(2, b.getF16Type())), type);
  case IsHelper:
    lowering.require(Feature::HelperInvocations, op.getLoc());
    return {};
  case BeginInterlock:
  case EndInterlock:
    // The raster order groups of the resources do their work.
    op.erase();
    return {};
  default:
    if (!isDirect(op.getKind()))
      lowering.refuse(op.getLoc()) << "Metal has no " << op.getInfo().name;
    return {};
  }
}

static Value lower(Lowering &lowering, ShaderBuilder &b, RemOp op) {
  if (isFloatLike(op.getType()))
    return callPrecise(b, "precise::fmod", op.getOperands());
  if (!isSignedLike(op.getType()))
    return {};
  return lowering.callHelper(b, "rem x y", op.getOperands(), buildSignedRem);
}

static Value lower(Lowering &lowering, ShaderBuilder &b, ModOp op) {
  if (isIntegerLike(op.getType()) && !isSignedLike(op.getType()))
    return b.rem(op.getLhs(), op.getRhs());
  return lowering.callHelper(b, "mod x y", op.getOperands(),
                             isFloatLike(op.getType()) ? buildFloatMod
                                                       : buildSignedMod);
}

/// Whether `a` and `b` are one value, or the same part of one.
static bool areAlike(Value a, Value b) {
  auto first = a.getDefiningOp<ExtractOp>(),
       second = b.getDefiningOp<ExtractOp>();
  return a == b || (first && second && first.getIndex() == second.getIndex() &&
                    areAlike(first.getComposite(), second.getComposite()));
}

/// Slang spells a transpose out, component by component.
static Value lower(Lowering &, ShaderBuilder &b, ConstructOp op) {
  auto type = dyn_cast<MatrixType>(op.getType());
  if (!type || isa<SpecConstantOp>(op->getParentOp()))
    return {};
  SmallVector<Value, 4> rows(type.getRows());
  for (auto [index, part] : llvm::enumerate(op.getParts())) {
    auto column = part.getDefiningOp<ConstructOp>();
    if (!column || column.getNumOperands() != rows.size())
      return {};
    for (auto [row, component] : llvm::zip_equal(rows, column.getParts())) {
      auto extract = component.getDefiningOp<ExtractOp>();
      if (!extract || extract.getIndex() != index ||
          !isa<VectorType>(extract.getComposite().getType()) ||
          (row && !areAlike(row, extract.getComposite())))
        return {};
      row = extract.getComposite();
    }
  }
  for (Value &row : rows)
    row = b.slice(row, 0, type.getColumns());
  return b.intrinsic(Intrinsic::Transpose, b.construct(type.transpose(), rows),
                     type);
}

/// A pointer converts only to and from a 64-bit scalar.
static Value lower(Lowering &, ShaderBuilder &b, BitcastOp op) {
  Type from = op.getOperand().getType(), to = op.getType();
  Type address = b.getIntegerType(64, /*isSigned=*/false);
  if (isa<PointerType>(from) == isa<PointerType>(to) || from == address ||
      to == address)
    return {};
  return b.bitcast(b.bitcast(op.getOperand(), address), to);
}

/// Vulkan writes `%v4f` for a vector, where Metal needs its length modifier
/// too.
static Value lower(Lowering &lowering, ShaderBuilder &, PrintfOp op) {
  lowering.require(Feature::Logging, op.getLoc());
  std::string format;
  StringRef rest = op.getFormat();
  for (size_t percent; (percent = rest.find('%')) != StringRef::npos;) {
    size_t end = rest.find_first_not_of("0123456789.+- #", percent + 1);
    bool isVector = rest.substr(end).starts_with("v");
    end = std::min(end, rest.size()) + (isVector ? 2 : 1);
    format += rest.take_front(end);
    rest = rest.substr(end);
    if (isVector && !rest.starts_with("l"))
      format += "hl";
  }
  op.setFormat(format + rest.str());
  return {};
}

void msl::runLowerMath(Lowering &lowering) {
  lowering.rewrite<IntrinsicOp, BitcastOp, ConstructOp, RemOp, ModOp, PrintfOp>(
      [&](ShaderBuilder &b, auto op) { return lower(lowering, b, op); });
}
