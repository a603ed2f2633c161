//===- Children.cpp - Child processes on Linux and macOS ------------------===//

#include "../Platform.h"
#include "llvm/Support/Errno.h"
#include "llvm/Support/Error.h"

#include <atomic>
#include <csignal>
#include <cstring>
#include <fcntl.h>
#include <mutex>
#include <spawn.h>
#include <sys/resource.h>
#include <sys/socket.h>
#include <sys/time.h>
#include <sys/wait.h>
#include <unistd.h>

extern char **environ; // NOLINT(readability-redundant-declaration)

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

/// Starts the program `name`, with `input` as its standard input.
static llvm::ErrorOr<pid_t> startProgram(const char *name, int input) {
  std::string program = llvm::sys::fs::getMainExecutable(
      name, reinterpret_cast<void *>(&startProgram));
  const char *arguments[] = {name, kChildArgument, nullptr};
  posix_spawn_file_actions_t actions;
  posix_spawn_file_actions_init(&actions);
  posix_spawn_file_actions_adddup2(&actions, input, STDIN_FILENO);
  posix_spawn_file_actions_addopen(&actions, STDOUT_FILENO, "/dev/null",
                                   O_WRONLY, 0);
  posix_spawn_file_actions_adddup2(&actions, STDOUT_FILENO, STDERR_FILENO);
  pid_t process;
  int error = posix_spawn(&process, program.c_str(), &actions, nullptr,
                          const_cast<char **>(arguments), environ);
  posix_spawn_file_actions_destroy(&actions);
  if (error)
    return std::error_code(error, std::generic_category());
  return process;
}

llvm::ErrorOr<Child> Child::start(const char *name) {
  // If another child inherited this one's end, its death would go unseen.
  static std::mutex mutex;
  std::scoped_lock lock(mutex);
  int ends[2];
  if (socketpair(AF_UNIX, SOCK_STREAM, 0, ends))
    return llvm::errnoAsErrorCode();
  std::error_code error;
  // Neither may take the place of a standard stream that is closed.
  for (int &end : ends) {
    int moved = fcntl(end, F_DUPFD_CLOEXEC, STDERR_FILENO + 1);
    if (moved < 0)
      error = llvm::errnoAsErrorCode();
    close(std::exchange(end, moved));
  }
  llvm::ErrorOr<pid_t> process = error ? error : startProgram(name, ends[1]);
  close(ends[1]);
  if (process)
    return Child{*process, {ends[0], ends[0]}};
  close(ends[0]);
  return process.getError();
}

Child::Ending Child::stop() const {
  // A process that was forked has a copy of our end, so closing is not enough.
  shutdown(channel.in, SHUT_RDWR);
  close(channel.in);
  int status = 0;
  RetryAfterSignal(-1, waitpid, process, &status, 0);
  if (WIFSIGNALED(status))
    return {0, strsignal(WTERMSIG(status))};
  return {WEXITSTATUS(status), ""};
}

Channel platform::becomeChild() {
  rlimit none = {0, 0};
  setrlimit(RLIMIT_CORE, &none);
  return {STDIN_FILENO, STDIN_FILENO};
}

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
