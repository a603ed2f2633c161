//===- LimitedProcess.cpp - Runs code that may not come back --------------===//
//
// The child watches itself from a timer. A limit on its address space would
// count the parent's stacks and a sanitizer's shadow, and macOS has none.
//
//===----------------------------------------------------------------------===//

#include "ShaderDialect/Support/LimitedProcess.h"
#include "ShaderDialect/Support/Threads.h"
#include "llvm/ADT/STLExtras.h"
#include "llvm/Support/Errno.h"

#include <atomic>
#include <csignal>
#include <cstring>
#include <fcntl.h>
#include <mutex>
#include <new>
#include <sys/resource.h>
#include <sys/socket.h>
#include <sys/time.h>
#include <sys/wait.h>
#include <unistd.h>

using namespace mlir::shader;
using llvm::createStringError;
using llvm::sys::RetryAfterSignal;
using Strings = LimitedProcess::Strings;

namespace {
enum ExitStatus { Done, OutOfTime = 100, OutOfMemory, NoMemoryLeft };

struct Usage {
  int64_t milliseconds, peakBytes;
};
} // namespace

static bool sendBytes(int socket, const void *data, size_t size) {
  for (const auto *next = static_cast<const char *>(data); size;) {
    ssize_t count =
        RetryAfterSignal(-1, send, socket, next, size, MSG_NOSIGNAL);
    if (count <= 0)
      return false;
    next += count;
    size -= count;
  }
  return true;
}

static bool receiveBytes(int socket, void *data, size_t size) {
  for (auto *next = static_cast<char *>(data); size;) {
    ssize_t count = RetryAfterSignal(-1, read, socket, next, size);
    if (count <= 0)
      return false;
    next += count;
    size -= count;
  }
  return true;
}

static bool sendStrings(int socket, const Strings &strings) {
  auto sendSize = [&](size_t size) {
    return sendBytes(socket, &size, sizeof size);
  };
  return sendSize(strings.size()) &&
         llvm::all_of(strings, [&](const std::string &text) {
           return sendSize(text.size()) &&
                  sendBytes(socket, text.data(), text.size());
         });
}

static bool receiveStrings(int socket, Strings &strings) {
  auto resize = [&](auto &container) {
    size_t size = 0;
    bool hasSize = receiveBytes(socket, &size, sizeof size);
    container.resize(hasSize ? size : 0);
    return hasSize;
  };
  return resize(strings) && llvm::all_of(strings, [&](std::string &text) {
           return resize(text) &&
                  receiveBytes(socket, text.data(), text.size());
         });
}

static Usage getUsage() {
#ifdef __APPLE__
  constexpr int64_t kBytesPerUnit = 1;
#else
  constexpr int64_t kBytesPerUnit = 1024;
#endif
  rusage usage = {};
  getrusage(RUSAGE_SELF, &usage);
  auto inMilliseconds = [](timeval time) {
    return int64_t(time.tv_sec) * 1000 + time.tv_usec / 1000;
  };
  return {inMilliseconds(usage.ru_utime) + inMilliseconds(usage.ru_stime),
          usage.ru_maxrss * kBytesPerUnit};
}

static std::atomic<int64_t> maxMilliseconds, maxBytes;

static void checkUsage(int) {
  Usage usage = getUsage();
  if (usage.milliseconds > maxMilliseconds)
    _exit(OutOfTime);
  if (usage.peakBytes > maxBytes)
    _exit(OutOfMemory);
}

[[noreturn]] static void serve(int socket, LimitedProcess::Handler handler,
                               LimitedProcess::Limits limits) {
  // The parent reports a crash, in its own words and without a core file.
  rlimit none = {0, 0};
  setrlimit(RLIMIT_CORE, &none);
  close(STDERR_FILENO);
  std::set_new_handler([] { _exit(NoMemoryLeft); });

  auto renewTime = [&] {
    maxMilliseconds = getUsage().milliseconds + int64_t(limits.seconds) * 1000;
  };
  renewTime();
  maxBytes = getUsage().peakBytes + (int64_t(limits.megabytes) << 20);
  sigset_t blocked;
  sigemptyset(&blocked);
  sigprocmask(SIG_SETMASK, &blocked, nullptr);
  std::signal(SIGPROF, checkUsage);
  constexpr timeval kTick = {0, 10'000};
  itimerval timer = {kTick, kTick};
  setitimer(ITIMER_PROF, &timer, nullptr);

  for (Strings request; receiveStrings(socket, request); renewTime())
    if (!sendStrings(socket, handler(request)))
      break;
  _exit(Done);
}

std::error_code LimitedProcess::start() {
  // If another child inherited this one's end, its death would go unseen.
  static std::mutex mutex;
  std::scoped_lock lock(mutex);
  int ends[2];
  if (socketpair(AF_UNIX, SOCK_STREAM, 0, ends))
    return llvm::errnoAsErrorCode();
  // Neither may take the place of a standard stream that is closed.
  for (int &end : ends)
    close(std::exchange(end, fcntl(end, F_DUPFD_CLOEXEC, STDERR_FILENO + 1)));
  // The child has only the thread that forks, and so that thread's stack.
  auto error = std::make_error_code(std::errc::resource_unavailable_try_again);
  (void)runOnLargeStack([&] {
    pid_t child = fork();
    if (!child) {
      close(ends[0]);
      serve(ends[1], handler, limits);
    }
    error = child < 0 ? llvm::errnoAsErrorCode() : std::error_code();
    process = std::max(child, 0);
  });
  close(ends[1]);
  if (error)
    close(ends[0]);
  else
    socket = ends[0];
  return error;
}

int LimitedProcess::stop() {
  int status = 0;
  if (!process)
    return status;
  // Later children have copies of our end, so closing it is not enough.
  shutdown(socket, SHUT_RDWR);
  close(socket);
  RetryAfterSignal(-1, waitpid, std::exchange(process, 0), &status, 0);
  return status;
}

llvm::Expected<Strings> LimitedProcess::call(const Strings &request) {
  if (std::error_code error = process ? std::error_code() : start())
    return createStringError("could not start: " + error.message());
  Strings answer;
  if (sendStrings(socket, request) && receiveStrings(socket, answer))
    return answer;

  int status = stop();
  if (WIFSIGNALED(status))
    return createStringError(llvm::Twine("crashed: ") +
                             strsignal(WTERMSIG(status)));
  switch (WEXITSTATUS(status)) {
  case OutOfTime:
    return createStringError("took more than the limit of " +
                             llvm::Twine(limits.seconds) +
                             " seconds of processor time");
  case OutOfMemory:
    return createStringError("took more than the limit of " +
                             llvm::Twine(limits.megabytes) + " MB of memory");
  case NoMemoryLeft:
    return createStringError("ran out of memory");
  default:
    return createStringError("ended without an answer");
  }
}
