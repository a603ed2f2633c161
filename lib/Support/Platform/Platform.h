//===- Platform.h - What LLVM's Support library lacks ---------------------===//
//
// Unix/ and Windows/ each define all of this, and `startTool`. No other file of
// the compiler asks which system it is on.
//
//===----------------------------------------------------------------------===//

#ifndef SHADERDIALECT_LIB_SUPPORT_PLATFORM_PLATFORM_H
#define SHADERDIALECT_LIB_SUPPORT_PLATFORM_PLATFORM_H

#include "llvm/ADT/STLFunctionalExtras.h"
#include "llvm/Support/ErrorOr.h"
#include "llvm/Support/Program.h"
#include "llvm/Support/thread.h"

#include <functional>
#include <optional>

namespace mlir::shader::platform {

/// Whether the usual file system takes `A` and `a` for one name.
#if defined(__APPLE__) || defined(_WIN32)
constexpr bool kIgnoresCase = true;
#else
constexpr bool kIgnoresCase = false;
#endif

//===----------------------------------------------------------------------===//
// Threads
//===----------------------------------------------------------------------===//

using Thread = llvm::thread::native_handle_type;

/// `work` must outlive the thread.
std::optional<Thread> startThread(llvm::function_ref<void()> &work,
                                  unsigned stackBytes);
void joinThread(Thread thread);

/// How many bytes of addresses this process may take.
uint64_t getAddressSpace();

/// Gives this thread the "C" locale, and returns what undoes that.
std::function<void()> useClassicLocale();

//===----------------------------------------------------------------------===//
// Children
//===----------------------------------------------------------------------===//

/// One process's end of a stream to another.
struct Channel {
  /// Each returns how many bytes it moved, or 0 if the other end is gone.
  size_t receive(char *data, size_t size) const;
  size_t send(const char *data, size_t size) const;

  llvm::sys::fs::file_t in, out;
};

/// This program, started anew. It prints nothing, even if it crashes. A copy by
/// `fork` could inherit a lock that another thread holds.
struct Child {
  /// `name` is `argv[0]`.
  static llvm::ErrorOr<Child> start(const char *name);

  struct Ending {
    int status = 0;
    /// Empty if the process gave its status itself.
    std::string crash;
  };
  /// Closes the channel, and waits for the process.
  Ending stop() const;

  llvm::sys::process_t process;
  Channel channel;
};

/// The only argument of a child.
constexpr char kChildArgument[] = "--serve-parent-process";

/// Readies this process to be a child.
Channel becomeChild();

struct Usage {
  int64_t milliseconds, peakBytes;
};
/// This process's processor time and resident memory.
Usage getUsage();

/// From now on, calls `check` every 10 ms of work or sooner, from a signal
/// handler or another thread.
void callRegularly(void (*check)());

} // namespace mlir::shader::platform

#endif // SHADERDIALECT_LIB_SUPPORT_PLATFORM_PLATFORM_H
