//===- shader-opt.cpp - Runs passes on MLIR text --------------------------===//

#include "ShaderDialect/Conversion/GPUToShader/Passes.h"
#include "ShaderDialect/InitAll.h"
#include "mlir/IR/DialectRegistry.h"
#include "mlir/Tools/mlir-opt/MlirOptMain.h"

int main(int argc, char **argv) {
  mlir::DialectRegistry registry;
  mlir::shader::registerAllDialects(registry);
  mlir::shader::registerAllPasses();
  mlir::shader::registerGPUToShader(registry);
  return mlir::asMainReturnCode(
      mlir::MlirOptMain(argc, argv, "ShaderDialect pass driver\n", registry));
}
