//===- StorageVerifier.h - Rules for what memory and values hold ----------===//

#ifndef SHADERDIALECT_LIB_DIALECT_SHADER_IR_STORAGEVERIFIER_H
#define SHADERDIALECT_LIB_DIALECT_SHADER_IR_STORAGEVERIFIER_H

#include "ShaderDialect/Dialect/Shader/ShaderOps.h"

namespace mlir::shader::detail {

/// Why `variable` cannot hold its type, or nothing.
std::string findStorageFault(VariableOpInterface variable);

/// Judges the ops that a stage runs, each type once.
class StorageRules {
public:
  explicit StorageRules(Stage stage) : stage(stage) {}

  /// Why `op` cannot make its result or reach its memory, or nothing.
  std::string findFault(Operation *op);

private:
  Stage stage;
  llvm::SmallDenseSet<Type, 8> seen;
};

} // namespace mlir::shader::detail

#endif // SHADERDIALECT_LIB_DIALECT_SHADER_IR_STORAGEVERIFIER_H
