//===- greedy-opt.cpp - Our pattern sets under MLIR's driver --------------===//

#include "ShaderDialect/Conversion/ShaderToMSL/Patterns.h"
#include "ShaderDialect/Conversion/ShaderToSkSL/Passes.h"
#include "ShaderDialect/Dialect/Shader/Transforms/Polyfill.h"
#include "ShaderDialect/Dialect/Shader/Transforms/Robustness.h"
#include "ShaderDialect/InitAll.h"
#include "mlir/Tools/mlir-opt/MlirOptMain.h"
#include "mlir/Transforms/GreedyPatternRewriteDriver.h"

using namespace mlir;
using namespace mlir::shader;

/// Fails if the patterns never come to rest.
template <typename State, typename Populate>
static LogicalResult apply(ModuleOp module, State state, Populate populate) {
  RewritePatternSet patterns(module.getContext());
  populate(patterns, ModuleState<State>(state));
  GreedyRewriteConfig config;
  config.setMaxNumRewrites(100000);
  if constexpr (std::is_base_of_v<RewriterBase::Listener, State>)
    config.setListener(&state);
  return applyPatternsGreedily(module, std::move(patterns), config);
}

static LogicalResult applySet(ModuleOp module, StringRef set) {
  if (set == "polyfill")
    return apply(module, ModuleSymbols(module),
                 [](auto &patterns, auto symbols) {
                   populatePolyfillPatterns(patterns,
                                            {.angles = true,
                                             .scalarGeometry = true,
                                             .integerSign = true,
                                             .carries = true,
                                             .outerProduct = true,
                                             .halfPacking = true,
                                             .inverse = true,
                                             .mod = true,
                                             .fma = true,
                                             .vectorLogic = true,
                                             .extendedProducts = true,
                                             .signedRemainders = true},
                                            symbols);
                   populateMatrixPatterns(patterns);
                 });
  if (set == "wrapping")
    return apply(module, LoopSteps(), populateWrappingPatterns);
  if (set == "guards")
    return apply(module, GuardState(module), [](auto &patterns, auto state) {
      populateArithmeticGuardPatterns(patterns, state);
      populateImageGuardPatterns(patterns, state);
      populateIndexGuardPatterns(patterns, state);
    });
  if (set == "sksl")
    return apply(module, ModuleSymbols(module), [](auto &patterns, auto) {
      sksl::populateIntrinsicPatterns(patterns);
    });
  FailureOr<Program> program = Program::get(module);
  if (failed(program))
    return failure();
  msl::Options options;
  return apply(module, msl::Lowering(*program, options),
               llvm::StringSwitch<decltype(&msl::populateMathPatterns)>(set)
                   .Case("atomics", msl::populateAtomicPatterns)
                   .Case("cube-gradients", msl::populateCubeGradientPatterns)
                   .Case("derivatives", msl::populateDerivativePatterns)
                   .Case("images", msl::populateImagePatterns)
                   .Case("math", msl::populateMathPatterns)
                   .Case("ray-queries", msl::populateRayQueryPatterns)
                   .Case("subgroups", msl::populateSubgroupPatterns)
                   .DefaultUnreachable());
}

namespace {
struct Greedily : PassWrapper<Greedily, OperationPass<ModuleOp>> {
  MLIR_DEFINE_EXPLICIT_INTERNAL_INLINE_TYPE_ID(Greedily)
  Greedily() = default;
  Greedily(const Greedily &other) : PassWrapper(other) {}

  StringRef getArgument() const override { return "greedily"; }
  void getDependentDialects(DialectRegistry &registry) const override {
    registerAllDialects(registry);
  }
  void runOnOperation() override {
    if (failed(applySet(getOperation(), set)))
      signalPassFailure();
  }

  Option<std::string> set{*this, "set"};
};
} // namespace

int main(int argc, char **argv) {
  DialectRegistry registry;
  registerAllDialects(registry);
  registerAllPasses();
  PassRegistration<Greedily>();
  return failed(MlirOptMain(argc, argv, "", registry));
}
