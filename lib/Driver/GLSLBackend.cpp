//===- GLSLBackend.cpp - Lowers and prints GLSL ---------------------------===//

#include "Backend.h"
#include "ShaderDialect/Conversion/ShaderToGLSL/Passes.h"
#include "ShaderDialect/Dialect/GLSL/GLSLDialect.h"
#include "ShaderDialect/Target/GLSL/Export.h"

using namespace mlir;
using namespace mlir::shader;
using namespace mlir::shader::driver;

namespace {
class GLSLBackend : public Backend {
public:
  LogicalResult translate(ModuleOp module, const Options &options,
                          Result &result) override;

private:
  std::optional<Pipeline> pipeline;
  std::pair<glsl::Options, Robustness> builtFor;
};
} // namespace

LogicalResult GLSLBackend::translate(ModuleOp module, const Options &options,
                                     Result &result) {
  if (options.allEntryPoints)
    return emitError(
        module.getLoc(),
        "GLSL has one entry point, so it cannot take --all-entry-points");
  glsl::Options wanted = options.glslOutput;
  wanted.version =
      options.glslVersion.value_or(options.glslES == true ? 310 : 450);
  if (glsl::Version version{wanted.version}; options.glslES == !version.isES())
    return emitError(module.getLoc())
           << version.describe() << " cannot be combined with "
           << (version.isES() ? "--no-es" : "--es");
  wanted.flipVertY = options.msl.flipVertY;
  wanted.fixupClipSpace = options.msl.fixupClipSpace;
  // Hosts rename varyings in order to link them.
  wanted.keepVaryingNames |=
      llvm::any_of(options.variableRenames, [&](const VariableRename &rename) {
        Stage stage = (*module.getOps<EntryPointOp>().begin()).getStage();
        return rename.kind == VariableRename::Input
                   ? stage != Stage::Vertex
                   : rename.kind == VariableRename::Output &&
                         stage != Stage::Fragment;
      });
  if (!pipeline || builtFor != std::pair(wanted, options.robustness)) {
    builtFor = {wanted, options.robustness};
    pipeline.emplace(module.getContext());
    glsl::buildPipeline(*pipeline, wanted, options.robustness);
  }
  llvm::json::Object names;
  llvm::raw_string_ostream os(result.output);
  if (failed(pipeline->run(module)) ||
      failed(glsl::exportGLSL(module, os, options.reflect ? &names : nullptr)))
    return failure();
  if (options.reflect) {
    result.reflection["target"] = "glsl";
    result.reflection["glsl"] = std::move(names);
  }
  return success();
}

std::unique_ptr<Backend> driver::createGLSLBackend(MLIRContext *) {
  return std::make_unique<GLSLBackend>();
}
