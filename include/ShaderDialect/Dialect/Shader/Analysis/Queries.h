//===- Queries.h - Questions about an op or a module ----------------------===//

#ifndef SHADERDIALECT_DIALECT_SHADER_ANALYSIS_QUERIES_H
#define SHADERDIALECT_DIALECT_SHADER_ANALYSIS_QUERIES_H

#include "ShaderDialect/Dialect/Shader/ShaderOps.h"

namespace mlir::shader {

/// The entry point of `stage` in `module`, or null. Several are an error.
FailureOr<EntryPointOp> findEntryPoint(ModuleOp module, Stage stage);

/// Whether `module` has images, samplers or other opaque resources.
inline bool hasHandles(ModuleOp module) {
  return llvm::any_of(module.getOps<ResourceOp>(), [](ResourceOp op) {
    return op.getSpace() == Space::Handle;
  });
}

inline bool isWorkgroupCast(BitcastOp cast) {
  auto pointer = dyn_cast<PointerType>(cast.getType());
  return pointer && pointer.getSpace() == Space::Workgroup;
}
/// Whether a shader can tell how its blocks of workgroup memory are laid out:
/// several share their bytes, or a pointer into one is cast.
bool showsWorkgroupLayout(ModuleOp module);

/// Whether `op` is in the continuing region of a loop, where nothing may
/// return.
bool isInContinuing(Operation *op);

/// Whether `op` compares values of neighbouring invocations, as a derivative or
/// an implicit level of detail does.
bool takesDerivatives(Operation *op);

/// Whether `op` is a volatile load or store.
bool isVolatile(Operation *op);

/// Whether `value` is, or is cast from, something that differs in a subgroup.
bool isNonUniform(Value value);

/// Whether `op` is float arithmetic that must not be contracted or reordered.
bool isPrecise(Operation *op);

/// Whether an op in `module` gives or takes floats of `width` bits, other than
/// to move them.
bool computesWithFloats(ModuleOp module, unsigned width);

/// Whether a variable or a value is an array or a struct that `holds` a
/// `wanted` type.
bool usesType(ModuleOp module, function_ref<bool(Type)> wanted);

} // namespace mlir::shader

#endif // SHADERDIALECT_DIALECT_SHADER_ANALYSIS_QUERIES_H
