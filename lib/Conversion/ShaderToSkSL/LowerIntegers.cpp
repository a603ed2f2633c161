//===- LowerIntegers.cpp - Do without uint and bit operators --------------===//
//
// An int wraps at 32 bits, so it can hold a uint's bits and share its `+ - *`.
// A shift is a multiplication or division, and a mask of few runs a remainder.
// Only AND, OR and XOR of two unknown values take a loop.
//
//===----------------------------------------------------------------------===//

#include "Lowering.h"
#include "Ranges.h"

namespace mlir::shader::sksl {
#define GEN_PASS_DEF_LOWERINTEGERSPASS
#include "ShaderDialect/Conversion/ShaderToSkSL/Passes.h.inc"
} // namespace mlir::shader::sksl

using namespace mlir;
using namespace mlir::shader;
using namespace mlir::shader::sksl;

/// Past this many runs of ones, a mask is cheaper as a loop.
constexpr unsigned kMaxMaskRuns = 3;

namespace {
/// Works on the operands as signed numbers; `lower` restores the result's type.
class IntegerLowering {
public:
  IntegerLowering(ShaderBuilder &b, Ranges &ranges, Operation *op)
      : b(b), ranges(ranges), op(op) {}

  Value lowerForVersion100();
  Value lowerForVersion300();

private:
  /// Whether every operand means the same number with or without a sign.
  bool areSmall() {
    return llvm::all_of(op->getOperands(), [&](Value x) { return isSmall(x); });
  }
  bool isSmall(Value x) { return ranges.get(x).isWithin(0, INT32_MAX); }
  bool isUnsigned() { return !isSignedLike(op->getOperand(0).getType()); }
  Value getSigned(unsigned index) {
    return b.withSign(op->getOperand(index), true);
  }
  Value callWithOperands(StringRef name) {
    return callHelper(b, name, op->getResult(0).getType(), op->getOperands());
  }

  Value getShiftFactor();
  Value lowerRightShift();
  Value lowerRemainder();
  Value lowerBitwise();
  Value lowerComparison(CompareOp compare);
  Value lowerConversion();
  Value mask(Value x, uint32_t bits);
  bool areDisjoint(Value shifted, Value low);

  ShaderBuilder &b;
  Ranges &ranges;
  Operation *op;
};
} // namespace

Value IntegerLowering::getShiftFactor() {
  Type type = withSign(op->getResult(0).getType(), true);
  if (std::optional<int64_t> count = getConstantInt(op->getOperand(1)))
    return b.integer(type, int64_t(1) << (*count & 31));
  return callHelper(b, "bit", type, op->getOperand(1));
}

Value IntegerLowering::lowerRightShift() {
  Value x = getSigned(0), factor = getShiftFactor();
  if (isSmall(op->getOperand(0)))
    return b.div(x, factor);
  return callHelper(b, isUnsigned() ? "ushift_down" : "shift_down", x.getType(),
                    {x, factor});
}

Value IntegerLowering::lowerRemainder() {
  if (areSmall())
    return callWithOperands("rem");
  return callWithOperands(isUnsigned()     ? "urem"
                          : isa<RemOp>(op) ? "rem"
                                           : "mod");
}

/// `x & bits`, as the sum over each run of ones of the bits below its top less
/// those below its bottom.
Value IntegerLowering::mask(Value x, uint32_t bits) {
  Value operand = b.withSign(x, true), sum;
  Type type = operand.getType();
  auto getBitsBelow = [&](unsigned top) {
    if (top == 32 || ranges.get(x).isWithin(0, (int64_t(1) << top) - 1))
      return operand;
    return callHelper(b, isSmall(x) ? "rem" : "bits_below", type,
                      {operand, b.integer(type, int64_t(1) << top)});
  };
  while (bits) {
    unsigned bottom = llvm::countr_zero(bits);
    unsigned top = bottom + llvm::countr_one(bits >> bottom);
    bits &= ~llvm::maskTrailingOnes<uint32_t>(top);
    Value run = getBitsBelow(top);
    if (bottom)
      run = b.sub(run, getBitsBelow(bottom));
    sum = sum ? b.add(sum, run) : run;
  }
  return sum ? sum : b.zero(type);
}

/// Whether `low` fits in the zeros that a shift left in `shifted`.
bool IntegerLowering::areDisjoint(Value shifted, Value low) {
  auto shift = shifted.getDefiningOp<ShlOp>();
  std::optional<int64_t> count =
      shift ? getConstantInt(shift.getRhs()) : std::nullopt;
  return count &&
         ranges.get(low).isWithin(0, (int64_t(1) << (*count & 31)) - 1);
}

Value IntegerLowering::lowerBitwise() {
  Value x = op->getOperand(0), y = op->getOperand(1);
  if (getConstantInt(x))
    std::swap(x, y);
  auto getSum = [&] {
    Value lhs = getSigned(0);
    return b.add(lhs, getSigned(1));
  };
  if (!isa<AndOp>(op) && (areDisjoint(x, y) || areDisjoint(y, x)))
    return getSum();
  std::optional<uint32_t> bits = getConstantInt(y);
  if (!bits || unsigned(llvm::popcount(*bits & ~(*bits << 1))) > kMaxMaskRuns)
    return callWithOperands(op->getName().stripDialect());
  Value both = mask(x, *bits);
  if (isa<AndOp>(op))
    return both;
  if (isa<XorOp>(op))
    both = b.mul(both, b.integer(both.getType(), 2));
  return b.sub(getSum(), both);
}

