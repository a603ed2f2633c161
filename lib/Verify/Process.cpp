//===- Process.cpp - Files and child processes ----------------------------===//
//
// Thin layers over LLVM's support library and POSIX.
//
//===----------------------------------------------------------------------===//

#include "Process.h"

#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/Errno.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/MemoryBuffer.h"
#include "llvm/Support/raw_ostream.h"

#include <fcntl.h>
#include <spawn.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

extern char **environ; // NOLINT(readability-redundant-declaration)

namespace mlir::shader::verify {
using llvm::Error;
using llvm::Expected;
using llvm::StringRef;
using llvm::Twine;
using llvm::sys::RetryAfterSignal;

Expected<std::string> readFile(const Twine &path) {
  auto buffer = llvm::MemoryBuffer::getFile(path);
  if (!buffer)
    return makeError("cannot read '" + path +
                     "': " + buffer.getError().message());
  return (*buffer)->getBuffer().str();
}

Error writeFile(const Twine &path, StringRef contents) {
  return llvm::writeToOutput(path.str(), [&](llvm::raw_ostream &os) {
    os << contents;
    return Error::success();
  });
}

ScratchFolder::~ScratchFolder() {
  if (!folder.empty())
    (void)llvm::sys::fs::remove_directories(folder);
}

std::string ScratchFolder::getPath(StringRef name) {
  // On failure the path stays unusable, and whoever writes to it says so.
  if (folder.empty())
    (void)llvm::sys::fs::createUniqueDirectory("shader-verify", folder);
  return (folder + "/" + name).str();
}

Expected<ProcessResult> runProcess(llvm::ArrayRef<std::string> command,
                                   [[maybe_unused]] unsigned seconds) {
  std::vector<char *> arguments;
  for (const std::string &argument : command)
    arguments.push_back(const_cast<char *>(argument.c_str()));
  arguments.push_back(nullptr);
  int log[2];
  if (pipe(log))
    return makeError("cannot make a pipe: " + llvm::sys::StrError());
  posix_spawn_file_actions_t actions;
  posix_spawn_file_actions_init(&actions);
  posix_spawn_file_actions_addopen(&actions, 0, "/dev/null", O_RDONLY, 0);
  posix_spawn_file_actions_adddup2(&actions, log[1], 1);
  posix_spawn_file_actions_adddup2(&actions, log[1], 2);
  pid_t child;
  int failure = posix_spawn(&child, arguments[0], &actions, nullptr,
                            arguments.data(), environ);
  posix_spawn_file_actions_destroy(&actions);
  close(log[1]);
#ifdef __linux__
  rlimit limit = {seconds, seconds};
  if (!failure)
    prlimit(child, RLIMIT_CPU, &limit, nullptr);
#endif
  ProcessResult result;
  char chunk[4096];
  for (ssize_t count;
       (count = RetryAfterSignal(-1, read, log[0], &chunk[0], 4096)) > 0;)
    result.log.append(chunk, count);
  close(log[0]);
  if (failure)
    return makeError("cannot start '" + command[0] +
                     "': " + llvm::sys::StrError(failure));
  int status = 0;
  RetryAfterSignal(-1, waitpid, child, &status, 0);
  result.status = WIFEXITED(status) ? WEXITSTATUS(status) : -1;
  return result;
}

StringRef getFirstError(StringRef log) {
  for (StringRef line : llvm::split(log, '\n'))
    if (line.contains("error: "))
      return line;
  return log.split('\n').first;
}

/// Repeats `transfer`, which is `read` or `write`, until all has moved.
template <typename Transfer, typename Byte>
static bool transferAll(Transfer transfer, int file, Byte *data, size_t size) {
  while (size) {
    ssize_t count = RetryAfterSignal(-1, transfer, file, data, size);
    if (count <= 0)
      return false;
    data += count;
    size -= count;
  }
  return true;
}

bool sendBlock(int file, const void *data, size_t size) {
  return transferAll(write, file, reinterpret_cast<const char *>(&size),
                     sizeof size) &&
         transferAll(write, file, static_cast<const char *>(data), size);
}

bool receiveBlock(int file, Bytes &block) {
  constexpr size_t maxSize = 1 << 30;
  size_t size;
  if (!transferAll(read, file, reinterpret_cast<char *>(&size), sizeof size) ||
      size > maxSize)
    return false;
  block.resize(size);
  return transferAll(read, file, block.data(), size);
}

} // namespace mlir::shader::verify
