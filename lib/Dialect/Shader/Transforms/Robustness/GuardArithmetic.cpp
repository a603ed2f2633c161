//===- GuardArithmetic.cpp - Define arithmetic for all operands -----------===//
//
// Each guard changes an operand, and only one for which the result was
// undefined. Those that a specialisation constant can hold need no function.
//
//===----------------------------------------------------------------------===//

#include "Guards.h"
#include "ShaderDialect/Dialect/Shader/Transforms/Passes.h"
#include "llvm/ADT/APSInt.h"

namespace mlir::shader {
#define GEN_PASS_DEF_GUARDARITHMETICPASS
#include "ShaderDialect/Dialect/Shader/Transforms/Passes.h.inc"
} // namespace mlir::shader

using namespace mlir;
using namespace mlir::shader;

static bool mayBe(Range range, double number) {
  return range.low <= number && number <= range.high;
}

/// Divides by 1 instead of 0, and instead of -1 where that overflows.
static void guardDivision(RangeAnalysis &ranges, Operation *op) {
  Value lhs = op->getOperand(0), rhs = op->getOperand(1);
  Type type = rhs.getType();
  if (!isIntegerLike(type))
    return;
  ShaderBuilder b(op);
  auto is = [&](Value value, int64_t number) {
    return b.compare(Predicate::EQ, value, b.integer(type, number));
  };
  Value isUndefined = mayBe(ranges.get(rhs), 0) ? is(rhs, 0) : Value();
  int64_t least = llvm::minIntN(getScalarBits(type));
  if (mayBe(ranges.get(rhs), -1) && mayBe(ranges.get(lhs), least)) {
    Value isLeast = is(lhs, least), overflows = b.bitAnd(isLeast, is(rhs, -1));
    isUndefined = isUndefined ? b.bitOr(isUndefined, overflows) : overflows;
  }
  if (isUndefined)
    op->setOperand(1, b.select(isUndefined, b.integer(type, 1), rhs));
}

/// Takes an operand modulo `count`, a power of two.
static void wrap(RangeAnalysis &ranges, OpOperand &operand, unsigned count) {
  Value value = operand.get();
  if (ranges.get(value).isWithin(0, count - 1))
    return;
  ShaderBuilder b(operand.getOwner());
  operand.set(b.bitAnd(value, b.integer(value.getType(), count - 1)));
}

static void guardBitField(RangeAnalysis &ranges, IntrinsicOp op) {
  unsigned bits = getScalarBits(op.getResult(0).getType());
  OpOperand &offset = op->getOpOperand(op.getNumOperands() - 2);
  OpOperand &count = op->getOpOperands().back();
  Range first = ranges.get(offset.get());
  if (first.isWithin(0, bits - 1) &&
      ranges.get(count.get()).isWithin(0, bits - first.high))
    return;
  ShaderBuilder b(op);
  offset.set(first.isWithin(0, bits - 1)
                 ? toIndex(b, offset.get())
                 : clampIndex(b, offset.get(), b.u32(bits)));
  Value wanted = toIndex(b, count.get());
  count.set(
      b.intrinsic(Intrinsic::Min, {wanted, b.sub(b.u32(bits), offset.get())}));
}

/// Clamps to the floats that fit. A NaN becomes the lowest of them.
static void guardConversion(ConvertOp op) {
  Type from = op.getOperand().getType(), to = op.getType();
  if (!isFloatLike(from) || !isIntegerLike(to))
    return;
  ShaderBuilder b(op);
  unsigned bits = getScalarBits(to);
  bool isSigned = isSignedLike(to);
  auto getLimit = [&](bool isLow) {
    APFloat limit(cast<FloatType>(getScalarType(from)).getFloatSemantics());
    limit.convertFromAPInt(isLow ? llvm::APSInt::getMinValue(bits, !isSigned)
                                 : llvm::APSInt::getMaxValue(bits, !isSigned),
                           isSigned, APFloat::rmTowardZero);
    return b.real(from, limit.convertToDouble());
  };
  op.setOperand(b.intrinsic(
      Intrinsic::NClamp, {op.getOperand(), getLimit(true), getLimit(false)}));
}

static void guardIntrinsic(RangeAnalysis &ranges, IntrinsicOp op) {
  constexpr unsigned kQuad = 4, kBallotBits = 128;
  if (op.getKind() == Intrinsic::BitFieldInsert ||
      op.getKind() == Intrinsic::BitFieldExtract)
    guardBitField(ranges, op);
  else if (op.getKind() == Intrinsic::QuadBroadcast)
    wrap(ranges, op->getOpOperand(1), kQuad);
  else if (op.getKind() == Intrinsic::SubgroupBallotBitExtract)
    wrap(ranges, op->getOpOperand(1), kBallotBits);
}

void shader::guardArithmetic(ModuleOp module) {
  RangeAnalysis ranges(module, RangeAnalysis::Untrusted);
  forEachOp(module, [&](Operation *op) {
    TypeSwitch<Operation *>(op)
        .Case<DivOp, RemOp, ModOp>([&](auto) { guardDivision(ranges, op); })
        .Case<ShlOp, ShrOp>([&](auto shift) {
          wrap(ranges, shift.getRhsMutable(), getScalarBits(shift.getType()));
        })
        .Case([&](ConvertOp convert) { guardConversion(convert); })
        .Case(
            [&](IntrinsicOp intrinsic) { guardIntrinsic(ranges, intrinsic); });
  });
}

namespace {
struct GuardArithmetic
    : shader::impl::GuardArithmeticPassBase<GuardArithmetic> {
  void runOnOperation() override { guardArithmetic(getOperation()); }
};
} // namespace
