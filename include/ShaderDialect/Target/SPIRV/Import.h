//===- Import.h - Reads SPIR-V into the spirv dialects --------------------===//

#ifndef SHADERDIALECT_TARGET_SPIRV_IMPORT_H
#define SHADERDIALECT_TARGET_SPIRV_IMPORT_H

#include "mlir/IR/BuiltinOps.h"
#include "mlir/IR/OwningOpRef.h"

namespace mlir::shader {

/// Builds a module of the `spirv` and `spirv_ext` dialects, which it loads, or
/// reports an error and gives null. `--convert-spirv-to-shader` can take the
/// result unverified.
OwningOpRef<ModuleOp> importSPIRV(ArrayRef<uint32_t> words,
                                  MLIRContext *context);

/// Registers `--import-spirv` with `mlir-translate`.
void registerImportSPIRV();

} // namespace mlir::shader

#endif // SHADERDIALECT_TARGET_SPIRV_IMPORT_H
