//===- Reflection.h - What a host needs to run an MSL function ------------===//

#ifndef SHADERDIALECT_TARGET_MSL_REFLECTION_H
#define SHADERDIALECT_TARGET_MSL_REFLECTION_H

#include "ShaderDialect/Target/Reflection/Reflection.h"
#include "llvm/ADT/MapVector.h"

namespace mlir::shader {

/// Follows one entry point through the MSL pipeline, whose passes erase what
/// they have lowered, and builds an element of the reflection's `functions`.
class MSLReflector {
public:
  /// Before the pipeline.
  explicit MSLReflector(EntryPointOp entry);
  /// After `--msl-bind-resources`.
  void recordIndices(ModuleOp module);
  /// After the pipeline.
  llvm::json::Object finish(ModuleOp module);

private:
  void addParameter(FuncOp entry, unsigned index);

  llvm::json::Object function;
  llvm::MapVector<StringAttr, llvm::json::Object> resources;
  DenseMap<Type, ArrayAttr> annotations;
  llvm::json::Array argumentBuffers, attributes;
  llvm::json::Object auxiliaryBuffers;
};

} // namespace mlir::shader

#endif // SHADERDIALECT_TARGET_MSL_REFLECTION_H
