//===- Polyfill.cpp - Build missing operations from others ----------------===//

#include "ShaderDialect/Dialect/Shader/Transforms/Polyfill.h"
#include "Inverse.h"
#include "ShaderDialect/Dialect/Shader/Transforms/Aggregates.h"
#include "ShaderDialect/Dialect/Shader/Transforms/PatternWalk.h"
#include "llvm/Support/MathExtras.h"

namespace mlir::shader {
#define GEN_PASS_DEF_POLYFILLPASS
#include "ShaderDialect/Dialect/Shader/Transforms/Passes.h.inc"
} // namespace mlir::shader

using namespace mlir;
using namespace mlir::shader;

//===----------------------------------------------------------------------===//
// Intrinsics
//===----------------------------------------------------------------------===//

static Rewritten buildAngle(ShaderBuilder &b, IntrinsicOp op) {
  Value angle = op.getOperand(0);
  double factor = op.getKind() == Intrinsic::Radians ? llvm::numbers::pi / 180
                                                     : 180 / llvm::numbers::pi;
  return b.mul(angle, b.real(angle.getType(), factor));
}

static Rewritten buildScalarGeometry(ShaderBuilder &b, IntrinsicOp op) {
  using enum Intrinsic;
  SmallVector<Value, 3> x(op.getArguments());
  Type type = x[0].getType();
  if (isa<VectorType>(type))
    return {};
  if (op.getKind() == Length)
    return b.intrinsic(Abs, x[0]);
  if (op.getKind() == Distance)
    return b.intrinsic(Abs, b.sub(x[0], x[1]));
  if (op.getKind() == Normalize)
    return b.intrinsic(Sign, x[0]);
  for (Value &operand :
       MutableArrayRef(x).take_front(op.getKind() == Refract ? 2 : 3))
    operand = b.construct(VectorType::get(2, type), {operand, b.zero(type)});
  return b.extract(b.intrinsic(op.getKind(), x), 0);
}

static Rewritten buildIntegerSign(ShaderBuilder &b, IntrinsicOp op) {
  Value x = op.getOperand(0);
  if (isFloatLike(x.getType()))
    return {};
  return b.intrinsic(Intrinsic::Clamp, {x, b.integer(x.getType(), -1),
                                        b.integer(x.getType(), 1)});
}

static Rewritten buildCarry(ShaderBuilder &b, IntrinsicOp op) {
  Value x = op.getOperand(0), y = op.getOperand(1);
  auto isBelow = [&](Value lhs, Value rhs) {
    lhs = b.withSign(lhs, false);
    return b.convert(b.compare(Predicate::LT, lhs, b.withSign(rhs, false)),
                     x.getType());
  };
  if (op.getKind() == Intrinsic::SubBorrow)
    return {b.sub(x, y), isBelow(x, y)};
  Value sum = b.add(x, y);
  return {sum, isBelow(sum, x)};
}

static Rewritten buildOuterProduct(ShaderBuilder &b, IntrinsicOp op) {
  return buildParts(b, op.getResult(0).getType(), [&](unsigned column) {
    return b.mul(op.getOperand(0), b.extract(op.getOperand(1), column));
  });
}

static Rewritten buildHalfPacking(ShaderBuilder &b, IntrinsicOp op) {
  Type halves = VectorType::get(2, b.getF16Type()),
       type = op.getResult(0).getType();
  if (op.getKind() == Intrinsic::PackHalf2x16)
    return b.bitcast(b.convert(op.getOperand(0), halves), type);
  return b.convert(b.bitcast(op.getOperand(0), halves), type);
}

static Rewritten buildUnfused(ShaderBuilder &b, IntrinsicOp op) {
  return b.add(b.mul(op.getOperand(0), op.getOperand(1)), op.getOperand(2));
}

template <Intrinsic choice>
static Value buildNumberChoice(ShaderBuilder &b, ValueRange x) {
  auto isNan = [&](Value value) {
    return b.intrinsic(Intrinsic::IsNan, value, getBoolLike(value.getType()));
  };
  Value chosen = b.intrinsic(choice, x);
  chosen = b.select(isNan(x[1]), x[0], chosen);
  return b.select(isNan(x[0]), x[1], chosen);
}

