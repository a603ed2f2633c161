//===- Passes.h - Lowering to MSL -----------------------------------------===//

#ifndef SHADERDIALECT_CONVERSION_SHADERTOMSL_PASSES_H
#define SHADERDIALECT_CONVERSION_SHADERTOMSL_PASSES_H

#include "ShaderDialect/Dialect/MSL/Options.h"
#include "mlir/IR/BuiltinOps.h"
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

/// Does to the first entry point what those passes do, and saves the cost of a
/// pass manager. `afterBinding` sees the resources with their indices.
LogicalResult runPipeline(ModuleOp module, const Options &options,
                          function_ref<void()> afterBinding = nullptr);

/// Marks the specialisation constants that the host sets by macros, since they
/// feed the length of an array. Entry points that are lowered one by one and
/// then share a library need this first, to agree.
void chooseMacros(ModuleOp module);

/// Registers `--shader-to-msl-pipeline`.
void registerPipeline();

} // namespace mlir::shader::msl

#endif // SHADERDIALECT_CONVERSION_SHADERTOMSL_PASSES_H
