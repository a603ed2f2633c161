//===- Pipeline.cpp - From the shader dialect to printable SkSL -----------===//

#include "Lowering.h"
#include "ShaderDialect/Conversion/ShaderToFlutter/Passes.h"
#include "ShaderDialect/Dialect/Shader/Transforms/Passes.h"
#include "ShaderDialect/Dialect/Syntax/Passes.h"

using namespace mlir;
using namespace mlir::shader;

/// Deeper down, the arms of a `?:`, which cannot be split, might not fit.
constexpr unsigned kMaxConditionalNesting = 4;

void sksl::buildPipeline(OpPassManager &manager, const Options &options) {
  auto add = [&](std::unique_ptr<Pass> pass) {
    manager.addPass(std::move(pass));
  };
  add(createSignatureToGlobalsPass());
  add(createSelectEntryPointPass());
  add(createBakeConstantsPass());
  add(createSimplifyPass());
  add(createCheckSupportPass(
      {.version = options.version,
       .inputsAsUniforms = options.inputsAsUniforms,
       .discardAsTransparent = options.discardAsTransparent,
       .ignoreMipLevels = options.ignoreMipLevels,
       .ignoreFloatControls = options.ignoreFloatControls}));

  // Flutter's contract.
  add(createPromoteParametersPass());
  add(createSpecializeFunctionsPass());
  add(createCheckGrowthPass());
  add(createLowerImagesPass());
  add(flutter::createFlattenUniformsPass(
      {options.inputsAsUniforms, options.intsAsFloats}));
  add(createLowerDiscardPass());
  add(createWrapEntryPass());
  add(createLowerExitsPass());

  // Skia's language. Loops come first, while their bounds are still intrinsics.
  add(createSinkVariablesPass());
  if (options.version != 300) {
    add(createCountLoopsPass({options.maxLoopTrips, kMaxTrips}));
    add(createInlineIndicesPass());
  }
  add(createPolyfillPass({.carries = true,
                          .outerProduct = true,
                          .fma = true,
                          .vectorLogic = true}));
  add(createLowerMatricesPass());
  add(createLowerIntrinsicsPass());
  add(createLowerIntegersPass());
  add(createSimplifyPass());
  add(createLowerArrayValuesPass());
  add(createWrapNestedArraysPass());
  // Skia's CPU back end runs many pixels at once. One mask stops those that
  // have left a loop, continued, or are in another case, and a switch lifts
  // that mask for every pixel whose selector matches.
  add(createLowerSwitchesPass({/*nestedAsIfs=*/options.version != 300}));
  // After the last pass that could bring two constants together.
  add(createSimplifyPass());
  add(createSinkVariablesPass());
  add(createLowerLiteralsPass());
  add(createHideConstantsPass());
  if (options.version != 300)
    add(createLowerSubscriptsPass());
  add(createOutlineDeepStatementsPass());
  if (options.reportCosts)
    add(createReportCostsPass());
  add(createNameArgumentsPass());

  // The text's shape. No statement can be added inside a `?:` from here on.
  add(syntax::createRecoverConditionalsPass({kMaxConditionalNesting}));
  add(syntax::createMergeComponentStoresPass());
  add(syntax::createPlaceTemporariesPass());
  add(createNameArgumentsPass());
  add(createNameShufflesPass());
  add(createFitLimitsPass());
  add(syntax::createRecoverLoopsPass());
}

namespace {
struct PipelineOptions : PassPipelineOptions<PipelineOptions> {
  Option<unsigned> version{*this, "version", llvm::cl::desc("100 or 300"),
                           llvm::cl::init(sksl::Options().version)};
  Option<unsigned> maxLoopTrips{
      *this, "max-loop-trips",
      llvm::cl::desc("Where a loop with no provable bound stops"),
      llvm::cl::init(sksl::Options().maxLoopTrips)};
  Option<bool> inputsAsUniforms{
      *this, "inputs-as-uniforms",
      llvm::cl::desc("Turn user inputs into uniforms")};
  Option<bool> intsAsFloats{
      *this, "ints-as-floats",
      llvm::cl::desc("Pass integer uniforms as floats, as an asset does")};
  Option<bool> reportCosts{
      *this, "report-costs",
      llvm::cl::desc("Remark on the slow rewrites that are left")};
  Option<bool> discardAsTransparent{
      *this, "discard-as-transparent",
      llvm::cl::desc("Let a discarded pixel be transparent black")};
  Option<bool> ignoreMipLevels{
      *this, "ignore-mip-levels",
      llvm::cl::desc("Read an image's first level, whichever is asked for")};
  Option<bool> ignoreFloatControls{
      *this, "ignore-float-controls",
      llvm::cl::desc("Accept precise arithmetic and float controls")};
};
} // namespace

void sksl::registerPipeline() {
  PassPipelineRegistration<PipelineOptions>(
      "shader-to-sksl-pipeline",
      "Lower a fragment shader to what --export-sksl prints",
      [](OpPassManager &manager, const PipelineOptions &options) {
        buildPipeline(manager,
                      {.version = options.version,
                       .maxLoopTrips = options.maxLoopTrips,
                       .inputsAsUniforms = options.inputsAsUniforms,
                       .intsAsFloats = options.intsAsFloats,
                       .reportCosts = options.reportCosts,
                       .discardAsTransparent = options.discardAsTransparent,
                       .ignoreMipLevels = options.ignoreMipLevels,
                       .ignoreFloatControls = options.ignoreFloatControls});
      });
}
