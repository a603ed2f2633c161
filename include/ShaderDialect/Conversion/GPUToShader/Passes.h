//===- Passes.h - From the gpu dialect to the shader dialect --------------===//

#ifndef SHADERDIALECT_CONVERSION_GPUTOSHADER_PASSES_H
#define SHADERDIALECT_CONVERSION_GPUTOSHADER_PASSES_H

#include "mlir/Pass/Pass.h"

namespace mlir::shader {
#define GEN_PASS_DECL
#include "ShaderDialect/Conversion/GPUToShader/Passes.h.inc"

/// Takes `gpu.module`s to the shader dialect, by way of upstream's conversion
/// to SPIR-V. Argument N of a kernel becomes the buffer at binding N of set 0.
void buildGPUToShaderPipeline(OpPassManager &manager);

/// Registers `--gpu-to-shader-pipeline`, the passes in it and the dialects that
/// kernels are written in. They are large, so only `shader-opt` links them.
void registerGPUToShader(DialectRegistry &registry);
} // namespace mlir::shader

#endif // SHADERDIALECT_CONVERSION_GPUTOSHADER_PASSES_H