static Rewritten buildNanTests(ModuleSymbols &symbols, ShaderBuilder &b,
                               IntrinsicOp op) {
  OperandRange x = op.getArguments();
  Value result = x[0];
  if (op.getKind() != Intrinsic::NMin)
    result = symbols.callHelper(b, "nmax x y", x.take_front(2),
                                buildNumberChoice<Intrinsic::Max>);
  if (op.getKind() != Intrinsic::NMax)
    result = symbols.callHelper(b, "nmin x y", {result, x.back()},
                                buildNumberChoice<Intrinsic::Min>);
  return result;
}

/// The high word of a product, from the products of the half words.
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

static Rewritten buildExtendedProduct(ModuleSymbols &symbols, unsigned maxBits,
                                      ShaderBuilder &b, IntrinsicOp op) {
  OperandRange x = op.getArguments();
  Value low = b.mul(x[0], x[1]);
  Type type = low.getType();
  unsigned bits = getScalarBits(type);
  if (2 * bits > maxBits)
    return {low, symbols.callHelper(b, "highProduct x y", x, buildHighProduct)};
  Type wide = withScalar(type, b.getIntegerType(2 * bits, isSignedLike(type)));
  Value lhs = b.convert(x[0], wide),
        product = b.mul(lhs, b.convert(x[1], wide));
  return {low, b.convert(b.shr(product, b.integer(wide, bits)), type)};
}

//===----------------------------------------------------------------------===//
// Operators
//===----------------------------------------------------------------------===//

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

static Value buildFloatRem(ShaderBuilder &b, ValueRange x) {
  return b.sub(x[0],
               b.mul(x[1], b.intrinsic(Intrinsic::Trunc, b.div(x[0], x[1]))));
}

static Value buildAggregateSelect(ShaderBuilder &b, SelectOp op) {
  if (!isa<ArrayType, StructType>(op.getType()))
    return nullptr;
  Value chosen = b.var(op.getType(), op.getFalseValue());
  b.ifThen(op.getCondition(), [&] { b.store(chosen, op.getTrueValue()); });
  return b.load(chosen);
}

static Value buildRemainder(ModuleSymbols &symbols, ShaderBuilder &b,
                            Operation *op) {
  OperandRange x = op->getOperands();
  bool isSigned = isSignedLike(x[0].getType());
  if (isa<RemOp>(op))
    return isSigned ? symbols.callHelper(b, "rem x y", x, buildSignedRem)
                    : nullptr;
  if (isSigned || isFloatLike(x[0].getType()))
    return symbols.callHelper(b, "mod x y", x,
                              isSigned ? buildSignedMod : buildFloatMod);
  return b.rem(x[0], x[1]);
}

Value shader::buildByComponent(ShaderBuilder &b, Operation *op) {
  Type condition = op->getOperand(0).getType();
  if (!isa<VectorType>(condition) || !isBoolLike(condition))
    return nullptr;
  return buildParts(b, op->getResult(0).getType(), [&](unsigned index) {
    auto x = llvm::map_to_vector(op->getOperands(), [&](Value operand) {
      return b.extract(operand, index);
    });
    return isa<SelectOp>(op) ? b.select(x[0], x[1], x[2])
           : isa<AndOp>(op)  ? b.bitAnd(x[0], x[1])
                             : b.bitOr(x[0], x[1]);
  });
}

//===----------------------------------------------------------------------===//
// The set and its pass
//===----------------------------------------------------------------------===//

