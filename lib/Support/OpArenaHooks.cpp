//===- OpArenaHooks.cpp - Routes ops to the arena -------------------------===//
//
// The linker's `--wrap` sends our own and MLIR's calls here. Those of a program
// that loads the library stay as they are.
//
//===----------------------------------------------------------------------===//

#include "ShaderDialect/Support/OpArena.h"

using mlir::shader::OpArena;

// NOLINTBEGIN(readability-identifier-naming): the linker chooses the names.
extern "C" {
void *__real_malloc(size_t size);
void __real_free(void *pointer);

void *__wrap_malloc(size_t size) {
  void *op = OpArena::allocate(size);
  return op ? op : __real_malloc(size);
}

void __wrap_free(void *pointer) {
  if (!OpArena::holds(pointer))
    __real_free(pointer);
}
}
// NOLINTEND(readability-identifier-naming)
