//===- Locality.h - For modules that outgrow the cache ----------*- C++ -*-===//
//
// Ops lie in memory in about the order of the program, exactly so in an arena.
// What is here keeps a pass's accesses in that order, and so keeps its time
// linear once a module no longer fits the processor's cache.
//
//===----------------------------------------------------------------------===//

#ifndef SHADERDIALECT_SUPPORT_LOCALITY_H
#define SHADERDIALECT_SUPPORT_LOCALITY_H

#include "mlir/IR/Operation.h"

namespace mlir::shader {

constexpr intptr_t kCacheLineBytes = 64;

/// Hashes neighbouring values to neighbouring buckets.
struct NearbyValueInfo : llvm::DenseMapInfo<Value> {
  static unsigned getHashValue(Value value) {
    return reinterpret_cast<uintptr_t>(value.getImpl()) / kCacheLineBytes;
  }
};

template <typename T, unsigned InlineBuckets = 4>
using ValueMap = llvm::SmallDenseMap<Value, T, InlineBuckets, NearbyValueInfo>;

enum class Direction { Forward = 1, Backward = -1 };

/// Fetches the ops that a walk will probably reach soon after `op`. It would
/// otherwise stall at each link of the list.
inline void prefetchAhead(Operation *op,
                          Direction direction = Direction::Forward) {
  for (intptr_t lines : {32, 33})
    LLVM_PREFETCH(reinterpret_cast<char *>(op) +
                      intptr_t(direction) * lines * kCacheLineBytes,
                  /*rw=*/0, /*locality=*/3);
}

} // namespace mlir::shader

#endif // SHADERDIALECT_SUPPORT_LOCALITY_H
