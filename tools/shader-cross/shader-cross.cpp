//===- shader-cross.cpp - Translates shaders ------------------------------===//

#include "CommandLine.h"
#include "ShaderDialect/Driver/Compiler.h"
#include "llvm/Config/llvm-config.h"

#include <csignal>

#ifdef __GLIBC__
#include <malloc.h>
#include <sys/mman.h>
#include <unistd.h>
#endif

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

/// Taking the heap's pages one fault at a time is a large part of a short run.
static void prepareHeap() {
#if defined(__GLIBC__) && defined(MADV_POPULATE_WRITE)
  constexpr size_t kTypicalHeap = 1 << 20;
  mallopt(M_TOP_PAD, 4 * kTypicalHeap);
  mallopt(M_MMAP_THRESHOLD, 4 * kTypicalHeap);
  void *volatile block = malloc(kTypicalHeap);
  auto *start = static_cast<char *>(block);
  madvise(start - reinterpret_cast<uintptr_t>(start) % getpagesize(),
          kTypicalHeap, MADV_POPULATE_WRITE);
  free(block);
#endif
}

int main(int argc, const char **argv) {
  prepareHeap();
  // A file that grows past its limit is then an error like any other.
  std::signal(SIGXFSZ, SIG_IGN);
  llvm::Expected<bool> succeeded = run({argv + 1, argv + argc});
  if (succeeded)
    return *succeeded ? Success : Failure;
  printMessage(llvm::errs(), {Severity::Error, toString(succeeded.takeError()),
                              "shader-cross"});
  return WrongUsage;
}
