//===- StageLayout.h - What reflection tells a host -------------*- C++ -*-===//
//
// The members of a record have no attributes, so the text does not say what
// they hold. The verifier learns it as a host does, from shader-cross's
// reflection, which is thereby checked too.
//
//===----------------------------------------------------------------------===//

#ifndef SHADERDIALECT_LIB_VERIFY_METAL_STAGELAYOUT_H
#define SHADERDIALECT_LIB_VERIFY_METAL_STAGELAYOUT_H

#include "Source.h"

namespace mlir::shader::verify::metal {

/// A member of a record, or of the struct of a mesh's vertex or primitive.
struct Member {
  SlotKey key;
  NumberType type;
  size_t offset = 0, size = 0;
};

struct RecordLayout {
  size_t size = 0;
  std::vector<Member> members;
};

struct StageLayout {
  static llvm::Expected<StageLayout> parse(llvm::StringRef reflection);

  /// By the name of their buffer.
  llvm::StringMap<RecordLayout> records;
  /// The attributes that carry built-ins, by number.
  std::map<unsigned, SlotKey> builtInAttributes;
  spv::ExecutionMode domain = spv::ExecutionModeMax;
  unsigned controlPoints = 0, invocations = 0;
};

} // namespace mlir::shader::verify::metal

#endif // SHADERDIALECT_LIB_VERIFY_METAL_STAGELAYOUT_H
