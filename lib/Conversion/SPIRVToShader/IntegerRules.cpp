//===- IntegerRules.cpp - Dot products, and Intel's integer functions -----===//

#include "Rules.h"

using namespace mlir;
using namespace mlir::shader;
using namespace mlir::shader::from_spirv;

using Result = FailureOr<Value>;

/// The components of a vector, or the four bytes of a word, as `type`.
static SmallVector<Value> getFactors(ShaderBuilder &b, Value packed,
                                     bool isSigned, Type type) {
  packed = b.withSign(packed, isSigned);
  bool isVector = isa<VectorType>(packed.getType());
  SmallVector<Value> factors;
  for (unsigned index : llvm::seq(isVector ? getWidth(packed.getType()) : 4)) {
    Value factor = isVector ? b.extract(packed, index)
                            : b.intrinsic(Intrinsic::BitFieldExtract,
                                          {packed, b.u32(8 * index), b.u32(8)});
    factors.push_back(b.convert(factor, type));
  }
  return factors;
}

/// The bound of the signed `type` that lies in the direction of a sign.
static Value getBound(ShaderBuilder &b, Type type, Value isNegative) {
  unsigned bits = getScalarBits(type);
  return b.select(isNegative, b.integer(type, llvm::minIntN(bits)),
                  b.integer(type, llvm::maxIntN(bits)));
}

static Value addSaturating(ShaderBuilder &b, Value lhs, Value rhs) {
  Type type = lhs.getType();
  Value sum = b.add(lhs, rhs);
  if (!isSignedLike(type)) {
    Value wrapped = b.compare(Predicate::LT, sum, lhs);
    return b.select(wrapped, b.integer(type, -1), sum);
  }
  // A sum has wrapped if it lies on the wrong side of `lhs`.
  Value isNegative = b.compare(Predicate::LT, rhs, b.zero(type));
  Value wrapped =
      b.compare(Predicate::NE, b.compare(Predicate::LT, sum, lhs), isNegative);
  return b.select(wrapped, getBound(b, type, isNegative), sum);
}

template <bool isLeftSigned, bool isRightSigned>
static Result lowerIntegerDot(ShaderBuilder &b, const Instruction &in) {
  Type type = withSign(in.type, isLeftSigned);
  if (getWidth(in[0].getType()) != getWidth(in[1].getType()))
    return in.error() << "the operands differ in their number of components";
  SmallVector<Value> left = getFactors(b, in[0], isLeftSigned, type);
  SmallVector<Value> right = getFactors(b, in[1], isRightSigned, type);
  Value sum;
  for (auto [lhs, rhs] : llvm::zip_equal(left, right))
    sum = sum ? b.add(sum, b.mul(lhs, rhs)) : b.mul(lhs, rhs);
  return in.operands.size() > 2 ? addSaturating(b, sum, coerce(b, in[2], type))
                                : sum;
}

static Value subtractSaturating(ShaderBuilder &b, Value lhs, Value rhs) {
  Type type = lhs.getType();
  Value difference = b.sub(lhs, rhs),
        isLess = b.compare(Predicate::LT, lhs, rhs);
  if (!isSignedLike(type))
    return b.select(isLess, b.zero(type), difference);
  Value wrapped =
      b.compare(Predicate::NE,
                b.compare(Predicate::LT, difference, b.zero(type)), isLess);
  return b.select(wrapped, getBound(b, type, isLess), difference);
}

static Value getDistance(ShaderBuilder &b, Value lhs, Value rhs) {
  Value larger = b.intrinsic(Intrinsic::Max, {lhs, rhs});
  return b.sub(larger, b.intrinsic(Intrinsic::Min, {lhs, rhs}));
}

/// Half the sum, which itself may not fit.
template <bool roundsUp>
static Value getAverage(ShaderBuilder &b, Value lhs, Value rhs) {
  Value differing = b.bitXor(lhs, rhs);
  Value half = b.shr(differing, b.integer(lhs.getType(), 1));
  return roundsUp ? b.sub(b.bitOr(lhs, rhs), half)
                  : b.add(b.bitAnd(lhs, rhs), half);
}

static Value multiplyByLowHalf(ShaderBuilder &b, Value lhs, Value rhs) {
  return b.mul(
      lhs, b.intrinsic(Intrinsic::BitFieldExtract, {rhs, b.u32(0), b.u32(16)}));
}

template <Value (*build)(ShaderBuilder &, Value, Value), bool isSigned>
static Result lowerBinary(ShaderBuilder &b, const Instruction &in) {
  Type type = withSign(in.type, isSigned);
  Value lhs = coerce(b, in[0], type), rhs = coerce(b, in[1], type);
  if (lhs.getType() != type || rhs.getType() != type)
    return in.error() << "expected operands like its result";
  return build(b, lhs, rhs);
}

template <Intrinsic search>
static Result lowerCountZeros(ShaderBuilder &b, const Instruction &in) {
  Value bits = b.withSign(in[0], false), place = b.intrinsic(search, bits);
  Type type = bits.getType();
  // Where no bit is set, the place is all ones.
  if (search == Intrinsic::FindMsb)
    return b.sub(b.integer(type, getScalarBits(type) - 1), place);
  return b.intrinsic(Intrinsic::Min,
                     {place, b.integer(type, getScalarBits(type))});
}

ArrayRef<Rule> from_spirv::getIntegerRules() {
  using enum spv::Op;
  static constexpr Rule kRules[] = {
      {OpSDot, lowerIntegerDot<true, true>, "xi"},
      {OpUDot, lowerIntegerDot<false, false>, "xi"},
      {OpSUDot, lowerIntegerDot<true, false>, "xi"},
      {OpSDotAccSat, lowerIntegerDot<true, true>, "xiix"},
      {OpUDotAccSat, lowerIntegerDot<false, false>, "xiix"},
      {OpSUDotAccSat, lowerIntegerDot<true, false>, "xiix"},

      {OpUCountLeadingZerosINTEL, lowerCountZeros<Intrinsic::FindMsb>, "i"},
      {OpUCountTrailingZerosINTEL, lowerCountZeros<Intrinsic::FindLsb>, "i"},
      {OpAbsISubINTEL, lowerBinary<getDistance, true>, "i"},
      {OpAbsUSubINTEL, lowerBinary<getDistance, false>, "i"},
      {OpIAddSatINTEL, lowerBinary<addSaturating, true>, "i"},
      {OpUAddSatINTEL, lowerBinary<addSaturating, false>, "i"},
      {OpISubSatINTEL, lowerBinary<subtractSaturating, true>, "i"},
      {OpUSubSatINTEL, lowerBinary<subtractSaturating, false>, "i"},
      {OpIAverageINTEL, lowerBinary<getAverage<false>, true>, "i"},
      {OpUAverageINTEL, lowerBinary<getAverage<false>, false>, "i"},
      {OpIAverageRoundedINTEL, lowerBinary<getAverage<true>, true>, "i"},
      {OpUAverageRoundedINTEL, lowerBinary<getAverage<true>, false>, "i"},
      {OpIMul32x16INTEL, lowerBinary<multiplyByLowHalf, true>, "i"},
      {OpUMul32x16INTEL, lowerBinary<multiplyByLowHalf, false>, "i"},
  };
  return kRules;
}
