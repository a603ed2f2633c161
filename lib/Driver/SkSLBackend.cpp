//===- SkSLBackend.cpp - Lowers and prints SkSL ---------------------------===//

#include "Backend.h"
#include "ShaderDialect/Conversion/ShaderToSkSL/Passes.h"
#include "ShaderDialect/Target/SkSL/Export.h"

using namespace mlir;
using namespace mlir::shader;
using namespace mlir::shader::driver;

namespace {
class SkSLBackend : public Backend {
public:
  LogicalResult translate(ModuleOp module, const Options &options,
                          Result &result) override;

private:
  std::optional<Pipeline> pipeline;
  sksl::Options builtFor;
};
} // namespace

LogicalResult SkSLBackend::translate(ModuleOp module, const Options &options,
                                     Result &result) {
  if (options.allEntryPoints)
    return emitError(module.getLoc(), "SkSL has one entry point, so it cannot "
                                      "take --all-entry-points");
  if (!pipeline || builtFor != options.sksl) {
    builtFor = options.sksl;
    pipeline.emplace(module.getContext());
    sksl::buildPipeline(*pipeline, builtFor);
  }
  llvm::raw_string_ostream os(result.output);
  if (failed(pipeline->run(module)) || failed(sksl::exportSkSL(module, os)))
    return failure();

  if (options.reflect) {
    result.reflection["target"] = "sksl";
    result.reflection["sksl"] = llvm::json::Object{
        {"version", builtFor.version},
        {"uniforms", flutter::reflectUniforms(flutter::listUniforms(module))}};
  }
  return success();
}

std::unique_ptr<Backend> driver::createSkSLBackend(MLIRContext *) {
  return std::make_unique<SkSLBackend>();
}
