//===- UndefinedValues.h - Expose undefined results -------------*- C++ -*-===//
//
// Where SPIR-V leaves a value undefined, the instrumented module uses a poison
// value that the host chooses. An output that changes with the poison is
// undefined. Where the whole run is undefined, the module records a hazard.
//
//===----------------------------------------------------------------------===//

#ifndef SHADERDIALECT_LIB_VERIFY_VULKAN_UNDEFINEDVALUES_H
#define SHADERDIALECT_LIB_VERIFY_VULKAN_UNDEFINEDVALUES_H

#include "Editor.h"

#include "llvm/ADT/DenseSet.h"

namespace mlir::shader::verify {

enum Hazard : uint32_t {
  IndexOutOfRange = 1,
  IntegerDivision = 2,
  /// Only the converted value is undefined.
  FloatToIntRange = 4,
  TooManyOutputs = 8,
  InvalidRay = 16,
};

class UndefinedValues {
public:
  /// `parameters` is a uniform block whose first vector holds the float and
  /// integer poison, and then the two marks of an unwritten output. The
  /// third word of its second vector limits the iterations of all loops.
  UndefinedValues(Editor &editor, Id parameters);

  /// Appends `op`, the next instruction of a function, with its checks.
  void append(Instruction op);
  /// Fills `variable` with poison, or with the marks, unless it is large.
  void fill(Id variable, Id type, bool withMarks = false);
  /// Forgets the values of the previous function.
  void startFunction();
  /// Notes `hazard` if any lane of `condition` holds.
  void record(Id condition, unsigned lanes, Hazard hazard);

  /// Whether anything in the module depends on the poison.
  bool isPoisonUsed = false;
  /// Private words: the hazards met, and the number of loop iterations.
  Id hazards, iterations;
  /// Arrays of input vertices. The last word of the second vector of the
  /// parameters says how many of those exist.
  llvm::DenseSet<Id> vertexArrays;

private:
  struct Operand {
    Id id;
    Scalar scalar;
    unsigned lanes;
  };
  Operand getOperand(Id id) const;
  Id compare(spv::Op opcode, const Operand &operand, double number);
  Id either(Id a, Id b, unsigned lanes);
  Id makePoison(Id type, bool withMarks);
  bool canPoison(Id type) const;

  void poisonLocals(const Instruction &function);
  void checkIndices(Instruction &chain);
  Id checkIndex(Id index, Id length);
  void checkDivision(Instruction &op);
  void checkRay(const Instruction &op);
  void findLoopExits(const Instruction &function);
  void limitLoop(Instruction &branch);
  Id testConversion(const Instruction &op);
  Id testExtended(const Instruction &op, unsigned &lanes);
  Id testOperands(const Instruction &op, unsigned &lanes);

  Editor &editor;
  const Module &module;
  Id parameters;
  /// Set from an OpFunction until the end of its variables.
  const Instruction *opening = nullptr;
  /// Of the current function: the poison by type, what replaces each global
  /// OpUndef, and the length behind each pointer to a runtime array.
  llvm::DenseMap<std::pair<Id, unsigned>, Id> poisons;
  llvm::DenseMap<Id, Id> undefs, lengths;
  /// The merge blocks of loops, and the blocks that only lead to one or return.
  llvm::DenseSet<Id> loopExits;
};

} // namespace mlir::shader::verify

#endif // SHADERDIALECT_LIB_VERIFY_VULKAN_UNDEFINEDVALUES_H
