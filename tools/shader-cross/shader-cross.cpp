//===- shader-cross.cpp - Translates shaders ------------------------------===//

#include "CommandLine.h"
#include "ShaderDialect/Driver/Compiler.h"
#include "ShaderDialect/Frontend/GLSLProcess.h"
#include "ShaderDialect/Support/Tool.h"
#include "llvm/Config/llvm-config.h"

using namespace mlir::shader::driver;

enum ExitStatus { Success, Failure, WrongUsage };

static llvm::Expected<bool> run(llvm::ArrayRef<const char *> arguments) {
  CommandLine line;
  llvm::Error error = line.parse(arguments);
  llvm::errs().enable_colors(
      line.color.value_or(llvm::errs().has_colors() && !getenv("NO_COLOR")));
  if (error)
    return error;
  if (line.showHelp)
    printHelp(llvm::outs());
  else if (line.showVersion)
    llvm::outs() << "shader-cross " << getVersion()
                 << " (MLIR " LLVM_VERSION_STRING ")\n";
  else
    return runJobs(line);
  return true;
}

int main(int argc, char **argv) {
  mlir::shader::startTool(argc, argv);
  mlir::shader::GLSLProcess::serveIfChild(argc, argv);
  llvm::Expected<bool> succeeded = run({argv + 1, argv + argc});
  if (succeeded)
    return *succeeded ? Success : Failure;
  printMessage(llvm::errs(), {Severity::Error, toString(succeeded.takeError()),
                              "shader-cross"});
  return WrongUsage;
}
