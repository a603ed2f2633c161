//===- OpArena.cpp - Memory for the ops of one translation ----------------===//

#include "ShaderDialect/Support/OpArena.h"
#include <algorithm>
#include <bit>
#include <cassert>
#include <new>

#ifdef __linux__
#include <sys/mman.h>
#endif

using namespace mlir::shader;

constexpr size_t kMinBytes = 128 << 10, kMaxBytes = 128 << 20;
/// A larger arena is not kept for the next translation.
constexpr size_t kMaxKeptBytes = 4 << 20;

/// Walks over a large module would otherwise miss the TLB every few ops.
static void askForHugePages([[maybe_unused]] void *start,
                            [[maybe_unused]] size_t bytes) {
#ifdef MADV_HUGEPAGE
  constexpr size_t kHugePageBytes = 2 << 20;
  if (bytes > kMaxKeptBytes &&
      std::align(kHugePageBytes, kHugePageBytes, start, bytes))
    madvise(start, bytes, MADV_HUGEPAGE);
#endif
}

OpArena::Use::Use(OpArena &arena, size_t bytes) : arena(arena) {
  assert(!state.start && "an arena is in use already");
  bytes = std::clamp(std::bit_ceil(bytes), kMinBytes, kMaxBytes);
  if (arena.capacity < bytes) {
    arena.storage.reset(new (std::nothrow) char[bytes]);
    arena.capacity = arena.storage ? bytes : 0;
    askForHugePages(arena.storage.get(), arena.capacity);
  }
  state = {arena.storage.get(), arena.capacity, 0, false};
}

OpArena::Use::~Use() {
  state = {};
  if (arena.capacity > kMaxKeptBytes)
    arena = {};
}
