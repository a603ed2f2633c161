//===- Pipeline.cpp - From the shader dialect to printable GLSL -----------===//

#include "Lowering.h"
#include "ShaderDialect/Dialect/Shader/Transforms/Passes.h"
#include "ShaderDialect/Dialect/Shader/Transforms/Robustness.h"
#include "ShaderDialect/Dialect/Syntax/Passes.h"

using namespace mlir;
using namespace mlir::shader;
using namespace mlir::shader::glsl;

/// The most trips of one loop of ES 100, with small integers and with wide
/// ones.
constexpr unsigned kSmallTrips = 65535, kWideTrips = 99999;

void glsl::buildPipeline(OpPassManager &pm, const Options &options,
                         Robustness robustness) {
  Version version{options.version};
  bool isES100 = version.isES100();
  pm.addPass(createSignatureToGlobalsPass());
  pm.addPass(createSelectEntryPointPass());
  pm.addPass(createPromoteParametersPass());
  pm.addPass(createSinkVariablesPass());
  pm.addPass(createSimplifyPass());
  if (version.isES())
    pm.addPass(createReshapeImagesPass({.rows = true}));
  pm.addPass(createCheckSupportPass(
      {options.version,
       {options.extensions.begin(), options.extensions.end()},
       options.ignoreFloatControls}));
  buildRobustnessPipeline(pm, robustness);
  pm.addPass(createLowerConstantsPass());
  pm.addPass(createSpecializeFunctionsPass());
  pm.addPass(createCheckGrowthPass());
  pm.addPass(createLowerInitializersPass());
  pm.addPass(createTrackDemotionPass());
  pm.addPass(createDeferDemotionPass());

  // Resources.
  pm.addPass(createEnumerateResourcesPass(
      {.readOnly = !version.has(Feature::DynamicResources),
       .storage = version.isES() || !version.has(Feature::DynamicResources)}));
  pm.addPass(createCombineSamplersPass(
      {"SPIRV_Cross_Combined", "SPIRV_Cross_DummySampler"}));
  pm.addPass(createLowerImagesPass());
  pm.addPass(
      createLowerBlocksPass({options.flattenBlocks, options.plainUniforms,
                             options.pushConstantBlock}));
  pm.addPass(
      createBindResourcesPass({{options.indices.begin(), options.indices.end()},
                               options.inheritBindings,
                               options.without420Pack}));

  pm.addPass(createPolyfillPass({.carries = true,
                                 .outerProduct = isES100,
                                 .inverse = isES100,
                                 .fma = !version.has(Feature::Fma),
                                 .signedRemainders = !isES100,
                                 .nanChoices = true,
                                 .floatRem = true,
                                 .aggregateSelect = true}));
  pm.addPass(createLowerAggregatesPass());
  if (isES100) {
    pm.addPass(createLowerMatricesPass());
    pm.addPass(createCopyColorsPass());
  }

  // The interface.
  bool linksByName =
      !version.has(Feature::VaryingLocations) && !options.separable;
  pm.addPass(createSplitLocationsPass(
      {.keepComponents = version.has(Feature::Components),
       .widenVaryings = linksByName && !options.keepVaryingNames,
       .widenColors = isES100,
       .arrayAttributes = !version.isES()}));
  if (options.flipVertY || options.fixupClipSpace)
    pm.addPass(createAdjustPositionPass(
        {.flipY = options.flipVertY,
         .depthFromMinusOne = options.fixupClipSpace}));
  pm.addPass(
      createLowerInterfacePass({options.separable, options.keepVaryingNames}));
  pm.addPass(createFitTessControlPass());

  // Loops come first, while their bounds are still intrinsics.
  if (isES100) {
    pm.addPass(createCountLoopsPass(
        {.tripLimit = options.wideIntegers ? kWideTrips : kSmallTrips}));
    pm.addPass(createInlineIndicesPass());
  }
  pm.addPass(createLowerFunctionsPass());
  pm.addPass(createLowerOperatorsPass({options.wideIntegers}));
  if (options.version <= 300) {
    pm.addPass(createLowerArrayValuesPass({.ifNested = !isES100}));
    pm.addPass(createWrapNestedArraysPass());
  }
  pm.addPass(createSimplifyPass());
  pm.addPass(syntax::createFlattenRegionsPass());
  if (isES100)
    pm.addPass(createLowerSwitchesPass({.allAsIfs = true}));
  pm.addPass(createAvoidRefusalsPass());
  if (isES100)
    pm.addPass(createLowerSubscriptsPass({.exceptVertexUniforms = true}));
  pm.addPass(createCheckLimitsPass());
  pm.addPass(createKeepPrecisionPass());

  // The text's shape. No statement can be added inside a `?:` from here on.
  pm.addPass(syntax::createRecoverConditionalsPass());
  pm.addPass(syntax::createMergeComponentStoresPass());
  pm.addPass(syntax::createPlaceTemporariesPass());
  pm.addPass(syntax::createRecoverLoopsPass());
}

namespace {
/// Each option is named like its flag, less any `glsl-`.
struct PipelineOptions : PassPipelineOptions<PipelineOptions> {
  static StringRef getName(StringRef flag) {
    flag.consume_front("glsl-");
    return flag;
  }

  Option<unsigned> version{*this, "version", llvm::cl::desc("As in #version"),
                           llvm::cl::init(glsl::Options().version)};
  Option<bool> flipVertY{*this, "flip-vert-y",
                         llvm::cl::desc("Negate the position's y")};
  Option<bool> fixupClipSpace{*this, "fixup-clipspace",
                              llvm::cl::desc("Map z from 0..w to -w..w")};
  ListOption<std::string> extensions{*this, "extension",
                                     llvm::cl::desc("Extensions to require")};
  ListOption<uint32_t> indices{
      *this, "bind",
      llvm::cl::desc("Triples of a set, a binding and an index")};
  RobustnessOptions robustness{*this};
#define GLSL_FLAG(field, flag, help)                                           \
  Option<bool> field{*this, getName(flag), llvm::cl::desc(help)};
#include "ShaderDialect/Conversion/ShaderToGLSL/Options.def"
};
} // namespace

void glsl::registerPipeline() {
  PassPipelineRegistration<PipelineOptions>(
      "shader-to-glsl-pipeline", "Lower the shader dialect for --export-glsl",
      [](OpPassManager &pm, const PipelineOptions &given) {
        Options options;
        options.version = given.version;
        options.flipVertY = given.flipVertY;
        options.fixupClipSpace = given.fixupClipSpace;
        options.extensions.assign(given.extensions.begin(),
                                  given.extensions.end());
        options.indices.assign(given.indices.begin(), given.indices.end());
#define GLSL_FLAG(field, ...) options.field = given.field;
#include "ShaderDialect/Conversion/ShaderToGLSL/Options.def"
        buildPipeline(pm, options, given.robustness.get());
      });
}
