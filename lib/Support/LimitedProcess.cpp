//===- LimitedProcess.cpp - Runs code that may not come back --------------===//
//
// The child watches itself from a timer. A limit on its address space would
// count its large stack and a sanitizer's shadow, and macOS has none.
//
//===----------------------------------------------------------------------===//

#include "ShaderDialect/Support/LimitedProcess.h"
#include "Platform/Platform.h"
#include "ShaderDialect/Support/Threads.h"
#include "llvm/ADT/STLExtras.h"

#include <atomic>
#include <new>

using namespace mlir::shader;
using llvm::createStringError;
using platform::Channel;
using Strings = LimitedProcess::Strings;

namespace {
enum ExitStatus { Done, OutOfTime = 100, OutOfMemory, NoMemoryLeft, NoThread };
} // namespace

/// Repeats `move`, which sends or receives, until all has moved.
template <typename Byte>
static bool moveAll(Channel channel,
                    size_t (Channel::*move)(Byte *, size_t) const, Byte *data,
                    size_t size) {
  for (size_t count; size; data += count, size -= count)
    if (count = (channel.*move)(data, size); !count)
      return false;
  return true;
}

static bool sendStrings(Channel channel, const Strings &strings) {
  auto sendSize = [&](size_t size) {
    return moveAll(channel, &Channel::send,
                   reinterpret_cast<const char *>(&size), sizeof size);
  };
  return sendSize(strings.size()) &&
         llvm::all_of(strings, [&](const std::string &text) {
           return sendSize(text.size()) &&
                  moveAll(channel, &Channel::send, text.data(), text.size());
         });
}

static bool receiveStrings(Channel channel, Strings &strings) {
  auto resize = [&](auto &container) {
    size_t size = 0;
    bool hasSize = moveAll(channel, &Channel::receive,
                           reinterpret_cast<char *>(&size), sizeof size);
    container.resize(hasSize ? size : 0);
    return hasSize;
  };
  return resize(strings) && llvm::all_of(strings, [&](std::string &text) {
           return resize(text) &&
                  moveAll(channel, &Channel::receive, text.data(), text.size());
         });
}

static std::atomic<int64_t> maxMilliseconds, maxBytes;

static void checkUsage() {
  platform::Usage usage = platform::getUsage();
  if (usage.milliseconds > maxMilliseconds)
    std::_Exit(OutOfTime);
  if (usage.peakBytes > maxBytes)
    std::_Exit(OutOfMemory);
}

[[noreturn]] static void serve(Channel parent, LimitedProcess::Handler handler,
                               LimitedProcess::Limits limits) {
  std::set_new_handler([] { std::_Exit(NoMemoryLeft); });
  auto renewTime = [&] {
    maxMilliseconds =
        platform::getUsage().milliseconds + int64_t(limits.seconds) * 1000;
  };
  renewTime();
  maxBytes = platform::getUsage().peakBytes + (int64_t(limits.megabytes) << 20);
  platform::callRegularly(checkUsage);

  for (Strings request; receiveStrings(parent, request); renewTime())
    if (!sendStrings(parent, handler(request)))
      break;
  std::_Exit(Done);
}

LimitedProcess::LimitedProcess(Handler handler, Limits limits)
    : handler(handler), limits(limits) {}

LimitedProcess::~LimitedProcess() {
  if (child)
    child->stop();
}

/// `argv[0]`, once `main` has shown that it can be a child.
static const char *programName;

void LimitedProcess::serveIfChild(int argc, const char *const *argv) const {
  programName = argv[0];
  if (argc != 2 || argv[1] != llvm::StringRef(platform::kChildArgument))
    return;
  (void)runOnLargeStack(
      [&] { serve(platform::becomeChild(), handler, limits); });
  std::_Exit(NoThread);
}

llvm::Error LimitedProcess::failToStart(std::error_code error) {
  hasFailedToStart = true;
  return createStringError("could not start: " + error.message());
}

llvm::Expected<Strings> LimitedProcess::call(const Strings &request) {
  assert(programName && "main has not called serveIfChild");
  hasFailedToStart = false;
  if (!child) {
    llvm::ErrorOr<platform::Child> started =
        platform::Child::start(programName);
    if (!started)
      return failToStart(started.getError());
    child = std::make_unique<platform::Child>(*started);
  }
  Strings answer;
  if (sendStrings(child->channel, request) &&
      receiveStrings(child->channel, answer))
    return answer;

  auto [status, crash] = std::exchange(child, nullptr)->stop();
  if (!crash.empty())
    return createStringError("crashed: " + crash);
  switch (status) {
  case OutOfTime:
    return createStringError("took more than the limit of " +
                             llvm::Twine(limits.seconds) +
                             " seconds of processor time");
  case OutOfMemory:
    return createStringError("took more than the limit of " +
                             llvm::Twine(limits.megabytes) + " MB of memory");
  case NoMemoryLeft:
    return createStringError("ran out of memory");
  case NoThread:
    return failToStart(
        std::make_error_code(std::errc::resource_unavailable_try_again));
  default:
    return createStringError("ended without an answer");
  }
}
