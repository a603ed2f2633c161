//===- Threads.cpp - Threads that may fail to start -----------------------===//

#include "ShaderDialect/Support/Threads.h"
#include "Platform/Platform.h"
#include "ShaderDialect/Support/HostSettings.h"
#include "llvm/ADT/SmallVector.h"

using namespace mlir::shader;
using Work = llvm::function_ref<void()>;

/// Small enough for the C library to keep it for the next thread.
constexpr unsigned kLargeStackBytes = 32 << 20;
/// The C library reserves a heap for each thread.
constexpr uint64_t kAddressSpacePerThread = 512 << 20;

static thread_local bool hasLargeStack = false;

/// Returns how many threads started, once they have all ended.
static size_t runOnNewThreads(size_t numThreads, Work work) {
  auto run = [work] {
    // A new thread has the process's locale, not that of its parent.
    DefaultSettings settings;
    hasLargeStack = true;
    work();
  };
  Work body = run;
  llvm::SmallVector<platform::Thread> threads;
  while (threads.size() < numThreads) {
    auto thread = platform::startThread(body, kLargeStackBytes);
    if (!thread)
      break;
    threads.push_back(*thread);
  }
  for (platform::Thread thread : threads)
    platform::joinThread(thread);
  return threads.size();
}

llvm::LogicalResult mlir::shader::runOnLargeStack(Work work) {
  if (!hasLargeStack)
    return llvm::success(runOnNewThreads(1, work));
  work();
  return llvm::success();
}

void mlir::shader::runOnThreads(size_t numThreads, Work work) {
  uint64_t room = platform::getAddressSpace() / kAddressSpacePerThread;
  if (!runOnNewThreads(std::min<uint64_t>(numThreads, room), work))
    work();
}
