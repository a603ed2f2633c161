//===- Editor.h - Add code to a SPIR-V module -------------------*- C++ -*-===//
//
// Holds the sections of a module while it is instrumented, and makes types,
// constants and instructions for it.
//
//===----------------------------------------------------------------------===//

#ifndef SHADERDIALECT_LIB_VERIFY_VULKAN_EDITOR_H
#define SHADERDIALECT_LIB_VERIFY_VULKAN_EDITOR_H

#include "ShaderDialect/Verify/Module.h"

#include <map>

namespace mlir::shader::verify {

class Editor {
public:
  explicit Editor(const Module &module);

  Id makeId() { return bound++; }
  /// Appends an instruction with a result, or without one, to `code`.
  Id emit(spv::Op opcode, Id type, llvm::ArrayRef<uint32_t> operands);
  void emitVoid(spv::Op opcode, llvm::ArrayRef<uint32_t> operands = {});
  /// Opens a function without parameters and result, and its first block.
  void beginFunction(Id function);
  void endFunction();

  /// Declares a type, constant or variable, anew or only if it is missing.
  Id declare(spv::Op opcode, Id type, llvm::ArrayRef<uint32_t> operands);
  Id intern(spv::Op opcode, Id type, llvm::ArrayRef<uint32_t> operands);
  void decorate(Id id, llvm::ArrayRef<uint32_t> decoration);

  Id getType(Scalar scalar, unsigned lanes = 1);
  Id getVoid() { return intern(spv::OpTypeVoid, 0, {}); }
  Id getWordType(unsigned lanes = 1) { return getType(Scalar(), lanes); }
  Id getFloatType(unsigned lanes = 1) {
    return getType({Scalar::Float, 32}, lanes);
  }
  Id getBoolType(unsigned lanes = 1) {
    return getType({Scalar::Bool, 32}, lanes);
  }
  Id getPointer(uint32_t storage, Id pointee) {
    return intern(spv::OpTypePointer, 0, {storage, pointee});
  }
  /// Returns a constant with `bits` in each lane.
  Id getConstant(Scalar scalar, uint64_t bits, unsigned lanes = 1);
  Id getWord(uint32_t value) { return getConstant(Scalar(), value); }
  Id addVariable(spv::StorageClass storage, Id type, Id initializer = 0);

  /// Returns a pointer to the part of `variable` at the constant `path`.
  Id emitAccess(Id variable, uint32_t storage, Id type,
                llvm::ArrayRef<uint32_t> path);
  /// Converts between a scalar and the word of its 32-bit form.
  Id emitFromWord(Id word, Scalar scalar);
  Id emitToWord(Id value, Scalar scalar);

  std::vector<uint32_t> encode() const;

  const Module &module;
  /// From the capabilities to the execution modes. Debug names are dropped.
  std::vector<Instruction> preamble;
  std::vector<Instruction> annotations, globals;
  /// The functions, which start empty.
  std::vector<Instruction> code;

private:
  Id bound;
  std::map<std::vector<uint32_t>, Id> interned;
};

} // namespace mlir::shader::verify

#endif // SHADERDIALECT_LIB_VERIFY_VULKAN_EDITOR_H
