//===- Passes.h - Lowering to what Skia accepts ---------------------------===//

#ifndef SHADERDIALECT_CONVERSION_SHADERTOSKSL_PASSES_H
#define SHADERDIALECT_CONVERSION_SHADERTOSKSL_PASSES_H

#include "ShaderDialect/Conversion/ShaderToSkSL/Options.h"
#include "mlir/IR/PatternMatch.h"
#include "mlir/Pass/Pass.h"
#include "mlir/Pass/PassManager.h"

namespace mlir::shader::sksl {

#define GEN_PASS_DECL
#define GEN_PASS_REGISTRATION
#include "ShaderDialect/Conversion/ShaderToSkSL/Passes.h.inc"

/// Adds the passes from the shader dialect, with one entry point, to IR that
/// `exportSkSL` prints.
void buildPipeline(OpPassManager &manager, const Options &options);

/// The patterns of `--sksl-lower-intrinsics`.
void populateIntrinsicPatterns(RewritePatternSet &patterns);

/// Registers `--shader-to-sksl-pipeline`.
void registerPipeline();

} // namespace mlir::shader::sksl

#endif // SHADERDIALECT_CONVERSION_SHADERTOSKSL_PASSES_H
