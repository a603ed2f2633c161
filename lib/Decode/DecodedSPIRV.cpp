//===- DecodedSPIRV.cpp - SPIR-V as plain records -------------------------===//

#include "ShaderDialect/Decode/DecodedSPIRV.h"
#include "mlir/IR/Location.h"

using namespace mlir;
using namespace mlir::shader;
using namespace mlir::shader::decoded;

static constexpr StringLiteral kBinaryName = "<SPIR-V>";

Consumer::~Consumer() = default;

bool decoded::startsWithText(const grammar::Instruction &instruction) {
  return instruction.opcode == grammar::getOpcode(spv::Op::OpFunctionCall) ||
         grammar::getSet(instruction.opcode) ==
             grammar::InstructionSet::DebugPrintf;
}

bool decoded::acceptsOperands(const grammar::Instruction &instruction,
                              size_t values, size_t literals) {
  size_t leastValues = 0, leastLiterals = 0;
  bool takesMoreValues = false;
  for (auto [kind, quantifier] : instruction.operands) {
    bool isValue = kind == grammar::Kind::IdRef;
    if (quantifier == grammar::Quantifier::One)
      ++(isValue ? leastValues : leastLiterals);
    else
      takesMoreValues |= isValue;
    takesMoreValues |= kind == grammar::Kind::ImageOperands;
  }
  if (startsWithText(instruction))
    leastValues = 0;
  return literals >= leastLiterals &&
         (takesMoreValues ? values >= leastValues : values == leastValues);
}

InstructionLocations::InstructionLocations(MLIRContext *context)
    : binaryName(StringAttr::get(context, kBinaryName)) {}

Location InstructionLocations::create(uint32_t number) {
  if (number >= known.size())
    known.resize(2 * size_t(number) + 1);
  return known[number] = FileLineColLoc::get(binaryName, number, 0);
}

std::optional<uint32_t> InstructionLocations::getNumber(Location loc) {
  std::optional<uint32_t> number;
  loc->walk([&](Location part) {
    auto place = dyn_cast<FileLineColLoc>(part);
    if (!place || place.getFilename() != kBinaryName)
      return WalkResult::advance();
    number = place.getLine();
    return WalkResult::interrupt();
  });
  return number;
}
