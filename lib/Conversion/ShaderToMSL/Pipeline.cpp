//===- Pipeline.cpp - The MSL passes and their order ----------------------===//

#include "Lowering.h"
#include "ShaderDialect/Conversion/ShaderToMSL/Passes.h"
#include "ShaderDialect/Dialect/Shader/Transforms/Passes.h"
#include "ShaderDialect/Dialect/Shader/Transforms/Transforms.h"
#include "ShaderDialect/Dialect/Syntax/Passes.h"
#include "ShaderDialect/Dialect/Syntax/Transforms.h"
#include "mlir/Pass/PassManager.h"

namespace mlir::shader::msl {
#define GEN_PASS_DEF_BINDRESOURCESPASS
#define GEN_PASS_DEF_BUILDENTRYPASS
#define GEN_PASS_DEF_CAPTUREVERTICESPASS
#define GEN_PASS_DEF_CHECKSUPPORTPASS
#define GEN_PASS_DEF_EMULATEIMAGEATOMICSPASS
#define GEN_PASS_DEF_FITATTACHMENTSPASS
#define GEN_PASS_DEF_HARDENPASS
#define GEN_PASS_DEF_LOWERARRAYLENGTHPASS
#define GEN_PASS_DEF_LOWERATOMICSPASS
#define GEN_PASS_DEF_LOWERCONSTANTSPASS
#define GEN_PASS_DEF_LOWERDERIVATIVESPASS
#define GEN_PASS_DEF_LOWERGEOMETRYPASS
#define GEN_PASS_DEF_LOWERIMAGESPASS
#define GEN_PASS_DEF_LOWERINTERFACEPASS
#define GEN_PASS_DEF_LOWERMATHPASS
#define GEN_PASS_DEF_LOWERMESHPASS
#define GEN_PASS_DEF_LOWERMULTIVIEWPASS
#define GEN_PASS_DEF_LOWERRAYQUERIESPASS
#define GEN_PASS_DEF_LOWERRESOURCESPASS
#define GEN_PASS_DEF_LOWERSUBGROUPSPASS
#define GEN_PASS_DEF_LOWERTESSCONTROLPASS
#define GEN_PASS_DEF_LOWERTESSEVALPASS
#define GEN_PASS_DEF_MATCHLAYOUTPASS
#define GEN_PASS_DEF_ORDERMEMORYPASS
#define GEN_PASS_DEF_OVERLAYBLOCKSPASS
#define GEN_PASS_DEF_PADARGUMENTBUFFERSPASS
#define GEN_PASS_DEF_PROJECTCUBEGRADIENTSPASS
#define GEN_PASS_DEF_PULLVERTICESPASS
#define GEN_PASS_DEF_RELAXPRECISIONPASS
#define GEN_PASS_DEF_SELECTINTERPOLANTSPASS
#define GEN_PASS_DEF_SPLITSAMPLERSPASS
#define GEN_PASS_DEF_WRAPINTEGERSPASS
#include "ShaderDialect/Conversion/ShaderToMSL/Passes.h.inc"
} // namespace mlir::shader::msl

using namespace mlir;
using namespace mlir::shader;
using namespace mlir::shader::msl;

