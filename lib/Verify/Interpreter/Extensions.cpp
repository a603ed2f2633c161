//===- Extensions.cpp - The arithmetic of extensions ----------------------===//
//
// The instructions of extensions that one invocation computes by itself.
//
//===----------------------------------------------------------------------===//

#include "Invocation.h"

#include "Newer.h"
#include "llvm/ADT/STLExtras.h"

#include <cmath>

using namespace mlir::shader::verify;
using namespace mlir::shader::verify::interpreter;

void Invocation::chooseOfThree(const Instruction &op) {
  // The numbers from 1 are min, max and mid, each of three kinds.
  enum { Float, Unsigned, Signed };
  unsigned kind = (op[1] - 1) % 3,
           rank = std::array{0, 2, 1}[(op[1] - 1) / 3 % 3];
  for (unsigned lane = 0; lane < program[op.result].size; ++lane) {
    std::array<Id, 3> operands = {op[2], op[3], op[4]};
    bool hasNaN = kind == Float && llvm::any_of(operands, [&](Id operand) {
                    return std::isnan(getNumber(operand, lane));
                  });
    if (!hasNaN)
      llvm::sort(operands, [&](Id a, Id b) {
        return kind == Float    ? getNumber(a, lane) < getNumber(b, lane)
               : kind == Signed ? getSigned(a, lane) < getSigned(b, lane)
                                : getLane(a, lane) < getLane(b, lane);
      });
    get(op.result)[lane] =
        undefinedIf(hasNaN, op, getLane(operands[rank], lane));
  }
}

bool Invocation::executeExtension(const Instruction &op) {
  Floats floats = getFloats(op);
  switch (static_cast<uint32_t>(op.opcode)) {
  case newer::OpFmaKHR: {
    Numbers numbers = getNumbers(op[0]);
    for (auto [lane, number] : llvm::enumerate(numbers))
      number = floats.round(
          std::fma(number, getNumber(op[1], lane), getNumber(op[2], lane)));
    setNumbers(op.result, numbers);
    return true;
  }
  case newer::OpFDot2MixAcc32VALVE:
  case newer::OpFDot2MixAcc16VALVE:
    setNumbers(op.result,
               floats.add(floats.dot(getNumbers(op[0]), getNumbers(op[1])),
                          getNumber(op[2])));
    return true;
  case newer::OpCooperativeMatrixLengthKHR:
    *get(op.result) = program[op[0]].count;
    return true;
  default:
    return false;
  }
}
