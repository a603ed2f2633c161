//===- LowerOperators.cpp - The operators and casts that GLSL lacks -------===//

#include "Lowering.h"

namespace mlir::shader::glsl {
#define GEN_PASS_DEF_LOWEROPERATORSPASS
#include "ShaderDialect/Conversion/ShaderToGLSL/Passes.h.inc"
} // namespace mlir::shader::glsl

using namespace mlir;
using namespace mlir::shader;
using namespace mlir::shader::glsl;

/// ES 100 promises the integers up to this one, with either sign.
constexpr int64_t kMaxSmall = 65535;

/// A cast between 64 bits and two words.
static Value castWords(ShaderBuilder &b, Value value, Type type) {
  bool packs = getScalarBits(type) == 64;
  Type wide = packs ? type : value.getType(), words = b.getUIntType(2);
  if (getWidth(wide) == 2)
    return b.construct(
        type, llvm::map_to_vector(llvm::seq(2u), [&](unsigned index) {
          unsigned width = packs ? 2 : 1;
          return castWords(b, b.slice(value, index * width, width),
                           getVectorOrScalar(getScalarType(type), 3 - width));
        }));
  auto cast32 = [&](Value from, Type to) {
    return isFloatLike(from.getType()) || isFloatLike(to)
               ? syntax::buildFloatBitcast(b, from, to, /*natively=*/true)
               : b.convert(from, to);
  };
  std::string name = std::string(packs ? "pack" : "unpack") +
                     (wide.isF64() ? "Double2x32" : "Uint2x32");
  Type bits = wide.isF64() ? wide : withSign(wide, false);
  if (packs)
    return b.convert(
        syntax::call(b, name, bits, cast32(value, words)).getResult(), type);
  return cast32(
      syntax::call(b, name, words, b.convert(value, bits)).getResult(), type);
}

static Value lower(Lowering &lowering, ShaderBuilder &b, BitcastOp op) {
  Value value = op.getOperand();
  Type from = value.getType(), to = op.getType();
  if (getScalarBits(from) != getScalarBits(to))
    return castWords(b, value, to);
  if (isFloatLike(from) == isFloatLike(to))
    return b.convert(value, to);
  if (getScalarBits(to) == 32)
    return syntax::buildFloatBitcast(b, value, to,
                                     /*natively=*/!lowering.version.isES100());
  StringRef name = isSignedLike(to)     ? "doubleBitsToInt64"
                   : isFloatLike(from)  ? "doubleBitsToUint64"
                   : isSignedLike(from) ? "int64BitsToDouble"
                                        : "uint64BitsToDouble";
  return syntax::call(b, name, to, value).getResult();
}

static Value lower(Lowering &lowering, ShaderBuilder &b, SelectOp op) {
  if (isa<VectorType>(op.getCondition().getType()) &&
      !lowering.version.isES100() &&
      (isFloatLike(op.getType()) || lowering.version.has(Feature::IntegerMix)))
    return syntax::call(
               b, "mix", op.getType(),
               {op.getFalseValue(), op.getTrueValue(), op.getCondition()})
        .getResult();
  return buildByComponent(b, op);
}

static Value lower(Lowering &, ShaderBuilder &b, ModOp op) {
  return isIntegerLike(op.getType()) && !isSignedLike(op.getType())
             ? b.rem(op.getLhs(), op.getRhs())
             : nullptr;
}

static Value lower(Lowering &, ShaderBuilder &b, Operation *op) {
  if (isa<AndOp, OrOp>(op))
    return buildByComponent(b, op);
  // Mesa shifts only by a count of 32 bits.
  Value count = op->getOperand(1);
  if (getScalarBits(count.getType()) != 64)
    return nullptr;
  count = b.convert(count, b.getUIntType(getWidth(count.getType())));
  Operation *shift = b.clone(*op);
  shift->setOperand(1, count);
  return shift->getResult(0);
}

//===----------------------------------------------------------------------===//
// The integers of ES 100
//===----------------------------------------------------------------------===//

static bool isLarge(Attribute value) {
  return holdsNumber(value, [](Attribute number) {
    return isa<IntegerAttr>(number) && std::abs(getNumber(number)) > kMaxSmall;
  });
}