namespace {
template <template <typename> class PassBase, void (*Run)(Lowering &)>
struct LoweringPass : PassBase<LoweringPass<PassBase, Run>> {
  void runOnOperation() override {
    FailureOr<Program> program = Program::get(this->getOperation());
    if (failed(program))
      return this->signalPassFailure();
    Options options = Options::get(this->getOperation());
    Lowering lowering(std::move(*program), options);
    Run(lowering);
    if (lowering.hasRefused())
      this->signalPassFailure();
  }
};

#define DEFINE_PASS(name)                                                      \
  template struct LoweringPass<msl::impl::name##PassBase, run##name>
DEFINE_PASS(BindResources);
DEFINE_PASS(BuildEntry);
DEFINE_PASS(CaptureVertices);
DEFINE_PASS(CheckSupport);
DEFINE_PASS(EmulateImageAtomics);
DEFINE_PASS(FitAttachments);
DEFINE_PASS(Harden);
DEFINE_PASS(LowerArrayLength);
DEFINE_PASS(LowerAtomics);
DEFINE_PASS(LowerConstants);
DEFINE_PASS(LowerDerivatives);
DEFINE_PASS(LowerGeometry);
DEFINE_PASS(LowerImages);
DEFINE_PASS(LowerInterface);
DEFINE_PASS(LowerMath);
DEFINE_PASS(LowerMesh);
DEFINE_PASS(LowerMultiview);
DEFINE_PASS(LowerRayQueries);
DEFINE_PASS(LowerResources);
DEFINE_PASS(LowerSubgroups);
DEFINE_PASS(LowerTessControl);
DEFINE_PASS(LowerTessEval);
DEFINE_PASS(MatchLayout);
DEFINE_PASS(OrderMemory);
DEFINE_PASS(OverlayBlocks);
DEFINE_PASS(PadArgumentBuffers);
DEFINE_PASS(ProjectCubeGradients);
DEFINE_PASS(PullVertices);
DEFINE_PASS(RelaxPrecision);
DEFINE_PASS(SelectInterpolants);
DEFINE_PASS(SplitSamplers);
DEFINE_PASS(WrapIntegers);
#undef DEFINE_PASS
} // namespace

namespace {
/// One pass, in the two forms in which it can run.
struct Step {
  std::unique_ptr<Pass> (*createPass)();
  void (*run)(Lowering &);
};
} // namespace

template <void (*Run)(ModuleOp)>
static void onModule(Lowering &lowering) {
  Run(lowering.getModule());
}

template <LogicalResult (*Run)(Program &)>
static void onProgram(Lowering &lowering) {
  lowering.check(Run(lowering));
}

/// All that follows the choice of an entry point.
static constexpr Step kSteps[] = {
    {createPadArgumentBuffersPass, runPadArgumentBuffers},
    {createBindResourcesPass, runBindResources},

    // Fewer variables leave fewer pointers and handles in memory.
    {createPromoteParametersPass, onModule<promoteParameters>},
    {createSinkVariablesPass, onModule<sinkVariables>},
    {createSimplifyPass, onModule<simplifyModule>},
    {createEraseUnusedCallsPass,
     [](Lowering &lowering) { eraseUnusedCalls(lowering); }},
    {createCheckSupportPass, runCheckSupport},
    // These act only if asked, and on the shader as it was written.
    {createRelaxPrecisionPass, runRelaxPrecision},
    {createHardenPass, runHarden},
    {createPullVerticesPass, runPullVertices},

    {createLowerDerivativesPass, runLowerDerivatives},
    // After these, each stage is a kernel, a vertex or a fragment function.
    {createCaptureVerticesPass, runCaptureVertices},
    {createLowerTessControlPass, runLowerTessControl},
    {createLowerTessEvalPass, runLowerTessEval},
    {createLowerGeometryPass, runLowerGeometry},
    {createLowerMeshPass, runLowerMesh},
    {createSelectInterpolantsPass, runSelectInterpolants},
    {createFlattenInterfacePass, onProgram<flattenInterface>},
    {createLowerAggregatesPass, onModule<lowerAggregates>},

    // These read builtins and buffers, so they precede the passes for those.
    {createLowerMultiviewPass, runLowerMultiview},
    {createTrackDemotionPass,
     [](Lowering &lowering) { trackDemotion(lowering); }},
    {[] { return createLowerDiscardPass({/*keepDerivatives=*/true}); },
     [](Lowering &lowering) {
       lowerDiscard(lowering, /*keepDerivatives=*/true);
     }},
    {createLowerArrayLengthPass, runLowerArrayLength},
    {createOverlayBlocksPass, runOverlayBlocks},
    {createLowerConstantsPass, runLowerConstants},
    {createProjectCubeGradientsPass, runProjectCubeGradients},
    {createSplitSamplersPass, runSplitSamplers},
    {createEmulateImageAtomicsPass, runEmulateImageAtomics},
    {createOrderMemoryPass, runOrderMemory},
    {createLowerAtomicsPass, runLowerAtomics},
    {createLowerImagesPass, runLowerImages},
    {createLowerSubgroupsPass, runLowerSubgroups},
    {createLowerRayQueriesPass, runLowerRayQueries},

    {createLowerInterfacePass, runLowerInterface},
    {createFitAttachmentsPass, runFitAttachments},
    {createMatchLayoutPass, runMatchLayout},
    {createLowerMathPass, runLowerMath},
    {createWrapIntegersPass, runWrapIntegers},
    {createLowerResourcesPass, runLowerResources},

    {createHoistGlobalsPass, onProgram<hoistGlobals>},
    {createGlobalsToSignaturePass, onProgram<globalsToSignature>},
    {createBuildEntryPass, runBuildEntry},

    // Nothing may add a statement to an expression once conditionals are one.
    // Temporaries come last but for loops, whose headers depend on them.
    {createSimplifyPass, onModule<simplifyModule>},
    {syntax::createFlattenRegionsPass, onModule<syntax::flattenRegions>},
    {syntax::createRecoverConditionalsPass,
     onModule<syntax::recoverConditionals>},
    {syntax::createMergeComponentStoresPass,
     onModule<syntax::mergeComponentStores>},
    {syntax::createPlaceTemporariesPass, onModule<syntax::placeTemporaries>},
    {syntax::createRecoverLoopsPass, onModule<syntax::recoverLoops>},
};

