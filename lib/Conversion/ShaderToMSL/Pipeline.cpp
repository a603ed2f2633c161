//===- Pipeline.cpp - The MSL passes and their order ----------------------===//

#include "Lowering.h"
#include "ShaderDialect/Conversion/ShaderToMSL/Passes.h"
#include "ShaderDialect/Dialect/Shader/Transforms/Passes.h"
#include "ShaderDialect/Dialect/Shader/Transforms/Robustness.h"
#include "ShaderDialect/Dialect/Shader/Transforms/Utils.h"
#include "ShaderDialect/Dialect/Syntax/Passes.h"
#include "mlir/Pass/PassManager.h"

using namespace mlir;
using namespace mlir::shader;
using namespace mlir::shader::msl;

Workload Workload::of(ModuleOp module, Stage stage, const Options &options) {
  // It may become a compute stage when it loses its signature.
  if (stage == Stage::Kernel)
    return {};
  return {getStageBit(stage), Census::take(module),
          !options.formats.empty() || !options.maskedOutputs.empty() ||
              !options.vertexLayout.empty()};
}

void msl::buildBindingPipeline(OpPassManager &pm, const Settings &settings,
                               StringRef entry, StringRef stage,
                               const Workload &workload) {
  if (workload.census.hasUncommonOps)
    pm.addPass(createSignatureToGlobalsPass());
  pm.addPass(createSelectEntryPointPass({entry.str(), stage.str()}));
  if (settings.padArgumentBuffers)
    pm.addPass(createPadArgumentBuffersPass());
  pm.addPass(createBindResourcesPass());
}

void msl::buildLoweringPipeline(OpPassManager &pm, const Settings &settings,
                                Robustness robustness,
                                const Workload &workload) {
  using enum Stage;
  auto isFor = [&](auto... stages) {
    return (workload.stages & (getStageBit(stages) | ...)) != 0;
  };
  Census census = settings.padArgumentBuffers ? Census() : workload.census;
  // Adds a pass that may make ops which the module did not have.
  auto addSource = [&](std::unique_ptr<Pass> pass) {
    pm.addPass(std::move(pass));
    census = Census();
  };

  // Fewer variables leave fewer pointers and handles in memory.
  if (census.hasCalls)
    pm.addPass(createPromoteParametersPass());
  pm.addPass(createSinkVariablesPass());
  pm.addPass(createSimplifyPass());
  if (census.hasCalls)
    pm.addPass(createEraseUnusedCallsPass());
  if (settings.texture1DAs2D || settings.emulateCubeArray)
    addSource(createReshapeImagesPass(
        {settings.texture1DAs2D, settings.emulateCubeArray}));
  pm.addPass(createCheckSupportPass());
  // These act only if asked, and on the shader as it was written.
  if (settings.relaxNaNChecks)
    addSource(createPolyfillPass({.nanChoices = true, .ignoreNaN = true}));
  if (settings.emulateSubgroups)
    addSource(createEmulateSubgroupsPass());
  if (settings.relaxedAsHalf)
    addSource(createRelaxedToHalfPass());
  buildRobustnessPipeline(pm, robustness);
  if (robustness != Robustness())
    census = Census();
  if (settings.swizzleSamples)
    addSource(createSwizzleSamplesPass());
  if (settings.dispatchBase || settings.baseIndexZero)
    addSource(createOffsetIdsPass());
  if (isFor(Vertex, TessEval, Geometry, Mesh) &&
      (workload.mayFitInterface || settings.disableRasterization ||
       settings.autoDisableRasterization))
    addSource(createMaskOutputsPass());
  if (isFor(Vertex) && workload.mayFitInterface)
    addSource(createPullVerticesPass());

  if (isFor(Compute, Task, Mesh))
    addSource(createLowerDerivativesPass());
  // After these, each stage is a kernel, a vertex or a fragment function.
  if (isFor(Vertex) &&
      (settings.captureOutput || settings.vertexForTessellation))
    addSource(createCaptureVerticesPass());
  if (isFor(TessControl))
    addSource(createLowerTessControlPass());
  if (isFor(TessEval))
    addSource(createLowerTessEvalPass());
  if (isFor(Geometry))
    addSource(createLowerGeometryPass());
  if (isFor(Task, Mesh))
    addSource(createLowerMeshPass());
  // It makes only plain ops, and calls of Metal's library.
  if (isFor(Fragment))
    pm.addPass(createLowerVertexValuesPass());
  if (isFor(Fragment) && census.hasUncommonOps)
    pm.addPass(createSelectInterpolantsPass());
  pm.addPass(createFlattenInterfacePass());
  pm.addPass(createLowerAggregatesPass());

  // These read builtins and buffers, so they precede the passes for those.
  if (isFor(Fragment) && census.hasUncommonOps)
    pm.addPass(createTrackDemotionPass());
  if (census.hasUncommonOps)
    pm.addPass(createLowerDiscardPass({/*keepDerivatives=*/true}));
  if (isFor(Fragment))
    pm.addPass(createAdaptFragmentsPass());
  // Only for these does that read an image, or ask about helpers.
  if (settings.inputIsDepthAttachment || settings.forceSideEffects)
    census = Census();
  // After this, a subpass input may look like any other array of layers.
  if (settings.multiview || settings.arrayedSubpassInput)
    addSource(createLowerMultiviewPass());
  if (isFor(Vertex, Fragment) && workload.mayFitInterface)
    addSource(createMatchFormatsPass());
  if (census.hasUncommonOps)
    pm.addPass(createLowerArrayLengthPass());
  if (isFor(TessControl, Compute, Task, Mesh))
    pm.addPass(createOverlayBlocksPass());
  if (workload.stages & kWorkgroupStages)
    pm.addPass(createFitMatricesPass());
  pm.addPass(createLowerConstantsPass());
  if (isFor(TessControl, Geometry, Compute, Task, Mesh))
    pm.addPass(createLowerWorkgroupMemoryPass());
  if (census.hasHandles) {
    if (settings.projectCubeGradients || settings.ios)
      pm.addPass(createProjectCubeGradientsPass());
    pm.addPass(createSplitSamplersPass({settings.samplerSuffix}));
  }
  if (census.hasUncommonOps) {
    pm.addPass(createEmulateImageAtomicsPass());
    pm.addPass(createOrderMemoryPass());
  }
  if (census.hasHandles)
    pm.addPass(createTypeImagesPass());
  if (census.hasUncommonOps)
    pm.addPass(createLowerAtomicsPass());
  if (census.hasHandles)
    pm.addPass(createLowerImagesPass());
  if (census.hasUncommonOps) {
    pm.addPass(createLowerSubgroupsPass());
    pm.addPass(createLowerMatricesPass());
    pm.addPass(createLowerRayQueriesPass());
  }

  pm.addPass(createLowerInterfacePass());
  if (settings.flipVertY || settings.fixupClipSpace)
    pm.addPass(createAdjustPositionPass(
        {settings.flipVertY, settings.fixupClipSpace}));
  pm.addPass(createFitAttachmentsPass());
  pm.addPass(createMatchLayoutPass());
  bool hasInt64 = !settings.version ||
                  settings.version >= getFirstVersion(Feature::Int64, settings);
  // Metal has `mulhi`, but it crashes some of Apple's compilers.
  pm.addPass(createPolyfillPass({.angles = true,
                                 .scalarGeometry = true,
                                 .integerSign = true,
                                 .carries = true,
                                 .outerProduct = true,
                                 .halfPacking = true,
                                 .inverse = true,
                                 .mod = true,
                                 .extendedProducts = true,
                                 .integerBits = hasInt64 ? 64u : 32u,
                                 .signedRemainders = true}));
  pm.addPass(createLowerMathPass());
  pm.addPass(createWrapIntegersPass());
  if (settings.invariantFloatMath)
    pm.addPass(createPinArithmeticPass());
  pm.addPass(createLowerResourcesPass());
  if (settings.hasNativeArrays())
    pm.addPass(createLowerArrayValuesPass({/*asInC=*/true}));

  pm.addPass(createHoistGlobalsPass());
  pm.addPass(createGlobalsToSignaturePass());
  pm.addPass(createBuildEntryPass());

  // Nothing may add a statement to an expression once conditionals are one.
  // Temporaries come last but for loops, whose headers depend on them.
  pm.addPass(createSimplifyPass());
  pm.addPass(syntax::createFlattenRegionsPass());
  pm.addPass(syntax::createRecoverConditionalsPass());
  pm.addPass(syntax::createMergeComponentStoresPass());
  pm.addPass(syntax::createPlaceTemporariesPass());
  pm.addPass(syntax::createRecoverLoopsPass());
}

