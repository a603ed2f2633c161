//===- FastMath.cpp - Masks of permitted float optimisations --------------===//
//
// Upstream's dialect has no default mask, and no target takes one. Two older
// forms forbid at least as much: `NoContraction` on an instruction, and the
// mode `SignedZeroInfNanPreserve` on each entry point.
//
//===----------------------------------------------------------------------===//

#include "Importer.h"

using namespace mlir;
using namespace mlir::shader;
using namespace mlir::shader::import;

constexpr uint32_t kIgnoresSpecialValues = 0x7; // NotNaN, NotInf and NSZ
constexpr uint32_t kRearranges = 0x30008; // AllowRecip, Contract and Reassoc
constexpr uint32_t kFast = 0x10;

static bool allows(uint32_t mask, uint32_t bits) {
  return (mask & kFast) || (mask & bits) == bits;
}

LogicalResult Importer::importFastMathMode(uint32_t id, uint32_t mask) {
  // OpenCL's arithmetic is strict to begin with, so a mask only permits.
  if (isKernel)
    return success();
  if (!allows(mask, kIgnoresSpecialValues))
    strictInstructions.push_back(id);
  if (allows(mask, kRearranges))
    return success();
  return annotate(id, {spv::Decoration::NoContraction, Annotation::kWhole, {}});
}

LogicalResult Importer::importFastMathDefault(Words operands) {
  if (operands.size() != 2)
    return error() << "FPFastMathDefault takes a type and a mask";
  Type type = getDataType(operands[0]);
  if (!type)
    return failure();
  FailureOr<uint64_t> mask = getConstantInt(operands[1]);
  if (failed(mask) || isKernel)
    return mask;
  fastMathDefaults.try_emplace(type, *mask).first->second &= *mask;
  return success();
}

void Importer::applyFastMathDefaults() {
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
      preserveSpecialValues(real->type);
    isPreciseByDefault |= !allows(mask, kRearranges);
  }
}

void Importer::preserveSpecialValues(Type type) {
  if (auto matrix = dyn_cast<spirv::MatrixType>(type))
    type = matrix.getElementType();
  else if (auto vector = dyn_cast<VectorType>(type))
    type = vector.getElementType();
  if (auto real = dyn_cast<FloatType>(type))
    strictWidths.insert(real.getWidth());
}

void Importer::addFastMathModes() {
  for (uint32_t id : strictInstructions) {
    Definition *result = find(id);
    Operation *op = result && result->kind == Definition::Local
                        ? result->value.getDefiningOp()
                        : nullptr;
    if (!op)
      continue;
    preserveSpecialValues(result->value.getType());
    for (Type type : op->getOperandTypes())
      preserveSpecialValues(type);
  }
  if (strictWidths.empty())
    return;
  auto mode = spirv::ExecutionModeAttr::get(
      context, spirv::ExecutionMode::SignedZeroInfNanPreserve);
  for (auto entry : module->getOps<spirv_ext::EntryPointOp>()) {
    OpBuilder before(entry);
    for (int32_t width : strictWidths)
      spirv::ExecutionModeOp::create(before, entry.getLoc(),
                                     entry.getFunctionAttr(), mode,
                                     before.getI32ArrayAttr(width));
  }
}
