//===- SPIRVGrammar.cpp - SPIR-V's instructions and enumerants ------------===//

#include "ShaderDialect/Support/SPIRVGrammar.h"
#include "llvm/ADT/STLExtras.h"

#include <array>
#include <string>

using namespace mlir;
using namespace mlir::shader;
using namespace mlir::shader::grammar;

namespace {
#include "ShaderDialect/Support/SPIRVGrammar.inc"

/// The instructions of SPIR-V itself have small numbers, and need no search.
constexpr auto kByNumber = [] {
  std::array<const Instruction *, 512> table = {};
  for (const Instruction &instruction : kInstructions)
    if (instruction.opcode < table.size())
      table[instruction.opcode] = &instruction;
  return table;
}();
} // namespace

template <typename Row>
static const Row *findByNumber(ArrayRef<Row> rows, uint32_t Row::*field,
                               uint32_t number) {
  const Row *row = llvm::partition_point(
      rows, [&](const Row &row) { return row.*field < number; });
  return row != rows.end() && row->*field == number ? row : nullptr;
}

template <typename Row>
static const Row *findByName(ArrayRef<Row> rows, StringRef name) {
  const Row *row =
      llvm::find_if(rows, [&](const Row &row) { return row.name == name; });
  return row != rows.end() ? row : nullptr;
}

StringRef grammar::getSetName(InstructionSet set) {
  static constexpr StringLiteral kNames[] = {"", "GLSL.std.450", "OpenCL.std",
                                             "NonSemantic.DebugPrintf"};
  return kNames[static_cast<unsigned>(set)];
}

const KindInfo &grammar::getKindInfo(Kind kind) {
  return kKinds[static_cast<unsigned>(kind)];
}

const Instruction *grammar::findInstruction(Opcode opcode) {
  if (opcode < kByNumber.size())
    return kByNumber[opcode];
  return findByNumber(ArrayRef(kInstructions), &Instruction::opcode, opcode);
}

const Instruction *grammar::findInstruction(StringRef name) {
  return findByName(ArrayRef(kInstructions), name);
}

const Enumerant *grammar::findEnumerant(Kind kind, uint32_t value) {
  return findByNumber(getKindInfo(kind).enumerants, &Enumerant::value, value);
}

const Enumerant *grammar::findEnumerant(Kind kind, StringRef name) {
  return findByName(getKindInfo(kind).enumerants, name);
}

std::string grammar::getInstructionName(Opcode opcode) {
  if (const Instruction *instruction = findInstruction(opcode))
    return instruction->name.str();
  std::string name = "opcode " + std::to_string(getNumber(opcode));
  if (getSet(opcode) != InstructionSet::Core)
    name += " of " + getSetName(getSet(opcode)).str();
  return name;
}

/// Khronos's and multi-vendor enumerants that the oldest grammar that we build
/// with lacks.
static constexpr std::tuple<Kind, uint32_t, StringLiteral> kNewerNames[] = {
    {Kind::Capability, 4166, "TileImageColorReadAccessEXT"},
    {Kind::Capability, 4167, "TileImageDepthReadAccessEXT"},
    {Kind::Capability, 4168, "TileImageStencilReadAccessEXT"},
    {Kind::Capability, 4212, "Float8EXT"},
    {Kind::Capability, 4213, "Float8CooperativeMatrixEXT"},
    {Kind::Capability, 4473, "UntypedPointersKHR"},
    {Kind::Capability, 5087, "QuadControlKHR"},
    {Kind::Capability, 5116, "BFloat16TypeKHR"},
    {Kind::Capability, 5117, "BFloat16DotProductKHR"},
    {Kind::Capability, 5118, "BFloat16CooperativeMatrixKHR"},
    {Kind::Capability, 5120, "AbortKHR"},
    {Kind::Capability, 5128, "DescriptorHeapEXT"},
    {Kind::Capability, 5146, "ConstantDataKHR"},
    {Kind::Capability, 5156, "PoisonFreezeKHR"},
    {Kind::Capability, 5336, "RayTracingPositionFetchKHR"},
    {Kind::Capability, 5388, "ShaderInvocationReorderEXT"},
    {Kind::Capability, 5391, "RayQueryPositionFetchKHR"},
    {Kind::Capability, 5425, "LongVectorEXT"},
    {Kind::Capability, 5426, "Shader64BitIndexingEXT"},
    {Kind::Capability, 6022, "CooperativeMatrixKHR"},
    {Kind::Capability, 6024, "ReplicatedCompositesEXT"},
    {Kind::Capability, 6029, "FloatControls2"},
    {Kind::Capability, 6030, "FMAKHR"},
    {Kind::Capability, 6144, "ArithmeticFenceEXT"},
    {Kind::Decoration, 4216, "SaturatedToLargestFloat8NormalConversionEXT"},
    {Kind::Decoration, 5124, "ArrayStrideIdEXT"},
    {Kind::Decoration, 5125, "OffsetIdEXT"},
    {Kind::Decoration, 5145, "UTFEncodedKHR"},
    {Kind::Decoration, 5389, "HitObjectShaderRecordBufferEXT"},
    {Kind::ExecutionMode, 4169, "NonCoherentColorAttachmentReadEXT"},
    {Kind::ExecutionMode, 4170, "NonCoherentDepthAttachmentReadEXT"},
    {Kind::ExecutionMode, 4171, "NonCoherentStencilAttachmentReadEXT"},
    {Kind::ExecutionMode, 5088, "QuadDerivativesKHR"},
    {Kind::ExecutionMode, 5089, "RequireFullQuadsKHR"},
    {Kind::ExecutionMode, 5157, "ArithmeticPoisonKHR"},
    {Kind::ExecutionMode, 5427, "Shader64BitIndexingEXT"},
    {Kind::ExecutionMode, 6023, "MaximallyReconvergesKHR"},
};

std::optional<StringRef> grammar::findEnumerantName(Kind kind, uint32_t value) {
  if (const Enumerant *enumerant = findEnumerant(kind, value))
    return enumerant->name;
  for (auto [newerKind, newerValue, name] : kNewerNames)
    if (newerKind == kind && newerValue == value)
      return name;
  return std::nullopt;
}

std::string grammar::getEnumerantName(Kind kind, uint32_t value) {
  std::optional<StringRef> name = findEnumerantName(kind, value);
  return name ? name->str() : std::to_string(value);
}
