//===- Verify.cpp - Compare by running ------------------------------------===//
//
// Verifies one module, and many in worker processes, so that a driver's crash
// costs one report and its start-up is paid once.
//
//===----------------------------------------------------------------------===//

#include "ShaderDialect/Verify/Verify.h"

#include "Comparison.h"
#include "Flutter/Flutter.h"
#include "Process.h"
#include "Robustness.h"
#include "Untyped.h"
#include "Values.h"
#include "Vulkan/Runner.h"
#include "llvm/ADT/STLExtras.h"
#include "llvm/Support/FormatVariadic.h"
#include "llvm/Support/raw_ostream.h"

#include <csignal>
#include <cstring>
#include <map>
#include <poll.h>
#include <sys/socket.h>
#include <sys/wait.h>
#include <unistd.h>

using namespace mlir::shader::verify;
using llvm::ArrayRef;
using llvm::Error;
using llvm::Expected;
using llvm::StringRef;

/// Lavapipe keeps code for every kind of image access that it has met, and
/// builds it anew for every new kind of image, so old workers get slow.
constexpr unsigned jobsPerWorker = 64;

ArrayRef<TargetInfo> mlir::shader::verify::getTargets() {
  static const TargetInfo targets[] = {
      {"msl", ".metal", createMetalTarget},
      {"spirv", ".spv", createSPIRVTarget},
      {"sksl", ".sksl", createSkSLTarget},
#ifdef SHADER_HAS_OPENGL
      {"glsl", ".glsl", createGLSLTarget},
#endif
      {"flutter", ".iplr", nullptr},
  };
  return targets;
}

/// Gives the constant that `assignment`, which is `ID=VALUE`, names its value,
/// and returns the id.
static uint32_t fixSpecConstant(Module &module, StringRef assignment) {
  auto [name, text] = assignment.split('=');
  uint32_t id = ~0u;
  name.getAsInteger(0, id);
  for (Instruction &op : module.instructions) {
    if (module.getDecoration(op.result, spv::DecorationSpecId) != id)
      continue;
    Scalar scalar = module.getScalar(op.type).value_or(Scalar());
    uint64_t bits = text == "true";
    if (double real; scalar.isFloat() && !text.getAsDouble(real))
      bits = scalar.encodeFloat(real);
    else if (!text.ltrim('-').getAsInteger(0, bits) && text.starts_with("-"))
      bits = -bits;
    if (scalar.kind == Scalar::Bool)
      op.opcode = bits ? spv::OpSpecConstantTrue : spv::OpSpecConstantFalse;
    for (uint32_t &word : op.operands)
      word = std::exchange(bits, bits >> 32);
  }
  return id;
}

static Expected<Shader> loadShader(StringRef path, Target &target,
                                   const Options &options) {
  Expected<std::vector<uint32_t>> words = target.loadOriginal(path);
  if (!words)
    return words.takeError();
  Expected<Module> module = Module::parse(*words);
  if (module && (options.hasCompilerFlag("--robust") ||
                 options.hasCompilerFlag("--robust-zero-memory")))
    module = zeroVariables(*module);
  if (module)
    module = giveTypes(std::move(*module), options);
  if (!module)
    return module.takeError();
  std::vector<uint32_t> fixed;
  for (StringRef assignment : options.getCompilerValues("--spec-constant"))
    fixed.push_back(fixSpecConstant(*module, assignment));
  Expected<Interface> interface =
      Interface::reflect(*module, options.entry, options.stage);
  if (!interface)
    return interface.takeError();
  llvm::erase_if(interface->specConstants, [&](const SpecConstant &constant) {
    return llvm::is_contained(fixed, constant.id);
  });
  if (!options.image.empty() && !interface->isFragment())
    return makeError("--image needs a fragment shader");
  if (Error error = target.completeShape(path, *interface))
    return error;
  return Shader{std::move(*module), std::move(*interface)};
}

Report mlir::shader::verify::verifyTarget(StringRef path, Target &target,
                                          const Options &options,
                                          Panels &panels) {
  if (options.checkOnly)
    return checkTranslation(path, target, options);
  if (Error error = target.translate(path))
    return makeReport(std::move(error), "not translated");
  std::optional<Shader> shader;
  Error error = loadShader(path, target, options).moveInto(shader);
  if (!error) {
    Expected<Report> report = options.outOfRange
                                  ? runOutOfRange(*shader, target, options)
                                  : compare(*shader, target, options, panels);
    if (report && !target.getCaveat().empty())
      report->message += "\n  " + target.getCaveat().str();
    if (report)
      return *report;
    error = report.takeError();
  }
  Report report = makeReport(std::move(error), "could not run");
  if (report.verdict == Verdict::Different)
    return report;
  // What cannot run may still be seen not to compile.
  Report checked = report;
  if (Error invalid = target.check())
    checked = makeReport(std::move(invalid), "");
  return checked.verdict == Verdict::Different ? checked : report;
}

