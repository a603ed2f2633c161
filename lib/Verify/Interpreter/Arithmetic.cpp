//===- Arithmetic.cpp - Operators and conversions -------------------------===//
//
// The core instructions that compute, lane by lane.
//
//===----------------------------------------------------------------------===//

#include "Invocation.h"

#include "llvm/ADT/APInt.h"
#include "llvm/ADT/STLExtras.h"

#include <cmath>
#include <cstring>

using namespace mlir::shader::verify;
using namespace mlir::shader::verify::interpreter;

int64_t Invocation::getSigned(Id value, unsigned lane) const {
  return llvm::SignExtend64(getLane(value, lane), program[value].scalar.bits);
}

Numbers Invocation::getNumbers(Id value) const {
  Numbers numbers;
  for (unsigned i = 0; i < program[value].size; ++i)
    numbers.push_back(getNumber(value, i));
  return numbers;
}

void Invocation::setNumbers(Id value, llvm::ArrayRef<double> numbers) {
  for (auto [i, number] : llvm::enumerate(numbers))
    get(value)[i] = program[value].scalar.encodeFloat(number);
}

Word Invocation::undefinedIf(bool isUndefined, const Instruction &op,
                             Word natural) const {
  return isUndefined ? world.latitude.getUndefined(program[op.result].scalar,
                                                   natural, op.result)
                     : natural;
}

Word Invocation::computeBitField(const Instruction &op, unsigned lane) {
  Word offset = *get(op[op.operands.size() - 2]);
  Word count = *get(op.operands.back()), base = getLane(op[0], lane);
  unsigned bits = program[op.result].scalar.bits;
  if (offset > bits || count > bits - offset)
    return undefinedIf(true, op, 0);
  if (!count)
    return op.opcode == spv::OpBitFieldInsert ? base : 0;
  Word mask = llvm::maskTrailingOnes<Word>(count);
  if (op.opcode == spv::OpBitFieldInsert)
    return (base & ~(mask << offset)) | (getLane(op[1], lane) & mask) << offset;
  return op.opcode == spv::OpBitFieldUExtract
             ? base >> offset & mask
             : llvm::SignExtend64(base >> offset, count);
}

std::optional<Word> Invocation::computeInteger(const Instruction &op,
                                               unsigned lane) {
  Id second = op.operands.back();
  Word a = getLane(op[0], lane), b = getLane(second, lane);
  int64_t x = getSigned(op[0], lane), y = getSigned(second, lane);
  unsigned bits = program[op[0]].scalar.bits;
  if (op.opcode >= spv::OpUDiv && op.opcode <= spv::OpSMod &&
      (!b || (op.opcode != spv::OpUDiv && op.opcode != spv::OpUMod && y == -1 &&
              x == llvm::minIntN(bits)))) {
    fail(Outputs::Trap, "an integer division is by zero or overflows");
    return 0;
  }
  switch (op.opcode) {
    // clang-format off
  case spv::OpSNegate: return -a;
  case spv::OpNot: return ~a;
  case spv::OpLogicalNot: return !a;
  case spv::OpIAdd: return a + b;
  case spv::OpISub: return a - b;
  case spv::OpIMul: return a * b;
  case spv::OpUDiv: return a / b;
  case spv::OpSDiv: return x / y;
  case spv::OpUMod: return a % b;
  case spv::OpSRem: return x % y;
  case spv::OpSMod: return x % y + (x % y && (x < 0) != (y < 0) ? y : 0);
  case spv::OpBitwiseOr: case spv::OpLogicalOr: return a | b;
  case spv::OpBitwiseAnd: case spv::OpLogicalAnd: return a & b;
  case spv::OpBitwiseXor: return a ^ b;
  case spv::OpIEqual: case spv::OpLogicalEqual: return a == b;
  case spv::OpINotEqual: case spv::OpLogicalNotEqual: return a != b;
  case spv::OpUGreaterThan: return a > b;
  case spv::OpSGreaterThan: return x > y;
  case spv::OpUGreaterThanEqual: return a >= b;
  case spv::OpSGreaterThanEqual: return x >= y;
  case spv::OpULessThan: return a < b;
  case spv::OpSLessThan: return x < y;
  case spv::OpULessThanEqual: return a <= b;
  case spv::OpSLessThanEqual: return x <= y;
  case spv::OpBitCount: return llvm::popcount(a);
  case spv::OpBitReverse: return llvm::reverseBits(a) >> (64 - bits);
  case spv::OpUConvert: case spv::OpConvertPtrToU: return a;
  case spv::OpSConvert: return x;
    // clang-format on
  case spv::OpShiftLeftLogical:
    return undefinedIf(b >= bits, op, a << b % bits);
  case spv::OpShiftRightLogical:
    return undefinedIf(b >= bits, op, a >> b % bits);
  case spv::OpShiftRightArithmetic:
    return undefinedIf(b >= bits, op, x >> b % bits);
  case spv::OpBitFieldInsert:
  case spv::OpBitFieldSExtract:
  case spv::OpBitFieldUExtract:
    return computeBitField(op, lane);
  case spv::OpConvertUToPtr:
    return lane ? 0 : a;
  case spv::OpConvertSToF:
  case spv::OpConvertUToF:
    return program[op.result].scalar.encodeFloat(getFloats(op).round(
        op.opcode == spv::OpConvertSToF ? double(x) : double(a)));
  default:
    return std::nullopt;
  }
}

