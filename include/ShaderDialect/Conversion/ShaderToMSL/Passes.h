//===- Passes.h - Lowering to MSL -----------------------------------------===//

#ifndef SHADERDIALECT_CONVERSION_SHADERTOMSL_PASSES_H
#define SHADERDIALECT_CONVERSION_SHADERTOMSL_PASSES_H

#include "ShaderDialect/Dialect/MSL/Options.h"
#include "ShaderDialect/Dialect/Shader/Analysis/Census.h"
#include "ShaderDialect/Dialect/Shader/ShaderEnums.h"
#include "ShaderDialect/Dialect/Shader/Transforms/RobustnessOptions.h"
#include "mlir/IR/BuiltinOps.h"
#include "mlir/Pass/Pass.h"

namespace mlir::shader::msl {
#define GEN_PASS_DECL
#define GEN_PASS_REGISTRATION
#include "ShaderDialect/Conversion/ShaderToMSL/Passes.h.inc"

/// The modules that a pipeline must be able to lower: by default, all. It has
/// no pass that would leave each of them as it is.
struct Workload {
  /// The least that covers `module`, whose entry point is of `stage`.
  static Workload of(ModuleOp module, Stage stage, const Options &options);

  auto operator<=>(const Workload &) const = default;

  StageSet stages = kAllStages;
  Census census;
  /// Whether the options may give formats, masks or a vertex layout.
  bool mayFitInterface = true;
};

/// Adds the passes that choose an entry point, by default the first, and give
/// its resources their indices. MSL's passes read their options from the
/// module; see `Options::attach`.
void buildBindingPipeline(OpPassManager &pm, const Settings &settings,
                          StringRef entry = {}, StringRef stage = {},
                          const Workload &workload = {});

/// Adds the passes that go on from there to what `exportMSL` prints.
void buildLoweringPipeline(OpPassManager &pm, const Settings &settings,
                           Robustness robustness = {},
                           const Workload &workload = {});

/// Marks the specialisation constants that the host sets by macros, since they
/// feed the length of an array. Entry points that are lowered one by one and
/// then share a library need this first, to agree.
void chooseMacros(ModuleOp module);

/// Registers `--shader-to-msl-pipeline`.
void registerPipeline();

} // namespace mlir::shader::msl

#endif // SHADERDIALECT_CONVERSION_SHADERTOMSL_PASSES_H
