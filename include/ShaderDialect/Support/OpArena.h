//===- OpArena.h - Memory for the ops of one translation ------------------===//
//
// MLIR takes each op from `malloc`, which costs a tenth of a translation and
// scatters the ops that a walk visits in a row. A binary that is linked with
// OpArenaHooks.cpp takes those of `createOp` from an arena. In any other, an
// arena has no effect.
//
//===----------------------------------------------------------------------===//

#ifndef SHADERDIALECT_SUPPORT_OPARENA_H
#define SHADERDIALECT_SUPPORT_OPARENA_H

#include <cstddef>
#include <cstdint>
#include <memory>

namespace mlir::shader {

class OpArena {
public:
  /// Puts an arena of about `bytes` in use on this thread. Ops that are created
  /// meanwhile must be erased meanwhile, on this thread.
  class Use {
  public:
    Use(OpArena &arena, size_t bytes);
    Use(const Use &) = delete;
    ~Use();

  private:
    OpArena &arena;
  };

  /// Says whether the next allocation of this thread is that of an op.
  static void expectOp(bool expects) { state.expectsOp = expects; }

  /// Memory for the op that is expected, or null.
  static void *allocate(size_t size) {
    size = (size + kAlignment - 1) & -kAlignment;
    if (!state.expectsOp || size > state.capacity - state.used)
      return nullptr;
    state.expectsOp = false;
    state.used += size;
    return state.start + state.used - size;
  }

  static bool holds(const void *pointer) {
    return reinterpret_cast<uintptr_t>(pointer) -
               reinterpret_cast<uintptr_t>(state.start) <
           state.capacity;
  }

private:
  static constexpr size_t kAlignment = alignof(std::max_align_t);

  struct State {
    char *start;
    size_t capacity, used;
    bool expectsOp;
  };
  static inline thread_local constinit State state = {};

  std::unique_ptr<char[]> storage;
  size_t capacity = 0;
};

} // namespace mlir::shader

#endif // SHADERDIALECT_SUPPORT_OPARENA_H
