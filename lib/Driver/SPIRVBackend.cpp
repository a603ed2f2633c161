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
  explicit SPIRVBackend(MLIRContext *context) : pipeline(context) {
    buildShaderToSPIRVPipeline(pipeline);
  }

  LogicalResult translate(ModuleOp module, const Options &options,
                          Result &result) override {
    if (!options.spirvVersion.empty())
      module->setAttr(kSPIRVVersion, StringAttr::get(module.getContext(),
                                                     options.spirvVersion));
    if (options.reflect)
      result.reflection["target"] = "spirv";
    llvm::raw_string_ostream os(result.output);
    return success(succeeded(pipeline.run(module)) &&
                   succeeded(exportSPIRV(module, os)) &&
                   succeeded(validateOutput(result.output, module.getLoc())));
  }

private:
  Pipeline pipeline;
};
} // namespace

std::unique_ptr<Backend> driver::createSPIRVBackend(MLIRContext *context) {
  return std::make_unique<SPIRVBackend>(context);
}
