//===- FastMath.cpp - Masks of permitted float optimisations --------------===//
//
// Upstream's dialect has no default mask, and no target takes one. Two older
// forms forbid at least as much: `NoContraction` on an instruction, and the
// mode `SignedZeroInfNanPreserve` on each entry point.
//
//===----------------------------------------------------------------------===//

#include "Decoder.h"

using namespace mlir;
using namespace mlir::shader;
using namespace mlir::shader::decoding;

constexpr uint32_t kIgnoresSpecialValues = 0x7; // NotNaN, NotInf and NSZ
constexpr uint32_t kRearranges = 0x30008; // AllowRecip, Contract and Reassoc
constexpr uint32_t kFast = 0x10;

static bool allows(uint32_t mask, uint32_t bits) {
  return (mask & kFast) || (mask & bits) == bits;
}

LogicalResult Decoder::readFastMathMode(uint32_t id, uint32_t mask) {
  // OpenCL's arithmetic is strict to begin with, so a mask only permits.
  if (isKernel)
    return success();
  if (!allows(mask, kIgnoresSpecialValues))
    strictInstructions.push_back(id);
  if (allows(mask, kRearranges))
    return success();
  return annotate(id, {spv::Decoration::NoContraction, Annotation::kWhole, {}});
}

LogicalResult Decoder::readFastMathDefault(Words operands) {
  if (operands.size() != 2)
    return error() << "FPFastMathDefault takes a type and a mask";
  const DataType *type = getDataType(operands[0]);
  if (!type)
    return failure();
  FailureOr<uint64_t> mask = getConstantInt(operands[1]);
  if (failed(mask) || isKernel)
    return mask;
  fastMathDefaults.try_emplace(type, *mask).first->second &= *mask;
  return success();
}

void Decoder::applyFastMathDefaults() {
  if (fastMathDefaults.empty())
    return;
  for (const Instruction &instruction : instructions) {
    const Definition *real = instruction.getOp() == spv::Op::OpTypeFloat
                                 ? find(instruction.result)
                                 : nullptr;
    if (!real || !real->type)
      continue;
    // Once one type has a default, a type without one allows nothing.
    uint32_t mask = fastMathDefaults.lookup(real->type);
    if (!allows(mask, kIgnoresSpecialValues))
      preserveSpecialValues(instruction.result);
    isPreciseByDefault |= !allows(mask, kRearranges);
  }
}

void Decoder::preserveSpecialValues(uint32_t typeId) {
  const Definition *definition = find(typeId);
  const DataType *type = definition && definition->kind == Definition::ValueType
                             ? definition->type
                             : nullptr;
  while (type &&
         (type->is(spv::Op::OpTypeMatrix) || type->is(spv::Op::OpTypeVector)))
    type = type->element;
  if (type && type->is(spv::Op::OpTypeFloat))
    strictWidths.insert(type->builtin.getIntOrFloatBitWidth());
}

void Decoder::findStrictWidths() {
  for (uint32_t id : strictInstructions) {
    const Definition *result = find(id);
    if (!result || result->kind != Definition::Unread)
      continue;
    const Instruction &instruction = getInstruction(*result);
    preserveSpecialValues(instruction.type);
    // The floats of a comparison or a conversion are among its first operands.
    size_t skipped = instruction.getOp() == spv::Op::OpExtInst ? 2 : 0;
    for (uint32_t operand :
         instruction.operands.drop_front(skipped).take_front(2))
      if (const Definition *value = find(operand))
        preserveSpecialValues(getInstruction(*value).type);
  }
}
