//===- Pipeline.cpp - Runs the same passes on many modules ----------------===//

#include "Backend.h"

using namespace mlir;
using namespace mlir::shader::driver;

namespace {
/// A pass manager gathers the dialects of its passes on each run, which costs
/// as much as several passes do. It does not for those of a dynamic pipeline.
struct RunPipeline : PassWrapper<RunPipeline, OperationPass<ModuleOp>> {
  MLIR_DEFINE_EXPLICIT_INTERNAL_INLINE_TYPE_ID(RunPipeline)

  explicit RunPipeline(OpPassManager &passes) : passes(passes) {}

  void runOnOperation() override {
    if (failed(runPipeline(passes, getOperation())))
      signalPassFailure();
  }

  OpPassManager &passes;
};
} // namespace

Pipeline::Pipeline(MLIRContext *context)
    : OpPassManager(ModuleOp::getOperationName()),
      runner(context, ModuleOp::getOperationName()) {
  runner.enableVerifier(false);
  runner.addPass(std::make_unique<RunPipeline>(*this));
}

LogicalResult Pipeline::run(ModuleOp module) {
  if (!std::exchange(hasLoadedDialects, true)) {
    DialectRegistry registry;
    getDependentDialects(registry);
    module.getContext()->appendDialectRegistry(registry);
    for (StringRef name : registry.getDialectNames())
      module.getContext()->getOrLoadDialect(name);
  }
  return runner.run(module);
}
