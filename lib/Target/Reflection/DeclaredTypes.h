//===- DeclaredTypes.h - The types of a SPIR-V module as JSON -------------===//

#ifndef SHADERDIALECT_LIB_TARGET_REFLECTION_DECLAREDTYPES_H
#define SHADERDIALECT_LIB_TARGET_REFLECTION_DECLAREDTYPES_H

#include "ShaderDialect/Target/Reflection/Reflection.h"

namespace mlir::shader {

/// Enters in `types` each struct that `words` declare, and each type that a
/// physical pointer leads to. `module` is what they were imported to. Where it
/// knows better, as after a length was baked, an entry is left as it is.
void addDeclaredTypes(llvm::json::Object &types, ArrayRef<uint32_t> words,
                      ModuleOp module);

} // namespace mlir::shader

#endif // SHADERDIALECT_LIB_TARGET_REFLECTION_DECLAREDTYPES_H
