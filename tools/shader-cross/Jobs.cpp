//===- Jobs.cpp - Translates one file, or a batch -------------------------===//

#include "CommandLine.h"
#include "ShaderDialect/Driver/Compiler.h"
#include "ShaderDialect/Frontend/GLSLProcess.h"
#include "ShaderDialect/Limits.h"
#include "ShaderDialect/Support/OutputFiles.h"
#include "ShaderDialect/Support/Threads.h"
#include "llvm/ADT/ScopeExit.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/ADT/StringMap.h"
#include "llvm/Support/BuryPointer.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/FormatVariadic.h"
#include "llvm/Support/Path.h"
#include "llvm/Support/Process.h"
#include "llvm/Support/Threading.h"

#include <mutex>

using namespace mlir;
using namespace mlir::shader;
using namespace mlir::shader::driver;
using llvm::createStringError;
using llvm::Error;
namespace fs = llvm::sys::fs;
namespace path = llvm::sys::path;

namespace {
struct Job {
  std::string input;
  std::string output;
  std::string reflection;

  /// Of an input that can be read only once, and has been.
  std::optional<SmallString<0>> bytes = {};
  bool isDone = false;
  bool succeeded = false;
  bool includesDepfile = false;
  std::vector<Message> messages = {};
  std::string dependencyRule = {};
};

/// Runs jobs on any number of threads, and reports on them in their order.
class Batch {
public:
  Batch(const CommandLine &line, std::vector<Job> jobs)
      : line(line), jobs(std::move(jobs)) {}
  bool run();

private:
  void noteIncludes(Job &job);
  Error checkIsNoInclude(StringRef output) const;
  Job *takeJob();
  void work(bool hasRivals);
  Error translate(Compiler &compiler, Job &job) const;
  void report(Job &job);
  bool writeDepfile() const;

  const CommandLine &line;
  std::vector<Job> jobs;
  /// For each file that a batch includes, the first input that does.
  llvm::StringMap<StringRef> includers;
  bool showsProgress = false;

  std::mutex mutex;
  /// Jobs that a worker gave back.
  SmallVector<Job *> postponed;
  size_t numStarted = 0, numDone = 0, numReported = 0, numFailed = 0;
};
} // namespace

constexpr StringRef kClearLine = "\r\x1b[K";

static StringRef getExtension(const Options &options) {
  constexpr StringLiteral kOfTargets[] = {".json", ".metal", ".sksl", ".spv",
                                          ".glsl"};
  constexpr StringLiteral kOfRenderers[] = {".sksl", ".metal", ".glsl", ".glsl",
                                            ".spv"};
  if (options.target != Target::Flutter)
    return kOfTargets[unsigned(options.target)];
  if (options.flutter.iplr && !options.flutter.json)
    return ".iplr";
  return kOfRenderers[unsigned(*options.flutter.renderers.begin())];
}

static Job planJob(const CommandLine &line, StringRef input) {
  SmallString<128> output(line.output.empty() ? "-" : line.output);
  if (!line.outputDir.empty()) {
    output = line.outputDir;
    path::append(output, path::filename(input) + getExtension(line.options));
  }
  return {input.str(), std::string(output),
          line.reflectBeside ? (output + ".json").str() : line.reflectOutput};
}

/// Refuses to write a file twice, or to write one that is read.
static Error checkOverlap(const CommandLine &line, ArrayRef<Job> jobs) {
  llvm::StringMap<std::string> uses;
  for (StringRef input :
       llvm::concat<const std::string>(line.inputs, line.settingsFiles))
    uses.try_emplace(identifyInput(input), ("the input '" + input + "'").str());
  auto claim = [&](StringRef file, const Twine &use) -> Error {
    std::string key = file.empty() ? "" : identifyOutput(file);
    if (key.empty())
      return Error::success();
    auto [earlier, isNew] = uses.try_emplace(key, use.str());
    if (isNew)
      return Error::success();
    return createStringError("'" + file + "' would be both " + earlier->second +
                             " and " + use);
  };
  for (const Job &job : jobs) {
    if (Error error = claim(job.output, "the output of '" + job.input + "'"))
      return error;
    if (Error error =
            claim(job.reflection, "the reflection of '" + job.input + "'"))
      return error;
  }
  if (Error error = claim(line.spirvOutput, "the SPIR-V"))
    return error;
  return claim(line.depfile, "the depfile");
}

