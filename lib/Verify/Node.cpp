//===- Node.cpp - What runs in Node.js ------------------------------------===//
//
// One process serves all requests, a line of JSON each way.
//
//===----------------------------------------------------------------------===//

#include "Node.h"

#include "llvm/Support/FileSystem.h"
#include "llvm/Support/Path.h"
#include "llvm/Support/Program.h"

#include <csignal>
#include <fcntl.h>
#include <poll.h>
#include <spawn.h>
#include <sys/socket.h>
#include <sys/wait.h>
#include <unistd.h>

extern char **environ; // NOLINT(readability-redundant-declaration)

using namespace mlir::shader::verify;
using llvm::Error;
using llvm::Expected;
using llvm::StringRef;
namespace json = llvm::json;

/// Seconds for Node.js or Chromium to start on a busy machine.
constexpr unsigned startUpTime = 120;

/// The driver of an installation, else that of the source tree.
static std::string findDriver(const Options &options) {
  StringRef tools = llvm::sys::path::parent_path(options.compiler);
  std::string installed =
      (tools + "/../share/ShaderDialect/skia/main.js").str();
  return llvm::sys::fs::exists(installed) ? installed : SHADER_SKIA_DRIVER;
}

namespace {
class Driver {
public:
  Expected<std::string> ask(StringRef request, unsigned seconds,
                            const Options &options);

private:
  Error start(const Options &options);
  Error abandon(const char *reason);

  pid_t process = 0;
  int socket = -1;
};
} // namespace

Error Driver::start(const Options &options) {
  llvm::ErrorOr<std::string> node = llvm::sys::findProgramByName("node");
  int ends[2];
  if (!node)
    return makeError(
        "Skia and WebGL are run by Node.js, and 'node' is not on PATH");
  if (socketpair(AF_UNIX, SOCK_STREAM, 0, ends))
    return makeError("cannot make a pipe to Node.js");
  for (int end : ends)
    fcntl(end, F_SETFD, FD_CLOEXEC);

  posix_spawn_file_actions_t files;
  posix_spawn_file_actions_init(&files);
  posix_spawn_file_actions_adddup2(&files, ends[1], STDIN_FILENO);
  posix_spawn_file_actions_adddup2(&files, ends[1], STDOUT_FILENO);
  posix_spawn_file_actions_addopen(&files, STDERR_FILENO, "/dev/null", O_WRONLY,
                                   0);
  // In a group of its own, so that giving up on it also ends its browser.
  posix_spawnattr_t attributes;
  posix_spawnattr_init(&attributes);
  posix_spawnattr_setflags(&attributes, POSIX_SPAWN_SETPGROUP);
  std::string script = findDriver(options);
  char *arguments[] = {node->data(), script.data(), nullptr};
  int failure = posix_spawn(&process, node->c_str(), &files, &attributes,
                            arguments, environ);
  posix_spawnattr_destroy(&attributes);
  posix_spawn_file_actions_destroy(&files);
  close(ends[1]);
  if (failure) {
    close(ends[0]);
    return makeError("cannot start " + *node);
  }
  socket = ends[0];
  return Error::success();
}

Error Driver::abandon(const char *reason) {
  close(std::exchange(socket, -1));
  killpg(process, SIGKILL);
  waitpid(process, nullptr, 0);
  return makeError(reason);
}

Expected<std::string> Driver::ask(StringRef request, unsigned seconds,
                                  const Options &options) {
  if (socket < 0)
    if (Error error = start(options))
      return error;
  while (!request.empty()) {
    ssize_t sent = send(socket, request.data(), request.size(), MSG_NOSIGNAL);
    if (sent <= 0)
      return abandon("Node.js has ended");
    request = request.drop_front(sent);
  }
  std::string reply;
  while (reply.empty() || reply.back() != '\n') {
    pollfd waiting = {socket, POLLIN, 0};
    if (poll(&waiting, 1, std::min(seconds, 1u << 20) * 1000) <= 0)
      return abandon("Node.js did not finish within the time limit");
    char buffer[1 << 14];
    ssize_t received = read(socket, buffer, sizeof buffer);
    if (received <= 0)
      return abandon("Node.js has ended");
    reply.append(buffer, received);
  }
  return reply;
}

Expected<json::Value> mlir::shader::verify::askNode(StringRef who,
                                                    StringRef request,
                                                    unsigned seconds,
                                                    const Options &options) {
  static Driver driver;
  Expected<std::string> line =
      driver.ask(request.str() + '\n', startUpTime + seconds, options);
  if (!line)
    return line.takeError();
  Expected<json::Value> reply = json::parse(*line);
  if (!reply)
    return reply.takeError();
  std::string refusal, failure;
  json::Path::Root root;
  json::ObjectMapper fields(*reply, root);
  if (!fields || !fields.mapOptional("refusal", refusal) ||
      !fields.mapOptional("failure", failure))
    return root.getError();
  if (!refusal.empty())
    return llvm::make_error<TranslationFault>(
        who + " refuses it: " + StringRef(refusal).trim());
  if (!failure.empty())
    return makeError(who + " could not run: " + failure);
  return reply;
}
