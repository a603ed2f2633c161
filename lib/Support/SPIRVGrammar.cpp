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

constexpr StringLiteral kSetNames[] = {
    "",
    "GLSL.std.450",
    "OpenCL.std",
    "NonSemantic.DebugPrintf",
    "SPV_AMD_shader_trinary_minmax",
    "SPV_AMD_gcn_shader",
    "SPV_AMD_shader_ballot",
    "SPV_AMD_shader_explicit_vertex_parameter"};

StringRef grammar::getSetName(InstructionSet set) {
  return kSetNames[static_cast<unsigned>(set)];
}

std::optional<InstructionSet> grammar::findSet(StringRef name) {
  const auto *found = llvm::find(llvm::drop_begin(kSetNames), name);
  if (found == std::end(kSetNames))
    return std::nullopt;
  return static_cast<InstructionSet>(found - kSetNames);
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

std::string grammar::getEnumerantName(Kind kind, uint32_t value) {
  const Enumerant *enumerant = findEnumerant(kind, value);
  return enumerant ? enumerant->name.str() : std::to_string(value);
}

/// " of" and the extension that brings what has `requirements`; empty for core.
static std::string describeOrigin(const Requirements &requirements) {
  if (requirements.version != kNeverCore)
    return "";
  if (!requirements.extensions.empty())
    return " of " + requirements.extensions.front().str();
  if (requirements.capabilities.empty())
    return "";
  return describeOrigin(
      findEnumerant(Kind::Capability, uint32_t(requirements.capabilities[0]))
          ->requirements);
}

std::string grammar::describeInstruction(Opcode opcode) {
  const Instruction *instruction = findInstruction(opcode);
  return getInstructionName(opcode) +
         (instruction ? describeOrigin(instruction->requirements) : "");
}

std::string grammar::describeEnumerant(Kind kind, uint32_t value) {
  const Enumerant *enumerant = findEnumerant(kind, value);
  return getEnumerantName(kind, value) +
         (enumerant ? describeOrigin(enumerant->requirements) : "");
}
