//===- Passes.h - From the spirv dialects to the shader dialect -----------===//

#ifndef SHADERDIALECT_CONVERSION_SPIRVTOSHADER_PASSES_H
#define SHADERDIALECT_CONVERSION_SPIRVTOSHADER_PASSES_H

#include "mlir/IR/BuiltinOps.h"
#include "mlir/Pass/Pass.h"

namespace mlir::shader {
#define GEN_PASS_DECL
#define GEN_PASS_REGISTRATION
#include "ShaderDialect/Conversion/SPIRVToShader/Passes.h.inc"

/// What `--convert-spirv-to-shader` does.
LogicalResult convertSPIRVToShader(ModuleOp module);

/// Adds `spirv` and `spirv_ext`, whose headers are slow to compile.
void registerSPIRVDialects(DialectRegistry &registry);
} // namespace mlir::shader

#endif // SHADERDIALECT_CONVERSION_SPIRVTOSHADER_PASSES_H
