//===- shader-cross.cpp - Translates shaders ------------------------------===//

#include "CommandLine.h"
#include "ShaderDialect/Driver/Compiler.h"
#include "llvm/Config/llvm-config.h"
#include "llvm/Support/Alignment.h"
#include "llvm/Support/BuryPointer.h"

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
  constexpr size_t kTypicalHeap = 1 << 20, kHugePage = 2 << 20;
  mallopt(M_TOP_PAD, 2 * kHugePage);
  mallopt(M_MMAP_THRESHOLD, 3 * kHugePage);
  void *block = malloc(2 * kHugePage);
  if (!block)
    return;
  size_t gap = llvm::offsetToAlignedAddr(block, llvm::Align(kHugePage));
  // One huge page if the system has any to give, and small ones otherwise.
  char *start = static_cast<char *>(block) + gap;
  madvise(start, kHugePage, MADV_HUGEPAGE);
  madvise(start, kTypicalHeap, MADV_POPULATE_WRITE);
  // The gap stays allocated, so that the next blocks come from that page.
  llvm::BuryPointer(realloc(block, gap + 1));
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
