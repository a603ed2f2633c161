//===- Pipeline.cpp - The passes before SPIR-V export, in order -----------===//

#include "ShaderDialect/Conversion/ShaderToSPIRV/Passes.h"
#include "ShaderDialect/Dialect/Shader/Transforms/Passes.h"
#include "mlir/Pass/PassManager.h"

using namespace mlir;

void shader::buildShaderToSPIRVPipeline(OpPassManager &passes,
                                        StringRef version) {
  passes.addPass(createSignatureToGlobalsPass());
  // This leaves views, which the next pass turns into variables.
  passes.addPass(createLegalizeForSPIRVPass({version.str()}));
  passes.addPass(createSpecializePointersPass());
  // Last, since it needs to see which variable each pointer leads into.
  passes.addPass(createDeriveDecorationsPass());
}

namespace {
struct PipelineOptions : PassPipelineOptions<PipelineOptions> {
  Option<std::string> version{
      *this, "version",
      llvm::cl::desc(
          "SPIR-V version, 1.0 to 1.6; by default the lowest that serves")};
};
} // namespace

void shader::registerShaderToSPIRV() {
  registerShaderToSPIRVPasses();
  PassPipelineRegistration<PipelineOptions>(
      "shader-to-spirv-pipeline", "Prepare a module for --export-spirv",
      [](OpPassManager &passes, const PipelineOptions &options) {
        buildShaderToSPIRVPipeline(passes, options.version);
      });
}
