//===- SPIRVGrammar.h - SPIR-V's instructions and enumerants --------------===//
//
// Generated from the grammar of the SPIRV-Headers that the build finds, with
// newer_grammar.json. Where a number has several names, the tables hold the
// most official one.
//
//===----------------------------------------------------------------------===//

#ifndef SHADERDIALECT_SUPPORT_SPIRVGRAMMAR_H
#define SHADERDIALECT_SUPPORT_SPIRVGRAMMAR_H

#include "mlir/Support/LLVM.h"
#include "llvm/ADT/ArrayRef.h"
#include "llvm/ADT/StringRef.h"

#include <spirv/unified1/GLSL.std.450.h>

/// Khronos's names, as its own header has them when that is current.
namespace mlir::spv {
constexpr uint32_t MagicNumber = 0x07230203;
#define GET_GRAMMAR_ENUMS
#include "ShaderDialect/Support/SPIRVGrammar.inc"

constexpr ImageOperandsMask operator|(ImageOperandsMask a,
                                      ImageOperandsMask b) {
  return ImageOperandsMask(uint32_t(a) | uint32_t(b));
}
} // namespace mlir::spv

namespace mlir::shader::grammar {

enum class InstructionSet : uint8_t {
  Core,
  GLSL,
  OpenCL,
  DebugPrintf,
  AMDTrinary,
  AMDCore,
  AMDBallot,
  AMDVertex
};

/// An instruction of any set: its number, with the set in the upper half.
using Opcode = uint32_t;

constexpr Opcode getOpcode(InstructionSet set, uint16_t number) {
  return static_cast<uint32_t>(set) << 16 | number;
}
constexpr Opcode getOpcode(spv::Op op) { return static_cast<uint32_t>(op); }
constexpr Opcode getOpcode(GLSLstd450 op) {
  return getOpcode(InstructionSet::GLSL, op);
}
constexpr InstructionSet getSet(Opcode opcode) {
  return static_cast<InstructionSet>(opcode >> 16);
}
constexpr uint16_t getNumber(Opcode opcode) { return opcode & 0xffff; }
/// The name that `OpExtInstImport` gives an extended set.
StringRef getSetName(InstructionSet set);
std::optional<InstructionSet> findSet(StringRef name);

/// The grammar's operand kinds: `IdRef`, `Decoration`, `ImageOperands`, ...
enum class Kind : uint8_t {
#define GET_GRAMMAR_KINDS
#include "ShaderDialect/Support/SPIRVGrammar.inc"
};
enum class Category : uint8_t { Id, Literal, ValueEnum, BitEnum, Composite };
enum class Quantifier : uint8_t { One, Optional, Any };

struct Operand {
  Kind kind;
  Quantifier quantifier;
};

constexpr uint32_t kNeverCore = ~0u;

struct Requirements {
  /// The header word of the first version that needs no extension.
  uint32_t version;
  /// Any one is enough. Those of a capability are the ones that it implies.
  ArrayRef<spv::Capability> capabilities;
  /// Any one is enough; the most official comes first.
  ArrayRef<StringLiteral> extensions;
};

struct Instruction {
  /// `OpIAdd`, `GL.Sin`, `CL.sin` or `DebugPrintf`.
  StringLiteral name;
  Opcode opcode;
  bool hasType;
  bool hasResult;
  /// Those after the result, or after the number of an extended instruction.
  ArrayRef<Operand> operands;
  Requirements requirements;
};

struct Enumerant {
  StringLiteral name;
  uint32_t value;
  ArrayRef<Operand> parameters;
  Requirements requirements;
};

struct KindInfo {
  StringLiteral name;
  Category category;
  ArrayRef<Enumerant> enumerants;
};

const KindInfo &getKindInfo(Kind kind);

// These give null for what the grammar does not have.
const Instruction *findInstruction(Opcode opcode);
const Instruction *findInstruction(StringRef name);
const Enumerant *findEnumerant(Kind kind, uint32_t value);
const Enumerant *findEnumerant(Kind kind, StringRef name);

// For messages: a name, or else the number.
std::string getInstructionName(Opcode opcode);
std::string getEnumerantName(Kind kind, uint32_t value);
/// A name with the extension that brings it, or else the number.
std::string describeInstruction(Opcode opcode);
std::string describeEnumerant(Kind kind, uint32_t value);

} // namespace mlir::shader::grammar

#endif // SHADERDIALECT_SUPPORT_SPIRVGRAMMAR_H
