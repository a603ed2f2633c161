//===- Pipeline.cpp - The passes before SPIR-V export, in order -----------===//

#include "ShaderDialect/Conversion/ShaderToSPIRV/Passes.h"
#include "ShaderDialect/Dialect/Shader/Transforms/Passes.h"
#include "ShaderDialect/Dialect/Shader/Transforms/Robustness.h"

using namespace mlir;

void shader::buildShaderToSPIRVPipeline(OpPassManager &passes,
                                        StringRef version,
                                        Robustness robustness) {
  passes.addPass(createSignatureToGlobalsPass());
  buildRobustnessPipeline(passes, robustness);
  // Vulkan leaves the remainder of a negative number undefined.
  if (robustness.arithmetic || robustness.indices)
    passes.addPass(createPolyfillPass({.signedRemainders = true}));
  // This leaves views, which the next pass turns into variables.
  passes.addPass(createLegalizeForSPIRVPass({version.str()}));
  passes.addPass(createSpecializePointersPass());
  passes.addPass(createMarkAliasesPass());
  // Last, since it needs to see which variable each pointer leads into.
  passes.addPass(createDeriveDecorationsPass());
}

namespace {
struct PipelineOptions : PassPipelineOptions<PipelineOptions> {
  Option<std::string> version{
      *this, "version",
      llvm::cl::desc(
          "SPIR-V version, 1.0 to 1.6; by default the lowest that serves")};
  shader::RobustnessOptions robustness{*this};
};
} // namespace

void shader::registerShaderToSPIRV() {
  registerShaderToSPIRVPasses();
  PassPipelineRegistration<PipelineOptions>(
      "shader-to-spirv-pipeline", "Prepare a module for --export-spirv",
      [](OpPassManager &passes, const PipelineOptions &options) {
        buildShaderToSPIRVPipeline(passes, options.version,
                                   options.robustness.get());
      });
}
