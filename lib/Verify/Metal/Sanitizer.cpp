//===- Sanitizer.cpp - Run MSL under AddressSanitizer ---------------------===//

#include "Sanitizer.h"
#include "ShaderDialect/Verify/Verify.h"
#include "Toolchain.h"
#include "llvm/Config/llvm-config.h"
#include "llvm/Support/FileSystem.h"

#include <dlfcn.h>
#include <fcntl.h>
#include <unistd.h>

using namespace mlir::shader::verify;
using llvm::Error;

/// Set across the restart, to what LD_PRELOAD was before.
constexpr const char *restartMark = "SHADER_VERIFY_PRELOAD";

static bool isStarted = false;

template <typename Function>
static Function *findInRuntime(const char *name) {
  return reinterpret_cast<Function *>(dlsym(RTLD_DEFAULT, name));
}

Error mlir::shader::verify::startSanitizer(const std::string &program,
                                           const char **arguments) {
  const char *before = getenv(restartMark);
  isStarted = findInRuntime<void()>("__asan_init");
  // Clang and shader-cross are better off without it.
  if (before)
    setenv("LD_PRELOAD", before, /*overwrite=*/1);
  if (isStarted)
    return Error::success();
  llvm::Expected<std::string> runtime = metal::findInClang(
      "libclang_rt.asan-" + llvm::StringRef(LLVM_HOST_TRIPLE).split('-').first +
      ".so");
  if (!runtime)
    return runtime.takeError();
  if (!before && llvm::sys::fs::exists(*runtime)) {
    const char *preload = getenv("LD_PRELOAD");
    setenv(restartMark, preload ? preload : "", 1);
    setenv("LD_PRELOAD", runtime->c_str(), 1);
    // Signals are the verifier's to handle, and fibers end without unwinding.
    setenv("ASAN_OPTIONS",
           "detect_leaks=0:detect_odr_violation=0:symbolize=0:handle_segv=0:"
           "handle_sigbus=0:handle_sigfpe=0:use_sigaltstack=0:print_legend=0:"
           "detect_stack_use_after_return=0:malloc_context_size=0",
           1);
    execv(program.c_str(), const_cast<char **>(arguments));
  }
  return makeError("cannot load AddressSanitizer's runtime, which Debian has "
                   "in libclang-rt-22-dev");
}

bool metal::isSanitizing() { return isStarted; }

void metal::catchSanitizerReports(void (*handler)(const char *kind)) {
  if (!isStarted)
    return;
  static void (*onReport)(const char *);
  onReport = handler;
  findInRuntime<void(intptr_t)>("__sanitizer_set_report_fd")(
      open("/dev/null", O_WRONLY));
  findInRuntime<void(void (*)(const char *))>(
      "__asan_set_error_report_callback")([](const char *) {
    onReport(findInRuntime<const char *()>("__asan_get_report_description")());
  });
}

void metal::setPoisoned(llvm::ArrayRef<uint8_t> bytes, bool isPoisoned) {
  if (isStarted)
    findInRuntime<void(const void *, size_t)>(
        isPoisoned
            ? "__asan_poison_memory_region"
            : "__asan_unpoison_memory_region")(bytes.data(), bytes.size());
}