Report mlir::shader::verify::verifyModule(StringRef path,
                                          const Options &options) {
  auto create = findTarget(options.target)->create;
  if (!create)
    return flutter::verifyAsset(path, options);
  Panels panels;
  Report report = verifyTarget(path, *create(options), options, panels);
  if (panels.size)
    if (Error error = writePicture(options.image, panels.size, panels.pixels,
                                   panels.pixels.size()))
      return makeReport(std::move(error), "could not run");
  return report;
}

namespace {
/// The fixed part of a report on its way from a worker.
struct Summary {
  Verdict verdict;
  int64_t seed;
  bool isRetiring;
};

struct Worker {
  /// Hands over `job`, to a new process if there is none.
  void send(ArrayRef<Job> jobs);
  void start(ArrayRef<Job> jobs);
  /// Receives the report of `job`, or makes one up if the worker has died.
  Report receive();
  int stop();

  pid_t process = 0;
  int socket = -1;
  std::optional<size_t> job;
  /// The process has died on `job`; this is the second attempt at it.
  bool hasDied = false, isRetrying = false;
};
} // namespace

[[noreturn]] static void serve(int socket, ArrayRef<Job> jobs) {
  Bytes request;
  for (unsigned count = 1; receiveBlock(socket, request) && !request.empty();
       ++count) {
    size_t index;
    std::memcpy(&index, request.data(), sizeof index);
    Report report = verifyModule(jobs[index].path, jobs[index].options);
    bool isOld = count == jobsPerWorker && !jobs[index].options.checkOnly;
    Summary summary = {report.verdict, report.seed ? *report.seed : int64_t(-1),
                       isVulkanLost() || isOld};
    sendBlock(socket, &summary, sizeof summary);
    sendBlock(socket, report.category.data(), report.category.size());
    sendBlock(socket, report.message.data(), report.message.size());
  }
  _exit(0);
}

void Worker::start(ArrayRef<Job> jobs) {
  int ends[2];
  if (socketpair(AF_UNIX, SOCK_STREAM, 0, ends))
    return;
  llvm::outs().flush();
  process = fork();
  close(ends[process != 0]);
  socket = ends[process == 0];
  if (process != 0)
    return;
  if (isRetrying)
    avoidDriverFaults();
  serve(socket, jobs);
}

void Worker::send(ArrayRef<Job> jobs) {
  if (!process)
    start(jobs);
  sendBlock(socket, &*job, sizeof(size_t));
}

int Worker::stop() {
  int status = 0;
  sendBlock(socket, nullptr, 0);
  close(socket);
  if (process > 0)
    waitpid(process, &status, 0);
  process = 0;
  socket = -1;
  return status;
}

Report Worker::receive() {
  Bytes fixed, category, message;
  hasDied = !receiveBlock(socket, fixed) || !receiveBlock(socket, category) ||
            !receiveBlock(socket, message);
  if (hasDied) {
    int status = stop();
    std::string cause = WIFSIGNALED(status) ? strsignal(WTERMSIG(status))
                                            : "it could not start or gave up";
    return {Verdict::Inconclusive, "could not run",
            "the process that runs the original ended: " + cause, std::nullopt};
  }
  Summary summary;
  std::memcpy(&summary, fixed.data(), sizeof summary);
  if (summary.isRetiring || isRetrying)
    stop();
  return {summary.verdict,
          {category.begin(), category.end()},
          {message.begin(), message.end()},
          summary.seed < 0 ? std::nullopt
                           : std::optional<unsigned>(summary.seed)};
}

void mlir::shader::verify::verifyModules(
    ArrayRef<Job> jobs, unsigned numWorkers,
    llvm::function_ref<void(const Job &, const Report &)> onReport) {
  signal(SIGPIPE, SIG_IGN);
  std::vector<Worker> workers(std::min<size_t>(numWorkers, jobs.size()));
  std::map<size_t, Report> waiting;
  for (size_t started = 0, reported = 0; reported < jobs.size();) {
    std::vector<pollfd> sockets;
    for (Worker &worker : workers) {
      if (!worker.job && started < jobs.size()) {
        worker.job = started++;
        worker.isRetrying = false;
        worker.send(jobs);
      }
      if (worker.job && worker.socket < 0)
        waiting[*std::exchange(worker.job, std::nullopt)] = worker.receive();
      sockets.push_back({worker.job ? worker.socket : -1, POLLIN, 0});
    }
    poll(sockets.data(), sockets.size(), /*timeout=*/1000);
    for (auto [worker, socket] : llvm::zip(workers, sockets)) {
      if (!socket.revents)
        continue;
      Report report = worker.receive();
      if (worker.hasDied && !std::exchange(worker.isRetrying, true))
        worker.send(jobs);
      else
        waiting[*std::exchange(worker.job, std::nullopt)] = std::move(report);
    }
    for (; waiting.contains(reported); waiting.erase(reported++))
      onReport(jobs[reported], waiting[reported]);
  }
  for (Worker &worker : workers)
    if (worker.process)
      worker.stop();
}
