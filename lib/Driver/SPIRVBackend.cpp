//===- SPIRVBackend.cpp - Lowers and writes SPIR-V ------------------------===//

#include "Backend.h"
#include "ShaderDialect/Conversion/ShaderToSPIRV/Passes.h"
#include "ShaderDialect/Target/SPIRV/Export.h"
#include "Validate.h"

using namespace mlir;
using namespace mlir::shader;
using namespace mlir::shader::driver;

namespace {
class SPIRVBackend : public Backend {
public:
  LogicalResult translate(ModuleOp module, const Options &options,
                          Result &result) override {
    if (!options.spirvVersion.empty())
      module->setAttr(kSPIRVVersion, StringAttr::get(module.getContext(),
                                                     options.spirvVersion));
    if (options.reflect)
      result.reflection["target"] = "spirv";
    auto [known, isNew] =
        pipelines.try_emplace(options.robustness, module.getContext());
    Pipeline &pipeline = known->second;
    if (isNew)
      buildShaderToSPIRVPipeline(pipeline, "", options.robustness);
    llvm::raw_string_ostream os(result.output);
    return success(succeeded(pipeline.run(module)) &&
                   succeeded(exportSPIRV(module, os)) &&
                   succeeded(validateOutput(result.output, module.getLoc())));
  }

private:
  std::map<Robustness, Pipeline> pipelines;
};
} // namespace

std::unique_ptr<Backend> driver::createSPIRVBackend(MLIRContext *) {
  return std::make_unique<SPIRVBackend>();
}