void msl::buildPipeline(OpPassManager &pm, StringRef entry, StringRef stage) {
  pm.addPass(createSignatureToGlobalsPass());
  pm.addPass(createSelectEntryPointPass({entry.str(), stage.str()}));
  for (const Step &step : kSteps)
    pm.addPass(step.createPass());
}

LogicalResult msl::runPipeline(ModuleOp module, const Options &options,
                               function_ref<void()> afterBinding) {
  if (failed(signatureToGlobals(module)) || failed(selectEntryPoint(module)))
    return failure();
  Lowering lowering(*Program::get(module), options);
  for (const Step &step : kSteps) {
    step.run(lowering);
    if (lowering.hasRefused())
      return failure();
    lowering.endPass();
    if (step.run == runBindResources && afterBinding)
      afterBinding();
  }
  return success();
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
#define MSL_FLAG(field, flag, help)                                            \
  Option<bool> field{*this, getName(flag), llvm::cl::desc(help)};
#define MSL_NUMBER(field, flag, value, help)                                   \
  Option<unsigned> field{*this, getName(flag), llvm::cl::desc(help),           \
                         llvm::cl::init(value)};
#define MSL_SETS(field, flag, help)                                            \
  MSL_NUMBER(field, flag, 0, help " (a mask of sets)")
#include "ShaderDialect/Dialect/MSL/Options.def"
};

struct AttachOptions : PassWrapper<AttachOptions, OperationPass<ModuleOp>> {
  MLIR_DEFINE_EXPLICIT_INTERNAL_INLINE_TYPE_ID(AttachOptions)

  explicit AttachOptions(const PipelineOptions &given) {
#define MSL_FLAG(field, ...) options.field = given.field;
#define MSL_NUMBER MSL_FLAG
#define MSL_SETS MSL_FLAG
#include "ShaderDialect/Dialect/MSL/Options.def"
    for (StringRef text : given.vertexBindings)
      problem += toString(options.vertexLayout.parseBinding(text));
    for (StringRef text : given.vertexAttributes)
      problem += toString(options.vertexLayout.parseAttribute(text));
  }
  void runOnOperation() override {
    if (problem.empty())
      return options.attach(getOperation());
    emitError(getOperation().getLoc(), problem);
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
        pm.addPass(std::make_unique<AttachOptions>(options));
        buildPipeline(pm, options.entry, options.stage);
      });
}
