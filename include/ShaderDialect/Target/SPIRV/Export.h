//===- Export.h - Writes the shader dialect as SPIR-V ---------------------===//

#ifndef SHADERDIALECT_TARGET_SPIRV_EXPORT_H
#define SHADERDIALECT_TARGET_SPIRV_EXPORT_H

#include "mlir/IR/BuiltinOps.h"

namespace mlir::shader {
class IfOp;
class LoopOp;

/// On a module, the SPIR-V version to write, such as "1.3". Without it, the
/// version is the lowest that serves.
constexpr StringLiteral kSPIRVVersion = "shader.spirv_version";
/// Marks a module that has been through `--shader-derive-decorations`.
constexpr StringLiteral kDecorated = "shader.decorated";

/// Marks a pointer parameter whose memory the function can reach in another
/// way.
constexpr StringLiteral kAliased = "shader.aliased";

/// Version 1.`minor` as a module's header holds it.
constexpr uint32_t getSPIRVVersionWord(unsigned minor) {
  return 1 << 16 | minor << 8;
}
/// The version that `module` asks for, or 1.0. Reports one that does not exist.
FailureOr<uint32_t> getSPIRVVersion(ModuleOp module);

/// The `if` that ends the continuing region of `loop` and does nothing but
/// break, which SPIR-V spells as a conditional back edge; null if none.
IfOp getBackEdgeTest(LoopOp loop);

/// Writes all entry points of a module that has been through
/// `--shader-to-spirv-pipeline`, and what they reach; on failure, nothing.
LogicalResult exportSPIRV(ModuleOp module, raw_ostream &os);

/// Registers `--export-spirv` with `mlir-translate`.
void registerExportSPIRV();

} // namespace mlir::shader

#endif // SHADERDIALECT_TARGET_SPIRV_EXPORT_H