/// Stops just past the limit, which the compiler then reports.
static Error readAll(fs::file_t file, SmallVectorImpl<char> &bytes) {
  while (bytes.size() <= shader::limits::kFileBytes) {
    size_t size = bytes.size();
    bytes.resize_for_overwrite(size + (64 << 10));
    llvm::Expected<size_t> count =
        fs::readNativeFile(file, MutableArrayRef(bytes).drop_front(size));
    if (!count)
      return count.takeError();
    bytes.truncate(size + *count);
    if (!*count)
      break;
  }
  return Error::success();
}

static Error readInput(StringRef input, SmallVectorImpl<char> &bytes) {
  llvm::Expected<fs::file_t> file =
      input == "-" ? fs::getStdinHandle() : fs::openNativeFileForRead(input);
  if (!file)
    return file.takeError();
  llvm::scope_exit close([&] { fs::closeFile(*file); });
  return readAll(*file, bytes);
}

/// An input that cannot be read is reported when its turn comes.
void Batch::noteIncludes(Job &job) {
  std::optional<fs::file_t> file =
      expectedToOptional(fs::openNativeFileForRead(job.input));
  if (!file)
    return;
  llvm::scope_exit close([&] { fs::closeFile(*file); });
  fs::file_status status;
  if (fs::status(*file, status))
    return;
  SmallString<0> bytes;
  bool canReadAgain = fs::is_regular_file(status);
  if (canReadAgain) {
    // A binary module has a zero in its header, and includes nothing.
    bytes.resize(8);
    bytes.truncate(
        expectedToOptional(fs::readNativeFile(*file, bytes)).value_or(0));
    if (bytes.str().contains('\0'))
      return;
  }
  if (errorToBool(readAll(*file, bytes)))
    return;
  for (StringRef included : findIncludes(bytes, job.input, line.options))
    includers.try_emplace(identifyInput(included), job.input);
  if (!canReadAgain)
    job.bytes = std::move(bytes);
}

Error Batch::checkIsNoInclude(StringRef output) const {
  auto includer = includers.empty() ? includers.end()
                                    : includers.find(identifyOutput(output));
  if (includer == includers.end())
    return Error::success();
  return createStringError("the output '" + output + "' is a file that '" +
                           includer->second + "' includes");
}

static std::string printJSON(llvm::json::Object object) {
  return llvm::formatv("{0:2}\n", llvm::json::Value(std::move(object)));
}

Error Batch::translate(Compiler &compiler, Job &job) const {
  SmallString<0> bytes;
  if (job.bytes)
    bytes = *job.bytes;
  else if (Error error = readInput(job.input, bytes))
    return createStringError("cannot read it: " + toString(std::move(error)));
  Result result = compiler.compile(
      bytes, job.input == "-" ? "<stdin>" : job.input, line.options);
  job.messages = std::move(result.messages);
  if (!line.depfile.empty() &&
      llvm::any_of(result.includedFiles, [&](StringRef included) {
        return fs::equivalent(included, line.depfile);
      })) {
    job.includesDepfile = true;
    return createStringError("the output '" + line.depfile +
                             "' is a file that it includes");
  }
  if (!result.succeeded)
    return Error::success();

  SmallVector<OutputFile, 3> files;
  files.push_back({job.output, line.reflectOnly
                                   ? printJSON(std::move(result.reflection))
                                   : std::move(result.output)});
  if (!job.reflection.empty())
    files.push_back({job.reflection, printJSON(std::move(result.reflection))});
  if (!line.spirvOutput.empty()) {
    if (result.inputSPIRV.empty())
      return createStringError("--spirv=FILE needs GLSL or SPIR-V as input");
    auto *words = reinterpret_cast<const char *>(result.inputSPIRV.data());
    files.push_back({line.spirvOutput, {words, result.inputSPIRV.size() * 4}});
  }
  if (!line.depfile.empty()) {
    std::vector<std::string> sources;
    if (job.input != "-")
      sources.push_back(job.input);
    llvm::append_range(sources, result.includedFiles);
    llvm::append_range(sources, line.settingsFiles);
    if (Error error = makeDependencyRule(job.output, sources)
                          .moveInto(job.dependencyRule))
      return error;
    if (jobs.size() == 1)
      files.push_back({line.depfile, std::exchange(job.dependencyRule, {})});
  }
  for (StringRef included : result.includedFiles)
    for (const OutputFile &file : files)
      if (fs::equivalent(included, file.path))
        return createStringError("the output '" + file.path +
                                 "' is a file that it includes");
  for (const OutputFile &file : files)
    if (Error error = checkIsNoInclude(file.path))
      return error;
  if (!line.outputDir.empty())
    llvm::erase_if(files, isUpToDate);
  if (Error error = writeFiles(files))
    return error;
  job.succeeded = true;
  return Error::success();
}

