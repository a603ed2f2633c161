//===- Threads.cpp - Threads on Windows -----------------------------------===//

#include "../Platform.h"

#include <clocale>
#include <process.h>
#include <windows.h>

using namespace mlir::shader;
using Work = llvm::function_ref<void()>;

static unsigned __stdcall run(void *work) {
  (*static_cast<Work *>(work))();
  return 0;
}

std::optional<platform::Thread> platform::startThread(Work &work,
                                                      unsigned stackBytes) {
  // Without the flag, the whole stack would be given memory at once.
  uintptr_t thread = _beginthreadex(nullptr, stackBytes, run, &work,
                                    STACK_SIZE_PARAM_IS_A_RESERVATION, nullptr);
  return thread ? std::optional(reinterpret_cast<Thread>(thread))
                : std::nullopt;
}

void platform::joinThread(Thread thread) {
  WaitForSingleObject(thread, INFINITE);
  CloseHandle(thread);
}

uint64_t platform::getAddressSpace() { return SIZE_MAX; }

std::function<void()> platform::useClassicLocale() {
  int scope = _configthreadlocale(_ENABLE_PER_THREAD_LOCALE);
  // The old msvcrt.dll has only the process's locale, which is not ours to set.
  if (scope == -1)
    return [] {};
  std::wstring previous = _wsetlocale(LC_ALL, nullptr);
  _wsetlocale(LC_ALL, L"C");
  return [=] {
    _wsetlocale(LC_ALL, previous.c_str());
    _configthreadlocale(scope);
  };
}
