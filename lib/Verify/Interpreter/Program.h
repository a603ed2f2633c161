//===- Program.h - A module laid out for execution --------------*- C++ -*-===//
//
// A value is a run of words, one for each scalar. SPIR-V has no recursion, so
// each value and variable has one place for a whole invocation.
//
//===----------------------------------------------------------------------===//

#ifndef SHADERDIALECT_LIB_VERIFY_INTERPRETER_PROGRAM_H
#define SHADERDIALECT_LIB_VERIFY_INTERPRETER_PROGRAM_H

#include "ShaderDialect/Verify/Inputs.h"

namespace mlir::shader::verify::interpreter {

/// The bits of a scalar, extended with zeros.
using Word = uint64_t;

inline Word truncate(Word word, Scalar scalar) {
  return word & ~Word(0) >> (64 - scalar.bits);
}

/// How the matrices in a member of a buffer lie.
struct MatrixLayout {
  uint32_t stride = 0;
  uint32_t isRowMajor = false;
};

struct Member {
  Id type;
  /// In words within a value, and in bytes within a buffer.
  uint32_t word, offset;
  MatrixLayout matrices;
};

/// What is known of an id. A value repeats the first three fields of its type.
struct Entry {
  /// In words. A pointer has two, and so has an image with its sampler.
  uint32_t size = 0;
  /// The number of parts of a composite.
  uint32_t count = 0;
  Scalar scalar;
  const Instruction *op = nullptr;

  /// Of a type: its `ArrayStride`, and its members.
  uint32_t stride = 0;
  std::vector<Member> members;

  /// Of a value, its first word; of a variable, also that of its contents.
  uint32_t word = 0, contents = 0;
  /// It is a block of workgroup memory, and so has bytes in place of words.
  bool isSharedBlock = false;
  bool isShared = false, isPrecise = false, isRelaxed = false;
  /// Of a vector, a bit for each component that some instruction uses.
  uint8_t usedLanes = 0;

  /// Of the label that starts a loop, the loop's merge block.
  Id merge = 0;
};

class Program {
public:
  explicit Program(const Shader &shader);

  const Entry &operator[](Id id) const { return entries[id]; }
  const Entry &getTypeOf(Id value) const {
    return entries[entries[value].op->type];
  }
  Id getPointee(Id pointer) const { return (*getTypeOf(pointer).op)[1]; }
  /// Moves `type` to its part `index`, and returns where that starts in words.
  uint32_t descend(Id &type, uint32_t index) const;
  /// Returns the word that holds `slot`, of that vertex if it is arrayed.
  uint32_t locate(const Slot &slot, unsigned element) const;
  /// Whether `op` needs the other lanes of the subgroup.
  bool isCollective(const Instruction &op) const {
    return collectives[&op - module.instructions.data()];
  }
  std::string getSharedName(uint32_t word) const;

  const Shader &shader;
  const Module &module;
  const Interface &interface;
  /// The constants and the live variables outside functions.
  std::vector<const Instruction *> globals;
  /// The words of an invocation, of which the globals come first, and those of
  /// a workgroup.
  uint64_t numWords = 0, numGlobalWords = 0, numSharedWords = 0;
  /// The size of the workgroup's blocks, which have a layout.
  uint64_t numSharedBytes = 0;
  /// The imports of GLSL.std.450 and SPV_AMD_shader_trinary_minmax.
  Id standardSet = 0, trinarySet = 0;
  bool hasCollectives = false;
  /// Infinities and NaNs are as IEEE 754 has them.
  bool preservesSpecials = false;
  bool preservesDenormals = false;

private:
  void addType(const Instruction &op);
  void addValue(const Instruction &op);
  void noteUses(const Instruction &op);

  std::vector<Entry> entries;
  std::vector<bool> collectives;
};

/// Returns the bytes that a block of workgroup memory takes.
uint64_t getBlockSize(const Module &module, Id variable);

} // namespace mlir::shader::verify::interpreter

#endif // SHADERDIALECT_LIB_VERIFY_INTERPRETER_PROGRAM_H