/// The value that `op` declares, or null.
static Attribute getLiteral(Operation *op) {
  return TypeSwitch<Operation *, Attribute>(op)
      .Case<ConstantOp, SpecConstantOp>(
          [](auto op) { return op.getValueAttr(); })
      .Case([](GlobalOp global) { return global.getInitializerAttr(); })
      .Default(nullptr);
}

/// Whether `op` may give an unsigned number whose top bit is set, though all
/// its operands are small.
static bool mayWrap(RangeAnalysis &ranges, Operation *op) {
  if (Attribute value = getLiteral(op))
    return isLarge(value);
  if (!isa<SubOp, NegOp, NotOp, ConvertOp>(op))
    return false;
  Value result = op->getResult(0), x = op->getOperand(0);
  if (!getScalarType(result.getType()).isUnsignedInteger())
    return false;
  // These do not care for the sign.
  if (llvm::all_of(result.getUsers(), [](Operation *user) {
        auto compare = dyn_cast<CompareOp>(user);
        return isa<ElementOp, SwitchOp>(user) ||
               (compare && isEquality(compare.getPredicate())) ||
               (isa<ConvertOp>(user) &&
                isSignedLike(user->getResult(0).getType()));
      }))
    return false;
  if (isa<ConvertOp>(op))
    return isSignedLike(x.getType()) && ranges.get(x).low < 0;
  return !isa<SubOp>(op) ||
         ranges.get(x).low < ranges.get(op->getOperand(1)).high;
}

static bool needsWideIntegers(Operation *op) {
  if (auto helper = dyn_cast<syntax::HelperOp>(op))
    return syntax::findHelper(helper.getHelper())->isWide;
  if (auto loop = dyn_cast<CountedLoopOp>(op))
    return isLarge(loop.getStart()) || isLarge(loop.getLimit());
  // A constant is reported where it is used, which has a line.
  if (Attribute value = getLiteral(op))
    return !isa<ConstantOp>(op) && isLarge(value);
  if (auto switchOp = dyn_cast<SwitchOp>(op);
      switchOp && hasCaseBeyond(switchOp, kMaxSmall))
    return true;
  return llvm::any_of(op->getOperands(), [](Value operand) {
    auto constant = operand.getDefiningOp<ConstantOp>();
    return constant && isLarge(constant.getValue());
  });
}

static void checkSmall(Lowering &lowering) {
  forEachOp(lowering.getModule(), [&](Operation *op) {
    if (needsWideIntegers(op))
      lowering.refuse(
          op->getLoc(),
          "this needs integers of 32 bits, which GLSL ES 300 has; if the GPU "
          "has them in ES 100, pass --glsl-32-bit-integers");
  });
}

namespace {
struct LowerOperators
    : LoweringPass<glsl::impl::LowerOperatorsPassBase<LowerOperators>> {
  using Base::Base;

  void runOn(Lowering &lowering) override {
    ModuleOp module = lowering.getModule();
    operators.apply(module, lowering, [](auto &patterns, auto state) {
      addRule<BitcastOp, SelectOp, ModOp, AndOp, OrOp, ShlOp, ShrOp>(
          patterns,
          [=](ShaderBuilder &b, auto op) { return lower(*state, b, op); });
    });
    if (!lowering.version.isES100())
      return;
    if (!wideIntegers) {
      // If none can wrap, unsigned numbers behave as signed ones.
      RangeAnalysis ranges(module, RangeAnalysis::Trusted);
      bool wraps = false;
      forEachOp(module,
                [&](Operation *op) { wraps = wraps || mayWrap(ranges, op); });
      if (!wraps)
        dropUnsignedTypes(module);
    }
    RangeAnalysis ranges(module, RangeAnalysis::Trusted);
    integers.apply(module, ranges, [](auto &patterns, auto state) {
      populateIntegerEmulationPatterns(patterns, syntax::callIntegerRoutine,
                                       state);
    });
    dropUnsignedTypes(module);
    if (!wideIntegers)
      checkSmall(lowering);
  }

  PatternWalkWith<Lowering> operators;
  PatternWalkWith<RangeAnalysis> integers;
};
} // namespace
