//===- Passes.h - Lowering to MSL -----------------------------------------===//

#ifndef SHADERDIALECT_CONVERSION_SHADERTOMSL_PASSES_H
#define SHADERDIALECT_CONVERSION_SHADERTOMSL_PASSES_H

#include "mlir/Pass/Pass.h"

namespace mlir::shader::msl {
#define GEN_PASS_DECL
#define GEN_PASS_REGISTRATION
#include "ShaderDialect/Conversion/ShaderToMSL/Passes.h.inc"

/// Adds the passes that take an entry point, by default the first, to what
/// `exportMSL` prints. They read their options from the module; see
/// `Options::attach`.
void buildPipeline(OpPassManager &pm, StringRef entry = {},
                   StringRef stage = {});

/// Registers `--shader-to-msl-pipeline`.
void registerPipeline();

} // namespace mlir::shader::msl

#endif // SHADERDIALECT_CONVERSION_SHADERTOMSL_PASSES_H
