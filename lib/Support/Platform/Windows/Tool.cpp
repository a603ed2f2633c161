//===- Tool.cpp - Starting a program on Windows ---------------------------===//

#include "ShaderDialect/Support/Tool.h"
#include "llvm/Support/InitLLVM.h"

void mlir::shader::startTool(int &argc, char **&argv) {
  // It also expands wildcards, which the shell leaves to each program.
  static llvm::InitLLVM arguments(argc, argv);
}