Word Invocation::convertToInteger(const Instruction &op, unsigned lane) {
  double x = std::trunc(getNumber(op[0], lane));
  bool isSigned = op.opcode == spv::OpConvertFToS;
  double limit = std::exp2(program[op.result].scalar.bits - isSigned);
  if (x < limit && x >= (isSigned ? -limit : 0))
    return isSigned ? Word(int64_t(x)) : Word(x);
  fail(Outputs::FloatToIntRange, "a float does not fit its integer");
  return undefinedIf(true, op, 0);
}

std::optional<Word> Invocation::computeFloat(const Instruction &op,
                                             unsigned lane) {
  double a = getNumber(op[0], lane), b = getNumber(op.operands.back(), lane);
  Floats floats = getFloats(op);
  auto encode = [&](double number) {
    return program[op.result].scalar.encodeFloat(number);
  };
  switch (op.opcode) {
    // clang-format off
  case spv::OpFNegate: return encode(-a);
  case spv::OpFAdd: return encode(floats.add(a, b));
  case spv::OpFSub: return encode(floats.subtract(a, b));
  case spv::OpFDiv: return encode(floats.divide(a, b));
  case spv::OpFConvert: return encode(floats.round(a));
  case spv::OpIsNan: return std::isnan(a);
  case spv::OpIsInf: return std::isinf(a);
  case spv::OpFOrdEqual: return a == b;
  case spv::OpFUnordEqual: return !(a < b || a > b);
  case spv::OpFOrdNotEqual: return a < b || a > b;
  case spv::OpFUnordNotEqual: return a != b;
  case spv::OpFOrdLessThan: return a < b;
  case spv::OpFUnordLessThan: return !(a >= b);
  case spv::OpFOrdGreaterThan: return a > b;
  case spv::OpFUnordGreaterThan: return !(a <= b);
  case spv::OpFOrdLessThanEqual: return a <= b;
  case spv::OpFUnordLessThanEqual: return !(a > b);
  case spv::OpFOrdGreaterThanEqual: return a >= b;
  case spv::OpFUnordGreaterThanEqual: return !(a < b);
    // clang-format on
  case spv::OpFMul:
  case spv::OpVectorTimesScalar:
  case spv::OpMatrixTimesScalar:
    return encode(floats.multiply(a, b));
  case spv::OpFMod:
  case spv::OpFRem: {
    double quotient = floats.divide(a, b);
    quotient =
        op.opcode == spv::OpFMod ? std::floor(quotient) : std::trunc(quotient);
    return encode(floats.undefinedIf(
        b == 0, floats.subtract(a, floats.multiply(b, quotient))));
  }
  case spv::OpQuantizeToF16:
    a = Floats(world.latitude, program, {Scalar::Float, 16}, op.result)
            .round(a);
    return encode(std::abs(a) < 0x1p-14 ? std::copysign(0, a) : a);
  case spv::OpConvertFToS:
  case spv::OpConvertFToU:
    return convertToInteger(op, lane);
  default:
    return std::nullopt;
  }
}

/// Takes a vector as a matrix of one row or one column.
void Invocation::multiplyMatrices(const Instruction &op) {
  Numbers left = getNumbers(op[0]), right = getNumbers(op[1]), product;
  size_t inner = op.opcode == spv::OpOuterProduct ? 1 : program[op[0]].count;
  size_t rows = left.size() / inner;
  Floats floats = getFloats(op);
  for (size_t i = 0; i < program[op.result].size; ++i) {
    Numbers row;
    for (size_t k = 0; k < inner; ++k)
      row.push_back(left[k * rows + i % rows]);
    product.push_back(
        floats.dot(row, llvm::ArrayRef(right).slice(i / rows * inner, inner)));
  }
  setNumbers(op.result, product);
}

