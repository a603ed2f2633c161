//===- Passes.h - Passes that prepare a module for SPIR-V -----------------===//

#ifndef SHADERDIALECT_CONVERSION_SHADERTOSPIRV_PASSES_H
#define SHADERDIALECT_CONVERSION_SHADERTOSPIRV_PASSES_H

#include "ShaderDialect/Dialect/Shader/Transforms/RobustnessOptions.h"
#include "mlir/Pass/Pass.h"

namespace mlir::shader {
#define GEN_PASS_DECL
#define GEN_PASS_REGISTRATION
#include "ShaderDialect/Conversion/ShaderToSPIRV/Passes.h.inc"

/// `version` is "1.0" to "1.6", or empty for the lowest that serves.
void buildShaderToSPIRVPipeline(OpPassManager &passes, StringRef version = {},
                                Robustness robustness = {});
/// Registers the passes above and `--shader-to-spirv-pipeline`.
void registerShaderToSPIRV();
} // namespace mlir::shader

#endif // SHADERDIALECT_CONVERSION_SHADERTOSPIRV_PASSES_H
