//===- Passes.h - Lowering to what a version of GLSL has ------------------===//

#ifndef SHADERDIALECT_CONVERSION_SHADERTOGLSL_PASSES_H
#define SHADERDIALECT_CONVERSION_SHADERTOGLSL_PASSES_H

#include "ShaderDialect/Conversion/ShaderToGLSL/Options.h"
#include "ShaderDialect/Dialect/Shader/ShaderOps.h"
#include "ShaderDialect/Dialect/Shader/Transforms/RobustnessOptions.h"
#include "mlir/Pass/Pass.h"
#include "mlir/Pass/PassManager.h"

namespace mlir::shader::glsl {

#define GEN_PASS_DECL
#define GEN_PASS_REGISTRATION
#include "ShaderDialect/Conversion/ShaderToGLSL/Passes.h.inc"

/// Adds the passes from the shader dialect to IR that `exportGLSL` prints.
void buildPipeline(OpPassManager &pm, const Options &options,
                   Robustness robustness);

/// Vulkan lets either tessellation stage state each mode, and OpenGL does not.
/// Gives `entry` those that its partner in `other` states.
LogicalResult learnFromAdjacentStage(EntryPointOp entry, ModuleOp other);

/// Registers `--shader-to-glsl-pipeline`.
void registerPipeline();

} // namespace mlir::shader::glsl

#endif // SHADERDIALECT_CONVERSION_SHADERTOGLSL_PASSES_H
