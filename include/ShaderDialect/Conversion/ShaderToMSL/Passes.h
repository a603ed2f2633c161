//===- Passes.h - Lowering to MSL -----------------------------------------===//

#ifndef SHADERDIALECT_CONVERSION_SHADERTOMSL_PASSES_H
#define SHADERDIALECT_CONVERSION_SHADERTOMSL_PASSES_H

#include "mlir/Pass/Pass.h"

namespace mlir::shader::msl {
#define GEN_PASS_DECL
#define GEN_PASS_REGISTRATION
#include "ShaderDialect/Conversion/ShaderToMSL/Passes.h.inc"

/// Adds the passes that take a module with one entry point, as
/// `shader-select-entry-point` leaves it, to what `exportMSL` prints. They read
/// their options from the module; see `Options::attach`.
void buildPipeline(OpPassManager &pm);

/// Registers `--shader-to-msl-pipeline`.
void registerPipeline();

} // namespace mlir::shader::msl

#endif // SHADERDIALECT_CONVERSION_SHADERTOMSL_PASSES_H
