//===- Export.h - Writes the shader dialect as SPIR-V ---------------------===//

#ifndef SHADERDIALECT_TARGET_SPIRV_EXPORT_H
#define SHADERDIALECT_TARGET_SPIRV_EXPORT_H

#include "ShaderDialect/Dialect/Shader/SPIRV/ExportForm.h"

namespace mlir::shader {

/// Writes all entry points of a module that has been through
/// `--shader-to-spirv-pipeline`, and what they reach; on failure, nothing.
LogicalResult exportSPIRV(ModuleOp module, raw_ostream &os);

/// Registers `--export-spirv` with `mlir-translate`.
void registerExportSPIRV();

} // namespace mlir::shader

#endif // SHADERDIALECT_TARGET_SPIRV_EXPORT_H