void Batch::report(Job &job) {
  std::scoped_lock lock(mutex);
  job.isDone = true;
  numFailed += !job.succeeded;
  for (; numReported < jobs.size() && jobs[numReported].isDone; ++numReported) {
    for (const Message &message : std::exchange(jobs[numReported].messages, {}))
      printMessage(llvm::errs() << (showsProgress ? kClearLine : StringRef()),
                   message);
  }
  if (++numDone % (jobs.size() / 256 + 1) == 0 && showsProgress)
    llvm::errs() << kClearLine << '[' << numDone << '/' << jobs.size() << "] "
                 << numFailed << " failed";
  llvm::errs().flush();
}

Job *Batch::takeJob() {
  std::scoped_lock lock(mutex);
  if (!postponed.empty())
    return postponed.pop_back_val();
  return numStarted < jobs.size() ? &jobs[numStarted++] : nullptr;
}

void Batch::work(bool hasRivals) {
  GLSLProcess glslProcess;
  auto compiler = std::make_unique<Compiler>(&glslProcess);
  while (Job *job = takeJob()) {
    if (Error error = translate(*compiler, *job))
      job->messages.push_back(
          {Severity::Error, toString(std::move(error)), job->input});
    // The other workers may have taken all the processes that there are.
    if (hasRivals && !job->succeeded && glslProcess.couldNotStart()) {
      job->messages.clear();
      std::scoped_lock lock(mutex);
      postponed.push_back(job);
      break;
    }
    report(*job);
  }
  // The process is about to end, which frees it faster.
  llvm::BuryPointer(std::move(compiler));
}

bool Batch::writeDepfile() const {
  if (llvm::any_of(jobs, [](const Job &job) { return job.includesDepfile; }))
    return false;
  OutputFile file{line.depfile, ""};
  for (const Job &job : jobs)
    if (job.succeeded)
      file.contents += job.dependencyRule;
  if (file.contents.empty())
    return true;
  Error error = checkIsNoInclude(file.path);
  if (!error && !isUpToDate(file))
    error = writeFiles(file);
  if (!error)
    return true;
  printMessage(llvm::errs(),
               {Severity::Error, toString(std::move(error)), "shader-cross"});
  return false;
}

bool Batch::run() {
  if (jobs.size() == 1) {
    work(/*hasRivals=*/false);
    return !numFailed;
  }
  showsProgress = llvm::sys::Process::StandardErrIsDisplayed();
  // Before anything is written, since a later input may include it.
  for (Job &job : jobs)
    noteIncludes(job);
  size_t numThreads =
      llvm::hardware_concurrency(line.numThreads).compute_thread_count();
  runOnThreads(std::min(numThreads, jobs.size()),
               [this] { work(/*hasRivals=*/true); });
  work(/*hasRivals=*/false);

  if (showsProgress)
    llvm::errs() << kClearLine;
  bool hasDepfile = writeDepfile();
  llvm::errs() << jobs.size() - numFailed << " translated, " << numFailed
               << " failed\n";
  return hasDepfile && !numFailed;
}

llvm::Expected<bool> shader::driver::runJobs(const CommandLine &line) {
  std::vector<Job> jobs;
  for (StringRef input : line.inputs)
    jobs.push_back(planJob(line, input));
  if (Error error = checkOverlap(line, jobs))
    return error;
  if (!line.outputDir.empty())
    if (std::error_code error = fs::create_directories(line.outputDir))
      return createStringError("cannot create '" + line.outputDir +
                               "': " + error.message());
  return Batch(line, std::move(jobs)).run();
}
