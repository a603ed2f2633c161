//===- Tool.cpp - Starting a program on Linux and macOS -------------------===//

#include "ShaderDialect/Support/Tool.h"
#include "llvm/Support/Alignment.h"
#include "llvm/Support/BuryPointer.h"

#include <csignal>
#include <cstdlib>
#include <sys/mman.h>
#ifdef __GLIBC__
#include <malloc.h>
#endif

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

void mlir::shader::startTool(int &, char **&) {
  prepareHeap();
  // A file that grows past its limit is then an error like any other.
  std::signal(SIGXFSZ, SIG_IGN);
}
