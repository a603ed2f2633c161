//===- MSLBackend.cpp - Lowers and prints Metal Shading Language ----------===//

#include "Backend.h"
#include "ShaderDialect/Conversion/ShaderToMSL/Passes.h"
#include "ShaderDialect/Dialect/MSL/MSLOps.h"
#include "ShaderDialect/Target/MSL/Export.h"
#include "mlir/Pass/PassManager.h"

using namespace mlir;
using namespace mlir::shader;
using namespace mlir::shader::driver;

namespace {
class MSLBackend : public Backend {
public:
  explicit MSLBackend(MLIRContext *context)
      : pipeline(context, ModuleOp::getOperationName()) {
    context->loadDialect<msl::MSLDialect>();
    pipeline.enableVerifier(false);
    msl::buildPipeline(pipeline);
  }

  LogicalResult translate(ModuleOp module, const Options &options,
                          Result &result) override {
    options.msl.attach(module);
    llvm::raw_string_ostream os(result.output);
    return success(succeeded(pipeline.run(module)) &&
                   succeeded(msl::exportMSL(module, os)));
  }

private:
  PassManager pipeline;
};
} // namespace

std::unique_ptr<Backend> driver::createMSLBackend(MLIRContext *context) {
  return std::make_unique<MSLBackend>(context);
}
