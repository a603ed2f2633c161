//===- Threads.cpp - Threads that may fail to start -----------------------===//

#include "ShaderDialect/Support/Threads.h"
#include "ShaderDialect/Support/HostSettings.h"
#include "llvm/ADT/SmallVector.h"

#include <mutex>
#include <optional>
#include <pthread.h>
#include <sys/resource.h>

using namespace mlir::shader;
using Work = llvm::function_ref<void()>;

/// Small enough for the C library to keep it for the next thread.
constexpr size_t kLargeStackBytes = 32 << 20;
constexpr size_t kSmallStackBytes = 2 << 20;
/// The C library reserves a heap for each thread, and again for its helper with
/// the large stack.
constexpr size_t kAddressSpacePerThread = 512 << 20;

static std::optional<pthread_t> start(Work &work, size_t stackBytes) {
  pthread_attr_t attributes;
  if (pthread_attr_init(&attributes))
    return std::nullopt;
  auto run = [](void *work) -> void * {
    // A new thread has the process's locale, not that of its parent.
    DefaultSettings settings;
    (*static_cast<Work *>(work))();
    return nullptr;
  };
  pthread_t thread;
  bool started = !pthread_attr_setstacksize(&attributes, stackBytes) &&
                 !pthread_create(&thread, &attributes, run, &work);
  pthread_attr_destroy(&attributes);
  return started ? std::optional(thread) : std::nullopt;
}

llvm::LogicalResult mlir::shader::runOnLargeStack(Work work) {
  std::optional<pthread_t> thread = start(work, kLargeStackBytes);
  return llvm::success(thread && !pthread_join(*thread, nullptr));
}

void mlir::shader::runOnThreads(size_t numThreads, Work work) {
  if (rlimit space; !getrlimit(RLIMIT_AS, &space))
    numThreads =
        std::min<uint64_t>(numThreads, space.rlim_cur / kAddressSpacePerThread);

  // If threads run out, all step back, so that `work` can still start its own.
  std::mutex starting;
  bool haveAllStarted = true;
  auto help = [&] {
    std::unique_lock lock(starting);
    bool isWanted = haveAllStarted;
    lock.unlock();
    if (isWanted)
      work();
  };
  Work helper = help;
  llvm::SmallVector<pthread_t> others;
  std::unique_lock lock(starting);
  while (haveAllStarted && others.size() + 1 < numThreads) {
    if (std::optional<pthread_t> thread = start(helper, kSmallStackBytes))
      others.push_back(*thread);
    else
      haveAllStarted = false;
  }
  lock.unlock();

  if (haveAllStarted)
    work();
  for (pthread_t thread : others)
    pthread_join(thread, nullptr);
  if (!haveAllStarted)
    work();
}
