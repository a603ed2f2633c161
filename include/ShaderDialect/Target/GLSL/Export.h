//===- Export.h - GLSL text, and the names in it --------------------------===//

#ifndef SHADERDIALECT_TARGET_GLSL_EXPORT_H
#define SHADERDIALECT_TARGET_GLSL_EXPORT_H

#include "mlir/IR/BuiltinOps.h"
#include "llvm/Support/JSON.h"

namespace mlir::shader::glsl {

/// Prints a module that the GLSL pipeline has lowered, or nothing on failure.
/// `reflection`, if given, gets the final names and indices.
LogicalResult exportGLSL(ModuleOp module, raw_ostream &os,
                         llvm::json::Object *reflection = nullptr);

/// Registers `--export-glsl`.
void registerExport();

} // namespace mlir::shader::glsl

#endif // SHADERDIALECT_TARGET_GLSL_EXPORT_H
