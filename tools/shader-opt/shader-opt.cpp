//===- shader-opt.cpp - Runs passes on MLIR text --------------------------===//

#include "ShaderDialect/Conversion/GPUToShader/Passes.h"
#include "ShaderDialect/Frontend/MLIRText.h"
#include "ShaderDialect/InitAll.h"
#include "ShaderDialect/Support/Tool.h"
#include "mlir/IR/DialectRegistry.h"
#include "mlir/Tools/mlir-opt/MlirOptMain.h"

using namespace mlir;

int main(int argc, char **argv) {
  shader::startTool(argc, argv);
  DialectRegistry registry;
  shader::registerAllDialects(registry);
  shader::registerAllPasses();
  shader::registerGPUToShader(registry);
  auto [input, output] = registerAndParseCLIOptions(
      argc, argv, "ShaderDialect pass driver\n", registry);
  auto config = MlirOptMainConfig::createFromCLOptions();
  if (config.shouldShowDialects() || config.shouldListPasses())
    return failed(MlirOptMain(argc, argv, input, output, registry));

  return failed(shader::runOnFile(
      input, output, &registry,
      [&](std::unique_ptr<llvm::MemoryBuffer> file, raw_ostream &os) {
        return MlirOptMain(os, std::move(file), registry, config);
      }));
}
