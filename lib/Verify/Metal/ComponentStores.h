//===- ComponentStores.h - Stores to parts of a vector ----------*- C++ -*-===//
//
// Metal may turn a store to some components into a load and a store of the
// whole vector. Threads here take turns, so no value would be lost; instead,
// the stores that could lose one are found.
//
//===----------------------------------------------------------------------===//

#ifndef SHADERDIALECT_LIB_VERIFY_METAL_COMPONENTSTORES_H
#define SHADERDIALECT_LIB_VERIFY_METAL_COMPONENTSTORES_H

#include "Scheduler.h"

namespace mlir::shader::verify::metal {

class ComponentStores {
public:
  /// Notes that `thread` stores the components in `mask`. Returns whether
  /// another thread stores others, with no barrier in between.
  bool collides(const uint8_t *vector, unsigned mask, const Thread &thread,
                bool isThreadgroupMemory) {
    Store now = {mask, group, thread.index, thread.numBarriers};
    Store last = std::exchange(stores[vector], now);
    if (!last.mask || (last.mask & mask))
      return false;
    if (last.group != group)
      return !isThreadgroupMemory;
    return last.thread != now.thread && last.numBarriers == now.numBarriers;
  }
  void beginGroup() { ++group; }

private:
  struct Store {
    unsigned mask = 0, group = 0, thread = 0, numBarriers = 0;
  };

  /// The last one of each vector.
  llvm::DenseMap<const uint8_t *, Store> stores;
  unsigned group = 0;
};

} // namespace mlir::shader::verify::metal

#endif // SHADERDIALECT_LIB_VERIFY_METAL_COMPONENTSTORES_H
