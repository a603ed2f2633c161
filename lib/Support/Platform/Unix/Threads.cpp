//===- Threads.cpp - Threads on Linux and macOS ---------------------------===//

#include "../Platform.h"

#include <clocale>
#include <pthread.h>
#include <sys/resource.h>
#ifdef __APPLE__
#include <xlocale.h>
#endif

using namespace mlir::shader;
using Work = llvm::function_ref<void()>;

std::optional<platform::Thread> platform::startThread(Work &work,
                                                      unsigned stackBytes) {
  pthread_attr_t attributes;
  if (pthread_attr_init(&attributes))
    return std::nullopt;
  auto run = [](void *work) -> void * {
    (*static_cast<Work *>(work))();
    return nullptr;
  };
  pthread_t thread;
  bool started = !pthread_attr_setstacksize(&attributes, stackBytes) &&
                 !pthread_create(&thread, &attributes, run, &work);
  pthread_attr_destroy(&attributes);
  return started ? std::optional(thread) : std::nullopt;
}

void platform::joinThread(Thread thread) { pthread_join(thread, nullptr); }

uint64_t platform::getAddressSpace() {
  rlimit space;
  return getrlimit(RLIMIT_AS, &space) ? UINT64_MAX : space.rlim_cur;
}

std::function<void()> platform::useClassicLocale() {
  static const locale_t classic = newlocale(LC_ALL_MASK, "C", nullptr);
  return [previous = uselocale(classic)] { uselocale(previous); };
}
