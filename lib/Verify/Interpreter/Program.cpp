//===- Program.cpp - A module laid out for execution ----------------------===//
//
// Sizes the types, and gives each live value and variable its words.
//
//===----------------------------------------------------------------------===//

#include "Program.h"

#include "Newer.h"
#include "llvm/ADT/STLExtras.h"

using namespace mlir::shader::verify;
using namespace mlir::shader::verify::interpreter;

static bool needsOtherLanes(spv::Op opcode, const Interface &interface) {
  if ((opcode >= spv::OpGroupNonUniformElect &&
       opcode <= spv::OpGroupNonUniformQuadSwap) ||
      (opcode >= spv::OpDPdx && opcode <= spv::OpFwidthCoarse) ||
      llvm::is_contained({spv::OpGroupNonUniformRotateKHR,
                          newer::OpGroupNonUniformQuadAllKHR,
                          newer::OpGroupNonUniformQuadAnyKHR,
                          newer::OpCooperativeMatrixLoadKHR,
                          newer::OpCooperativeMatrixStoreKHR,
                          newer::OpCooperativeMatrixMulAddKHR},
                         opcode))
    return true;
  return (interface.isFragment() ||
          interface.derivativeGroup != spv::ExecutionModeMax) &&
         llvm::is_contained(
             {spv::OpImageSampleImplicitLod, spv::OpImageSampleDrefImplicitLod,
              spv::OpImageSampleProjImplicitLod,
              spv::OpImageSampleProjDrefImplicitLod,
              spv::OpImageSparseSampleImplicitLod,
              spv::OpImageSparseSampleDrefImplicitLod, spv::OpImageQueryLod},
             opcode);
}

Program::Program(const Shader &shader)
    : shader(shader), module(shader.module), interface(shader.interface),
      entries(module.bound) {
  Id firstFunction = 0, function = 0, label = 0;
  for (const Instruction &op : module.instructions) {
    if (op.opcode == spv::OpFunction && !std::exchange(function, op.result)) {
      firstFunction = function;
      numGlobalWords = numWords;
    }
    bool isLive = !function || interface.live.contains(function);
    collectives.push_back(isLive && needsOtherLanes(op.opcode, interface));
    hasCollectives |= collectives.back();
    entries[op.result].op = &op;
    if (op.opcode == spv::OpLabel) {
      label = op.result;
    } else if (op.opcode == spv::OpLoopMerge) {
      entries[label].merge = op[0];
    } else if (op.opcode == spv::OpExtInstImport) {
      if (op.getString(0) == "GLSL.std.450")
        standardSet = op.result;
      if (op.getString(0) == "SPV_AMD_shader_trinary_minmax")
        trinarySet = op.result;
    } else if (op.opcode == spv::OpExecutionMode &&
               op[0] == interface.function) {
      preservesSpecials |= op[1] == spv::ExecutionModeSignedZeroInfNanPreserve;
      preservesDenormals |= op[1] == spv::ExecutionModeDenormPreserve;
    } else if (op.opcode == spv::OpExecutionModeId &&
               op[0] == interface.function &&
               op[1] == newer::ExecutionModeFPFastMathDefault) {
      preservesSpecials |=
          !(module.evaluate(op[3]).value_or(0) &
            (spv::FPFastMathModeNotNaNMask | spv::FPFastMathModeNotInfMask |
             spv::FPFastMathModeFastMask));
    } else if (op.opcode == spv::OpTypeForwardPointer) {
      entries[op[0]].size = 2;
    } else if (!op.type) {
      addType(op);
    } else if (function ? isLive : op.opcode != spv::OpExtInst) {
      addValue(op);
      if (!function && entries[op.result].size)
        globals.push_back(&op);
    }
  }
  for (const Instruction *op = entries[firstFunction].op;
       op != module.instructions.data() + module.instructions.size(); ++op)
    noteUses(*op);
}

/// A literal that is taken for an id only makes more seem used.
void Program::noteUses(const Instruction &op) {
  auto use = [&](Id vector, uint32_t lane) {
    entries[vector].usedLanes |= lane < 8 ? 1 << lane : 0;
  };
  if (op.opcode == spv::OpCompositeExtract)
    return use(op[0], op[1]);
  if (op.opcode == spv::OpVectorShuffle) {
    uint32_t numFirst = entries[op[0]].count;
    for (uint32_t lane : op.from(2))
      use(op[lane >= numFirst], lane < numFirst ? lane : lane - numFirst);
    return;
  }
  for (Id operand : op.operands)
    if (operand < entries.size())
      entries[operand].usedLanes = 0xff;
}

