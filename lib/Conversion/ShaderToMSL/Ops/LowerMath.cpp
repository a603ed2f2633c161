//===- LowerMath.cpp - Arithmetic that Metal lacks ------------------------===//

#include "Lowering.h"
#include "llvm/Support/MathExtras.h"

namespace mlir::shader::msl {
#define GEN_PASS_DEF_LOWERMATHPASS
#include "ShaderDialect/Conversion/ShaderToMSL/Passes.h.inc"
} // namespace mlir::shader::msl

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

/// Calls a function of `precise::`, which takes only `float`. The default
/// versions of these may return anything at the edges of their domains.
static Value callPrecise(ShaderBuilder &b, StringRef name, ValueRange x) {
  Type type = x[0].getType(), wide = withScalar(type, b.getF32Type());
  auto arguments = llvm::map_to_vector(
      x, [&](Value value) { return b.convert(value, wide); });
  return b.convert(callPure(b, name, wide, arguments), type);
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
  if (op.getKind() == Intrinsic::MulExtended)
    return {b.mul(x[0], x[1]), getHighProduct(lowering, b, x)};
  bool isModf = op.getKind() == Intrinsic::Modf;
  Value out = b.var(isModf ? type : b.getSIntType(getWidth(type)), {},
                    isModf ? "whole" : "exponent");
  Value fraction =
      syntax::call(b, op.getInfo().name, type, {x[0], out}, Effect::Write)
          .getResult();
  return {fraction, b.convert(b.load(out), second)};
}

static Value lower(Lowering &lowering, ShaderBuilder &b, IntrinsicOp op) {
  using enum Intrinsic;
  OperandRange x = op.getArguments();
  if (llvm::is_contained({MulExtended, Modf, Frexp}, op.getKind())) {
    replaceOp(op, lowerPair(lowering, b, op));
    return {};
  }
  Type type = op.getNumResults() ? op.getResult(0).getType() : Type();
  if (type && isIntegerLike(type) && getScalarBits(type) == 64)
    lowering.require(Feature::Int64Functions, op.getLoc());
  switch (op.getKind()) {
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
  case Refract:
    op.setOperand(2, b.convert(x[2], getScalarType(type)));
    return {};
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
  case FindLsb:
    return lowering.callHelper(b, "findLSB x", x, buildFindLsb);
  case FindMsb:
    return lowering.callHelper(b, "findMSB x", x, buildFindMsb);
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

static Value lower(Lowering &, ShaderBuilder &b, RemOp op) {
  return isFloatLike(op.getType())
             ? callPrecise(b, "precise::fmod", op.getOperands())
             : Value();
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

namespace {
struct LowerMath : LoweringPass<msl::impl::LowerMathPassBase<LowerMath>> {
  void runOn(Lowering &lowering) override {
    lowering.rewrite<IntrinsicOp, BitcastOp, ConstructOp, RemOp, PrintfOp>(
        [&](ShaderBuilder &b, auto op) { return lower(lowering, b, op); });
  }
};
} // namespace