/// Adding 2^31 to both sides turns the unsigned order into the signed one.
Value IntegerLowering::lowerComparison(CompareOp compare) {
  if (compare.getPredicate() <= Predicate::NE || !isUnsigned() || areSmall())
    return nullptr;
  auto bias = [&](unsigned index) {
    Value x = getSigned(index);
    if (std::optional<int64_t> number = getConstantInt(x))
      return b.integer(x.getType(), *number + INT32_MIN);
    return b.add(x, b.integer(x.getType(), INT32_MIN));
  };
  Value lhs = bias(0);
  return b.compare(compare.getPredicate(), lhs, bias(1));
}

Value IntegerLowering::lowerConversion() {
  Type from = getScalarType(op->getOperand(0).getType());
  Type to = getScalarType(op->getResult(0).getType());
  if (from.isUnsignedInteger() && to.isF32() && !areSmall())
    return callWithOperands("uint_to_float");
  if (from.isF32() && to.isUnsignedInteger() && !areSmall())
    return callWithOperands("float_to_uint");
  return nullptr;
}

Value IntegerLowering::lowerForVersion100() {
  if (isa<ConvertOp>(op))
    return lowerConversion();
  if (!op->getNumOperands() || !isIntegerLike(op->getOperand(0).getType()))
    return nullptr;
  return TypeSwitch<Operation *, Value>(op)
      .Case([&](CompareOp compare) { return lowerComparison(compare); })
      .Case([&](NotOp) {
        Value x = getSigned(0);
        return b.sub(b.integer(x.getType(), -1), x);
      })
      .Case([&](ShlOp) {
        Value x = getSigned(0);
        return b.mul(x, getShiftFactor());
      })
      .Case([&](ShrOp) { return lowerRightShift(); })
      .Case([&](DivOp) {
        return isUnsigned() && !areSmall() ? callWithOperands("udiv") : Value();
      })
      .Case<RemOp, ModOp>([&](auto) { return lowerRemainder(); })
      .Case<AndOp, OrOp, XorOp>([&](auto) { return lowerBitwise(); })
      .Default([](Operation *) { return nullptr; });
}

Value IntegerLowering::lowerForVersion300() {
  if (!op->getNumOperands() || !isIntegerLike(op->getOperand(0).getType()))
    return nullptr;
  Value x = op->getOperand(0), y = op->getOperands().back();
  if (isa<BitcastOp>(op))
    return b.convert(x, op->getResult(0).getType());
  if (isa<ShlOp, ShrOp>(op))
    op->setOperand(1, b.convert(y, x.getType()));
  if (!isa<RemOp, ModOp>(op))
    return nullptr;
  // `%` is undefined for negative operands.
  return isUnsigned() || areSmall() ? b.rem(x, y) : lowerRemainder();
}

static Attribute makeSigned(Attribute value) {
  if (auto parts = dyn_cast<ArrayAttr>(value))
    return ArrayAttr::get(value.getContext(),
                          llvm::map_to_vector(parts, makeSigned));
  auto typed = dyn_cast<TypedAttr>(value);
  if (!typed || !isIntegerLike(typed.getType()))
    return value;
  Type type = withSign(typed.getType(), true);
  if (auto vector = dyn_cast<DenseElementsAttr>(value))
    return vector.bitcast(getScalarType(type));
  return IntegerAttr::get(type, cast<IntegerAttr>(value).getValue());
}

static void dropUnsignedTypes(ModuleOp module) {
  replaceTypes(module, [](Type type) {
    return isIntegerLike(type) ? withSign(type, true) : type;
  });
  forEachOp(module, [](Operation *op) {
    if (auto constant = dyn_cast<ConstantOp>(op))
      constant.setValueAttr(makeSigned(constant.getValue()));
    else if (auto global = dyn_cast<GlobalOp>(op);
             global && global.getInitializer())
      global.setInitializerAttr(makeSigned(*global.getInitializer()));
    else if (isa<BitcastOp, ConvertOp>(op) &&
             op->getOperand(0).getType() == op->getResult(0).getType())
      replaceOp(op, op->getOperand(0));
  });
}

/// Both versions switch on an int only.
static void makeSigned(SwitchOp op) {
  ShaderBuilder b(op);
  op.getSelectorMutable().assign(b.withSign(op.getSelector(), true));
  SmallVector<Attribute> lists;
  for (unsigned index : llvm::seq(op.getNumRegions()))
    lists.push_back(b.getDenseI64ArrayAttr(
        llvm::map_to_vector(op.getCaseValues(index), llvm::SignExtend64<32>)));
  op.setValuesAttr(b.getArrayAttr(lists));
}

namespace {
struct LowerIntegers : sksl::impl::LowerIntegersPassBase<LowerIntegers> {
  void runOnOperation() override {
    ModuleOp module = getOperation();
    for (SwitchOp op : collectOps<SwitchOp>(module))
      makeSigned(op);
    bool is300 = isVersion300(module);
    Ranges ranges(module);
    replaceValues(module, [&](ShaderBuilder &b, Operation *op) -> Value {
      IntegerLowering lowering(b, ranges, op);
      Value value =
          is300 ? lowering.lowerForVersion300() : lowering.lowerForVersion100();
      return value ? b.convert(value, op->getResult(0).getType()) : value;
    });
    if (!is300)
      dropUnsignedTypes(module);
  }
};
} // namespace
