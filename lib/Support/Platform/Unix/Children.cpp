//===- Children.cpp - Child processes on Linux and macOS ------------------===//

#include "../Platform.h"
#include "llvm/Support/Errno.h"
#include "llvm/Support/Error.h"

#include <atomic>
#include <csignal>
#include <cstring>
#include <fcntl.h>
#include <mutex>
#include <sys/resource.h>
#include <sys/socket.h>
#include <sys/time.h>
#include <sys/wait.h>
#include <unistd.h>

using namespace mlir::shader;
using namespace mlir::shader::platform;
using llvm::sys::RetryAfterSignal;

size_t Channel::receive(char *data, size_t size) const {
  return std::max<ssize_t>(RetryAfterSignal(-1, read, in, data, size), 0);
}

size_t Channel::send(const char *data, size_t size) const {
  return std::max<ssize_t>(
      RetryAfterSignal(-1, ::send, out, data, size, MSG_NOSIGNAL), 0);
}

llvm::ErrorOr<Child> Child::start(llvm::function_ref<void(Channel)> serve) {
  // If another child inherited this one's end, its death would go unseen.
  static std::mutex mutex;
  std::scoped_lock lock(mutex);
  int ends[2];
  if (socketpair(AF_UNIX, SOCK_STREAM, 0, ends))
    return llvm::errnoAsErrorCode();
  // Neither may take the place of a standard stream that is closed.
  for (int &end : ends)
    close(std::exchange(end, fcntl(end, F_DUPFD_CLOEXEC, STDERR_FILENO + 1)));
  pid_t process = fork();
  if (!process) {
    rlimit none = {0, 0};
    setrlimit(RLIMIT_CORE, &none);
    close(STDERR_FILENO);
    close(ends[0]);
    serve({ends[1], ends[1]});
  }
  std::error_code error = llvm::errnoAsErrorCode();
  close(ends[1]);
  if (process > 0)
    return Child{process, {ends[0], ends[0]}};
  close(ends[0]);
  return error;
}

Child::Ending Child::stop() const {
  // Later children have copies of our end, so closing it is not enough.
  shutdown(channel.in, SHUT_RDWR);
  close(channel.in);
  int status = 0;
  RetryAfterSignal(-1, waitpid, process, &status, 0);
  if (WIFSIGNALED(status))
    return {0, strsignal(WTERMSIG(status))};
  return {WEXITSTATUS(status), ""};
}

std::optional<Channel> platform::getChannelToParent() { return std::nullopt; }

Usage platform::getUsage() {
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

void platform::callRegularly(void (*check)()) {
  static std::atomic<void (*)()> callee;
  callee = check;
  sigset_t blocked;
  sigemptyset(&blocked);
  sigprocmask(SIG_SETMASK, &blocked, nullptr);
  std::signal(SIGPROF, [](int) { callee.load()(); });
  constexpr timeval kTick = {0, 10'000};
  itimerval timer = {kTick, kTick};
  setitimer(ITIMER_PROF, &timer, nullptr);
}
