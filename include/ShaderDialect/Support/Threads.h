//===- Threads.h - Threads that may fail to start -------------------------===//
//
// LLVM's threads end the process if the system has none to give.
//
//===----------------------------------------------------------------------===//

#ifndef SHADERDIALECT_SUPPORT_THREADS_H
#define SHADERDIALECT_SUPPORT_THREADS_H

#include "llvm/ADT/STLFunctionalExtras.h"
#include "llvm/Support/LogicalResult.h"

namespace mlir::shader {

/// Runs `work` on a stack that is enough for any accepted input: that of a new
/// thread, unless the caller has one from here. Fails if none can start.
llvm::LogicalResult runOnLargeStack(llvm::function_ref<void()> work);

/// Runs `work` on `numThreads` such threads at once, and waits for them. If the
/// system's limits leave no room it uses fewer, or else the caller's.
void runOnThreads(size_t numThreads, llvm::function_ref<void()> work);

} // namespace mlir::shader

#endif // SHADERDIALECT_SUPPORT_THREADS_H