void shader::populatePolyfillPatterns(RewritePatternSet &patterns,
                                      const PolyfillPassOptions &missing,
                                      ModuleState<ModuleSymbols> symbols) {
  using enum Intrinsic;
  using Formula = std::function<Rewritten(ShaderBuilder &, IntrinsicOp)>;
  llvm::SmallDenseMap<Intrinsic, Formula> formulas;
  auto addIf = [&](bool isMissing, ArrayRef<Intrinsic> kinds,
                   const Formula &formula) {
    for (Intrinsic kind : kinds)
      if (isMissing)
        formulas[kind] = formula;
  };
  addIf(missing.angles, {Radians, Degrees}, buildAngle);
  addIf(missing.scalarGeometry,
        {Length, Distance, Normalize, Reflect, Refract, FaceForward},
        buildScalarGeometry);
  addIf(missing.integerSign, {Sign}, buildIntegerSign);
  addIf(missing.carries, {AddCarry, SubBorrow}, buildCarry);
  addIf(missing.outerProduct, {OuterProduct}, buildOuterProduct);
  addIf(missing.halfPacking, {PackHalf2x16, UnpackHalf2x16}, buildHalfPacking);
  addIf(missing.nanChoices, {NMin, NMax, NClamp},
        [=, ignoreNaN = missing.ignoreNaN](ShaderBuilder &b,
                                           IntrinsicOp op) -> Rewritten {
          if (!ignoreNaN)
            return buildNanTests(*symbols, b, op);
          return b.intrinsic(op.getKind() == NMin   ? Min
                             : op.getKind() == NMax ? Max
                                                    : Clamp,
                             op.getArguments());
        });
  addIf(missing.fma, {Fma}, buildUnfused);
  addIf(missing.extendedProducts, {MulExtended},
        [=, bits = missing.integerBits](ShaderBuilder &b, IntrinsicOp op) {
          return buildExtendedProduct(*symbols, bits, b, op);
        });
  addIf(missing.inverse, {Inverse}, [=](ShaderBuilder &b, IntrinsicOp op) {
    return symbols->callHelper(
        b, "inverse m", op.getArguments(),
        [](ShaderBuilder &b, ValueRange x) { return buildInverse(b, x[0]); });
  });
  auto apply = [formulas](ShaderBuilder &b, IntrinsicOp op) {
    auto found = formulas.find(op.getKind());
    return found == formulas.end() ? Rewritten() : found->second(b, op);
  };
  patterns.add<RulePattern<IntrinsicOp, decltype(apply)>>(patterns.getContext(),
                                                          std::move(apply));
  if (missing.mod || missing.signedRemainders)
    addRule<RemOp, ModOp>(patterns, [=](ShaderBuilder &b, Operation *op) {
      bool isSigned = isSignedLike(op->getResult(0).getType());
      return (isSigned ? missing.signedRemainders : missing.mod)
                 ? buildRemainder(*symbols, b, op)
                 : nullptr;
    });
  if (missing.floatRem)
    addRule<RemOp>(patterns, [=](ShaderBuilder &b, RemOp op) {
      return isFloatLike(op.getType())
                 ? symbols->callHelper(b, "frem x y", op->getOperands(),
                                       buildFloatRem)
                 : nullptr;
    });
  if (missing.aggregateSelect)
    addRule<SelectOp>(patterns, buildAggregateSelect);
  if (missing.vectorLogic)
    addRule<SelectOp, AndOp, OrOp>(patterns, buildByComponent);
}

namespace {
struct Polyfill : shader::impl::PolyfillPassBase<Polyfill> {
  using Base::Base;

  void runOnOperation() override {
    ModuleSymbols symbols(getOperation());
    walk.apply(getOperation(), symbols, [&](auto &patterns, auto state) {
      populatePolyfillPatterns(patterns,
                               {.angles = angles,
                                .scalarGeometry = scalarGeometry,
                                .integerSign = integerSign,
                                .carries = carries,
                                .outerProduct = outerProduct,
                                .halfPacking = halfPacking,
                                .inverse = inverse,
                                .mod = mod,
                                .fma = fma,
                                .vectorLogic = vectorLogic,
                                .extendedProducts = extendedProducts,
                                .integerBits = integerBits,
                                .signedRemainders = signedRemainders,
                                .nanChoices = nanChoices,
                                .ignoreNaN = ignoreNaN,
                                .floatRem = floatRem,
                                .aggregateSelect = aggregateSelect},
                               state);
    });
  }

  PatternWalkWith<ModuleSymbols> walk;
};
} // namespace
