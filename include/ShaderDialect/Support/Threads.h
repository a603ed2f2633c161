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

/// Runs `work` on a thread whose stack is enough for any accepted input, and
/// waits for it. Fails if the thread cannot start.
llvm::LogicalResult runOnLargeStack(llvm::function_ref<void()> work);

/// Runs `work` on `numThreads` threads at once, the caller's among them, and
/// waits for them. It uses fewer if the system's limits leave no room.
void runOnThreads(size_t numThreads, llvm::function_ref<void()> work);

} // namespace mlir::shader

#endif // SHADERDIALECT_SUPPORT_THREADS_H