namespace {
/// Each option is named like its flag, less any `msl-`.
struct PipelineOptions : PassPipelineOptions<PipelineOptions> {
  static StringRef getName(StringRef flag) {
    flag.consume_front("msl-");
    return flag;
  }

  Option<std::string> entry{*this, "entry",
                            llvm::cl::desc("Name of the entry point")};
  Option<std::string> stage{*this, "stage", llvm::cl::desc("Its stage")};
  ListOption<std::string> vertexBindings{*this, "vertex-binding",
                                         llvm::cl::desc("Each one in braces")};
  ListOption<std::string> vertexAttributes{
      *this, "vertex-attribute", llvm::cl::desc("Each one in braces")};
  RobustnessOptions robustness{*this};
  static constexpr uint32_t kUnstated = Settings::kUnstated;
#define MSL_OPTION(type, field, flag, value, help)                             \
  Option<type> field{*this, getName(flag), llvm::cl::desc(help),               \
                     llvm::cl::init(value)};
#include "ShaderDialect/Dialect/MSL/Options.def"
};

struct AttachOptions : PassWrapper<AttachOptions, OperationPass<ModuleOp>> {
  MLIR_DEFINE_EXPLICIT_INTERNAL_INLINE_TYPE_ID(AttachOptions)

  explicit AttachOptions(const PipelineOptions &given) {
#define MSL_OPTION(type, field, ...) options.field = given.field.getValue();
#include "ShaderDialect/Dialect/MSL/Options.def"
    options.guardsIndices = given.robustness.get().indices;
    problem = toString(options.check());
    for (StringRef text : given.vertexBindings)
      problem += toString(options.vertexLayout.parseBinding(text));
    for (StringRef text : given.vertexAttributes)
      problem += toString(options.vertexLayout.parseAttribute(text));
  }
  void runOnOperation() override {
    // The passes were chosen by the pipeline's own options.
    bool hasOthers = getOperation()->hasAttr(MSLDialect::kOptions);
    if (problem.empty() && !hasOthers)
      return options.attach(getOperation());
    emitError(
        getOperation().getLoc(),
        hasOthers
            ? "the module has msl.options; give them to the pipeline instead"
            : problem);
    signalPassFailure();
  }

  msl::Options options;
  std::string problem;
};
} // namespace

void msl::registerPipeline() {
  PassPipelineRegistration<PipelineOptions>(
      "shader-to-msl-pipeline", "Lower the shader dialect for --export-msl",
      [](OpPassManager &pm, const PipelineOptions &options) {
        auto attach = std::make_unique<AttachOptions>(options);
        Settings settings = attach->options;
        pm.addPass(std::move(attach));
        buildBindingPipeline(pm, settings, options.entry, options.stage);
        buildLoweringPipeline(pm, settings, options.robustness.get());
      });
}