void Invocation::computeWithCarry(const Instruction &op) {
  const Entry &operand = program[op[0]];
  unsigned bits = operand.scalar.bits;
  for (unsigned i = 0; i < operand.size; ++i) {
    auto widen = [&](Id value) {
      llvm::APInt narrow(bits, get(value)[i]);
      return op.opcode == spv::OpSMulExtended ? narrow.sext(2 * bits)
                                              : narrow.zext(2 * bits);
    };
    llvm::APInt a = widen(op[0]), b = widen(op[1]);
    llvm::APInt whole = op.opcode == spv::OpIAddCarry    ? a + b
                        : op.opcode == spv::OpISubBorrow ? a - b
                                                         : a * b;
    get(op.result)[i] = whole.extractBitsAsZExtValue(bits, 0);
    get(op.result)[operand.size + i] = whole.extractBitsAsZExtValue(
        op.opcode == spv::OpISubBorrow ? 1 : bits, bits);
  }
}

void Invocation::computeIntegerDot(const Instruction &op) {
  bool isPacked = program[op[0]].size == 1;
  auto getFactor = [&](Id value, unsigned lane, bool isSigned) -> Word {
    if (!isPacked)
      return isSigned ? getSigned(value, lane) : getLane(value, lane);
    uint8_t byte = *get(value) >> 8 * lane;
    return isSigned ? int8_t(byte) : byte;
  };
  Word sum = 0;
  for (unsigned i = 0; i < (isPacked ? 4 : program[op[0]].size); ++i)
    sum += getFactor(op[0], i, op.opcode != spv::OpUDot) *
           getFactor(op[1], i, op.opcode == spv::OpSDot);
  *get(op.result) = truncate(sum, program[op.result].scalar);
}

void Invocation::castBits(const Instruction &op) {
  const Entry &from = program[op[0]], &to = program[op.result];
  // The second word of a pointer comes last, and is dropped or made zero.
  llvm::SmallVector<uint8_t, 32> bytes(std::max(from.size, to.size) *
                                       sizeof(Word));
  for (size_t i = 0, size = from.scalar.getBytes(); i < from.size; ++i)
    std::memcpy(&bytes[i * size], get(op[0]) + i, size);
  for (size_t i = 0, size = to.scalar.getBytes(); i < to.size; ++i)
    std::memcpy(&(get(op.result)[i] = 0), &bytes[i * size], size);
}

bool Invocation::executeArithmetic(const Instruction &op) {
  if (op.opcode < spv::OpConvertFToU && op.opcode != spv::OpTranspose)
    return false;
  Word *result = get(op.result);
  const Entry &value = program[op.result];
  switch (op.opcode) {
  case spv::OpDot:
  case spv::OpVectorTimesMatrix:
  case spv::OpMatrixTimesVector:
  case spv::OpMatrixTimesMatrix:
  case spv::OpOuterProduct:
    multiplyMatrices(op);
    return true;
  case spv::OpTranspose:
    for (unsigned i = 0, rows = value.size / value.count; i < value.size; ++i)
      result[i] = get(op[0])[i % rows * value.count + i / rows];
    return true;
  case spv::OpIAddCarry:
  case spv::OpISubBorrow:
  case spv::OpUMulExtended:
  case spv::OpSMulExtended:
    computeWithCarry(op);
    return true;
  case spv::OpSDot:
  case spv::OpUDot:
  case spv::OpSUDot:
    computeIntegerDot(op);
    return true;
  case spv::OpBitcast:
    castBits(op);
    return true;
  case spv::OpAny:
  case spv::OpAll: {
    llvm::ArrayRef<Word> lanes(get(op[0]), program[op[0]].size);
    *result = op.opcode == spv::OpAny ? llvm::is_contained(lanes, 1)
                                      : !llvm::is_contained(lanes, 0);
    return true;
  }
  default:
    if (op.opcode > spv::OpBitCount)
      return false;
  }
  for (unsigned lane = 0; lane < value.size; ++lane) {
    std::optional<Word> word = program[op[0]].scalar.isFloat()
                                   ? computeFloat(op, lane)
                                   : computeInteger(op, lane);
    if (!word)
      return false;
    result[lane] = truncate(*word, value.scalar);
  }
  return true;
}
