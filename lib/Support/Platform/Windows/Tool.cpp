//===- Tool.cpp - Starting a program on Windows ---------------------------===//

#include "ShaderDialect/Support/Tool.h"
#include "llvm/Support/Windows/WindowsSupport.h"

void mlir::shader::startTool(int &argc, char **&argv) {
  static llvm::BumpPtrAllocator storage;
  static llvm::SmallVector<const char *> arguments;
  // It also expands wildcards, which the shell leaves to each program.
  if (llvm::sys::windows::GetCommandLineArguments(arguments, storage))
    return;
  argc = int(arguments.size());
  arguments.push_back(nullptr);
  argv = const_cast<char **>(arguments.data());
}