void Program::addType(const Instruction &op) {
  Entry &type = entries[op.result];
  type.scalar = module.getScalar(op.result).value_or(Scalar());
  type.count = module.getNumParts(op.result);
  type.stride =
      module.getDecoration(op.result, spv::DecorationArrayStride).value_or(0);
  uint64_t size = 0;
  switch (static_cast<uint32_t>(op.opcode)) {
  case spv::OpTypeRuntimeArray:
    type.count = unsizedDescriptorCount;
    [[fallthrough]];
  case spv::OpTypeArray:
  case spv::OpTypeVector:
  case spv::OpTypeMatrix:
  case newer::OpTypeCooperativeMatrixKHR:
    size = uint64_t(type.count) * entries[op[0]].size;
    break;
  case spv::OpTypeStruct:
    for (auto [index, member] : llvm::enumerate(op.operands)) {
      auto get = [&](spv::Decoration kind) {
        return module.getDecoration(op.result, kind, index);
      };
      std::optional<uint32_t> stride = get(spv::DecorationMatrixStride);
      type.members.push_back(
          {member,
           uint32_t(size),
           get(spv::DecorationOffset).value_or(0),
           {stride.value_or(0), stride && get(spv::DecorationRowMajor)}});
      size += entries[member].size;
    }
    break;
  case spv::OpTypePointer:
    type.scalar = {Scalar::Address, 64};
    [[fallthrough]];
  case spv::OpTypeSampledImage:
    size = 2;
    break;
  default:
    size = op.opcode != spv::OpTypeVoid;
  }
  type.size = std::min<uint64_t>(size, UINT32_MAX);
}

static bool isSharedBlock(const Module &module, const Instruction &op) {
  return op.opcode == spv::OpVariable && op[0] == spv::StorageClassWorkgroup &&
         module.getDecoration(module.getPointee(op.result),
                              spv::DecorationBlock);
}

uint64_t interpreter::getBlockSize(const Module &module, Id variable) {
  return forEachField(module, module.getPointee(variable), 0,
                      [](Field, const llvm::Twine &) {});
}

static uint64_t getAliasedSize(const Module &module) {
  uint64_t size = 0;
  for (const Instruction &op : module.instructions)
    if (isSharedBlock(module, op) &&
        module.getDecoration(op.result, spv::DecorationAliased))
      size = std::max(size, getBlockSize(module, op.result));
  return size;
}

void Program::addValue(const Instruction &op) {
  bool isVariable = op.opcode == spv::OpVariable;
  if (isVariable && op[0] != spv::StorageClassFunction &&
      !interface.live.contains(op.result) &&
      llvm::none_of(interface.outputs, [&](const Slot &slot) {
        return slot.variable == op.result;
      }))
    return;
  Entry &value = entries[op.result];
  const Entry &type = entries[op.type];
  value.size = type.size;
  value.count = type.count;
  value.scalar = type.scalar;
  value.word = std::exchange(numWords, numWords + type.size);
  value.isPrecise =
      module.getDecoration(op.result, spv::DecorationNoContraction) ||
      module.getDecoration(op.result, spv::DecorationFPRoundingMode) ==
          spv::FPRoundingModeRTE;
  value.isRelaxed =
      type.scalar.isFloat() &&
      module.getDecoration(op.result, spv::DecorationRelaxedPrecision);
  if (!isVariable || op[0] == spv::StorageClassUniform ||
      op[0] == spv::StorageClassStorageBuffer ||
      op[0] == spv::StorageClassPushConstant)
    return;
  if (isSharedBlock(module, op)) {
    value.isSharedBlock = true;
    // The aliased blocks overlap at the start, and the others follow.
    if (!numSharedBytes)
      numSharedBytes = getAliasedSize(module);
    if (!module.getDecoration(op.result, spv::DecorationAliased))
      value.contents = std::exchange(
          numSharedBytes, numSharedBytes + getBlockSize(module, op.result));
    return;
  }
  value.isShared = op[0] == spv::StorageClassWorkgroup ||
                   (op[0] == spv::StorageClassTaskPayloadWorkgroupEXT &&
                    interface.isTask()) ||
                   (op[0] == spv::StorageClassOutput &&
                    (interface.isControl() || interface.isMesh()));
  uint64_t &end = value.isShared ? numSharedWords : numWords;
  value.contents = std::exchange(end, end + entries[(*type.op)[1]].size);
}

uint32_t Program::descend(Id &type, uint32_t index) const {
  const Entry &whole = entries[type];
  if (whole.op->opcode == spv::OpTypeStruct) {
    type = whole.members[index].type;
    return whole.members[index].word;
  }
  type = (*whole.op)[0];
  return index * entries[type].size;
}

uint32_t Program::locate(const Slot &slot, unsigned element) const {
  Id type = getPointee(slot.variable);
  uint32_t word = entries[slot.variable].contents;
  if (slot.arrayLength)
    word += descend(type, element);
  for (uint32_t index : slot.path)
    word += descend(type, index);
  return word;
}

std::string Program::getSharedName(uint32_t word) const {
  std::string name;
  for (const Instruction *op : globals)
    if (entries[op->result].isShared && entries[op->result].contents <= word)
      name = module.getName(op->result);
  return name.empty() ? "workgroup memory" : name;
}
