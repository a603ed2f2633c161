//===- shader-verify.cpp - Run a translation and its original -------------===//
//
// Reads the command line, and prints the reports and their totals.
//
//===----------------------------------------------------------------------===//

#include "ShaderDialect/Frontend/GLSLProcess.h"
#include "ShaderDialect/Verify/Verify.h"

#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/ADT/StringSwitch.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/FormatVariadic.h"
#include "llvm/Support/Path.h"
#include "llvm/Support/Program.h"

#include <map>

using namespace mlir::shader::verify;
using llvm::Error;
using llvm::Expected;
using llvm::StringRef;
namespace fs = llvm::sys::fs;

static const char usage[] =
    R"(usage: shader-verify IN [FRAGMENT] [options] [shader-cross options]

Runs IN (SPIR-V, its assembly, GLSL, or a folder of them) on Vulkan, runs its
translation with the same inputs, and compares every output. With a FRAGMENT
stage, verifies both, and checks that their MSL links. With --target
flutter, draws each stage of the asset; --source then needs no IN.

  --target NAME     the language to check: {0} (default msl)
  --source FILE     run FILE instead of shader-cross's translation; for a
                    folder, a folder in which a/b.spv has a/b.spv.metal; for
                    two stages, give it twice
  --check-only      only check that the translation compiles
  --webgl           the same, for GLSL ES 100 or 300 in Chromium's WebGL
  --count-instructions
                    check the MSL, and count its LLVM instructions at -O2
  --out-of-range    run the MSL alone under sanitizers, with indices and sizes
                    out of range; it must be clean with --robust
  --interpret       take the original's values from the verifier's interpreter
  --image OUT.png   draw a fragment shader's two results and their difference
  --seed N          start at seed N; alone, run just that seed
  --seeds N         run N seeds (default 8, and 4 more if few are usable)
  --size N          a fragment shader's target is N by N (8; 128 with --image)
  --uniform N=X,Y   give the loose uniform N these numbers; may be repeated
  --tolerance X     the relative difference allowed between floats (0.001;
                    0.02 with --msl-relaxed-as-half)
  --time-limit N    seconds of processor time for one run (5)
  -j N              verify N modules of a folder at once

Exit status: 0 equal; 1 different, or the translation does not compile;
2 could not run, or inconclusive.
)";

namespace {
struct CommandLine {
  Error parse(llvm::ArrayRef<const char *> arguments);
  /// Returns the command that shows the difference of `job` again.
  std::string getRepeat(const Job &job, std::optional<unsigned> seed) const;

  Options options;
  std::string input;
  /// The stage that `input` is to link with, if any, and its `--source`.
  std::string fragment, fragmentSource;
  unsigned numWorkers = 1;

private:
  Error setOption(StringRef name, StringRef value);
  Error addInput(StringRef path);
  Error checkPair() const;
  Error finish();

  std::map<std::string, std::string> given;
  std::vector<std::string> uniforms;
};
} // namespace

static Error addUniform(Options &options, StringRef text) {
  auto [name, numbers] = text.split('=');
  std::vector<double> &values = options.uniforms[name.str()] = {};
  for (StringRef number : llvm::split(numbers, ','))
    if (number.getAsDouble(values.emplace_back()))
      return makeError("expected NAME=X,Y for --uniform, found '" + text + "'");
  return Error::success();
}

Error CommandLine::setOption(StringRef name, StringRef value) {
  if (name == "--uniform") {
    uniforms.push_back(("--uniform=" + value).str());
    return addUniform(options, value);
  }
  given[name.str()] = value;
  auto readNumber = [&](unsigned &number, unsigned low, unsigned high) {
    return !value.getAsInteger(10, number) && number >= low && number <= high;
  };
  bool isValid = !value.empty();
  if (name == "--target")
    isValid = findTarget(options.target = value);
  else if (name == "--source")
    (options.source.empty() ? options.source : fragmentSource) = value;
  else if (name == "--image")
    options.image = value;
  else if (name == "--seed")
    isValid = readNumber(options.firstSeed, 0, 1 << 30);
  else if (name == "--seeds")
    isValid = readNumber(options.numSeeds, 1, 1000);
  else if (name == "--size")
    isValid = readNumber(options.size, 2, 1024);
  else if (name == "--time-limit")
    isValid = readNumber(options.timeLimit, 1, 3600);
  else if (name == "-j")
    isValid = readNumber(numWorkers, 1, 256);
  else
    isValid = !value.getAsDouble(options.tolerance) && options.tolerance >= 0 &&
              options.tolerance < 1;
  if (!isValid)
    return makeError("invalid value '" + value + "' for " + name);
  return Error::success();
}

Error CommandLine::addInput(StringRef path) {
  if (!fragment.empty())
    return makeError("more than two inputs: '" + path + "'");
  (input.empty() ? input : fragment) = path;
  return Error::success();
}

Error CommandLine::checkPair() const {
  if (fragment.empty())
    return fragmentSource.empty()
               ? Error::success()
               : makeError("--source is given twice for one input");
  if (fs::is_directory(input) || fs::is_directory(fragment))
    return makeError("two inputs must be shaders, not folders");
  if (options.target != "msl" || !options.image.empty() || options.stage)
    return makeError(
        "two inputs are linked as MSL, without --image or --stage");
  if (options.source.empty() != fragmentSource.empty())
    return makeError("two inputs need --source twice, or not at all");
  return Error::success();
}

Error CommandLine::parse(llvm::ArrayRef<const char *> arguments) {
  std::vector<std::string> &forwarded = options.compilerArguments;
  bool mayBeValue = false;
  for (size_t i = 0; i < arguments.size(); ++i) {
    StringRef argument = arguments[i];
    auto [name, value] = argument.split('=');
    if (argument.starts_with("-j") && argument.size() > 2)
      std::tie(name, value) = std::pair("-j", argument.drop_front(2));
    bool followsForwarded = std::exchange(mayBeValue, false);
    if (llvm::is_contained({"--target", "--source", "--image", "--seed",
                            "--seeds", "--size", "--tolerance", "--time-limit",
                            "--uniform", "-j"},
                           name)) {
      if (name == argument && i + 1 < arguments.size())
        value = arguments[++i];
      if (Error error = setOption(name, value))
        return error;
    } else if (argument == "--check-only") {
      options.checkOnly = true;
    } else if (argument == "--count-instructions") {
      options.checkOnly = options.countInstructions = true;
    } else if (argument == "--webgl") {
      options.checkOnly = options.usesWebGL = true;
    } else if (argument == "--interpret") {
      options.interprets = true;
    } else if (argument == "--out-of-range") {
      options.outOfRange = true;
    } else if (argument.starts_with("-") || followsForwarded) {
      forwarded.push_back(argument.str());
      mayBeValue = true;
    } else if (Error error = addInput(argument)) {
      return error;
    }
  }
  return finish();
}

Error CommandLine::finish() {
  // The inputs may have looked like values of forwarded options. Of two, the
  // first is taken only if no option that names a shader comes just before it.
  std::vector<std::string> &forwarded = options.compilerArguments;
  for (size_t i = forwarded.size(); input.empty() && i-- > 0;) {
    if (!isShaderFile(forwarded[i]) && !fs::is_directory(forwarded[i]))
      continue;
    input = forwarded[i];
    forwarded.erase(forwarded.begin() + i);
    if (i && isShaderFile(forwarded[i - 1]) &&
        (i < 2 || !forwarded[i - 2].ends_with("-adjacent-stage"))) {
      fragment = std::exchange(input, forwarded[i - 1]);
      forwarded.erase(forwarded.begin() + i - 1);
    }
  }
  bool isAsset = options.target == "flutter";
  if (input.empty() &&
      (options.source.empty() || !(options.checkOnly || isAsset)))
    return makeError("no input; see --help");
  if (given.contains("--seed") && !given.contains("--seeds"))
    options.numSeeds = 1;
  if (options.outOfRange &&
      (options.checkOnly || !options.image.empty() || options.target != "msl"))
    return makeError("--out-of-range runs MSL, and draws no image");
  if (options.countInstructions && isAsset)
    return makeError("--count-instructions needs --target msl");
  if (options.usesWebGL && options.target != "glsl")
    return makeError("--webgl needs --target glsl");
  if (options.hasCompilerFlag("--msl-relaxed-as-half") &&
      !given.contains("--tolerance"))
    options.tolerance = 0.02;
  if (!options.image.empty() && !given.contains("--size"))
    options.size = 128;
  if (!options.image.empty() && fs::is_directory(input))
    return makeError("--image needs one shader, not a folder");
  for (const std::string &entry : options.getCompilerValues("--entry"))
    options.entry = entry;
  for (const std::string &stage : options.getCompilerValues("--stage"))
    options.stage =
        llvm::StringSwitch<std::optional<spv::ExecutionModel>>(stage)
            .Case("vert", spv::ExecutionModelVertex)
            .Case("tesc", spv::ExecutionModelTessellationControl)
            .Case("tese", spv::ExecutionModelTessellationEvaluation)
            .Case("geom", spv::ExecutionModelGeometry)
            .Case("frag", spv::ExecutionModelFragment)
            .Case("comp", spv::ExecutionModelGLCompute)
            .Case("task", spv::ExecutionModelTaskEXT)
            .Case("mesh", spv::ExecutionModelMeshEXT)
            .Default(std::nullopt);
  return checkPair();
}

std::string CommandLine::getRepeat(const Job &job,
                                   std::optional<unsigned> seed) const {
  std::map<std::string, std::string> own = given;
  own.erase("-j");
  if (!job.options.source.empty())
    own["--source"] = job.options.source;
  if (seed) {
    own["--seed"] = std::to_string(*seed);
    own.erase("--seeds");
  }
  std::vector<std::string> words = {job.path};
  for (auto &[name, value] : own)
    words.insert(words.end(), {name, value});
  if (options.checkOnly)
    words.push_back(options.usesWebGL ? "--webgl" : "--check-only");
  if (options.interprets)
    words.push_back("--interpret");
  if (options.outOfRange)
    words.push_back("--out-of-range");
  llvm::append_range(words, uniforms);
  llvm::append_range(words, options.compilerArguments);
  std::string command = "shader-verify";
  llvm::raw_string_ostream os(command);
  for (const std::string &word : words)
    if (!word.empty())
      llvm::sys::printArg(os << ' ', word, /*Quote=*/false);
  return command;
}

static Expected<std::vector<Job>> findJobs(const CommandLine &line) {
  if (!fs::is_directory(line.input)) {
    std::vector<Job> jobs = {{line.input, line.options}};
    if (!line.fragment.empty())
      jobs.emplace_back(Job{line.fragment, line.options}).options.source =
          line.fragmentSource;
    return jobs;
  }
  std::vector<std::string> paths;
  std::error_code error;
  for (fs::recursive_directory_iterator file(line.input, error), end;
       file != end && !error; file.increment(error))
    if (isShaderFile(file->path()) && fs::is_regular_file(file->path()))
      paths.push_back(file->path());
  if (error)
    return makeError("cannot read '" + line.input + "': " + error.message());
  if (paths.empty())
    return makeError("'" + line.input + "' holds no shader");
  llvm::sort(paths);
  std::vector<Job> jobs;
  for (StringRef path : paths) {
    Job &job = jobs.emplace_back(Job{path.str(), line.options});
    if (!job.options.source.empty())
      job.options.source += ("/" + path.substr(line.input.size()).ltrim('/') +
                             findTarget(job.options.target)->extension)
                                .str();
  }
  return jobs;
}

static StringRef getWord(Verdict verdict, const CommandLine &line) {
  const Options &options = line.options;
  static const char *const words[][3] = {
      {"equal", "different", "inconclusive"},
      {"valid", "invalid", "not checked"},
      {"clean", "caught", "inconclusive"},
      {"consistent", "inconsistent", "inconclusive"}};
  return words[options.outOfRange   ? 2
               : options.checkOnly  ? 1
               : line.input.empty() ? 3
                                    : 0][static_cast<int>(verdict)];
}

static Verdict reportLink(const Job &producer, const Job &fragment) {
  static const char *const words[] = {"linked", "not linked", "inconclusive"};
  Report report = verifyLink(producer, fragment);
  llvm::outs() << producer.path << " and " << fragment.path << ": "
               << words[static_cast<int>(report.verdict)] << ": "
               << report.message << '\n';
  return report.verdict;
}

static int run(const CommandLine &line, llvm::ArrayRef<Job> jobs) {
  llvm::raw_ostream &os = llvm::outs();
  bool isFolder = fs::is_directory(line.input);
  std::map<Verdict, std::map<std::string, unsigned>> totals;
  unsigned done = 0;
  verifyModules(
      jobs, line.numWorkers, [&](const Job &job, const Report &report) {
        ++totals[report.verdict][report.category];
        if (isFolder)
          os << '[' << ++done << '/' << jobs.size() << "] ";
        os << (job.path.empty() ? job.options.source : job.path) << ": "
           << getWord(report.verdict, line)
           << (report.message.empty() ? "" : ": ") << report.message << '\n';
        if (report.verdict == Verdict::Different)
          os << "  repeat with: " << line.getRepeat(job, report.seed) << '\n';
        os.flush();
      });
  if (!line.fragment.empty())
    ++totals[reportLink(jobs[0], jobs[1])][""];
  if (isFolder) {
    os << '\n';
    for (Verdict verdict :
         {Verdict::Equal, Verdict::Different, Verdict::Inconclusive}) {
      std::string details;
      unsigned sum = 0;
      for (auto &[category, count] : totals.contains(verdict)
                                         ? totals[verdict]
                                         : std::map<std::string, unsigned>()) {
        sum += count;
        if (!category.empty())
          details += llvm::formatv("  {0,-26}{1,6}\n", category, count);
      }
      os << llvm::formatv("{0,-28}{1,6}\n", getWord(verdict, line), sum)
         << details;
    }
    os << llvm::formatv("{0,-28}{1,6}\n", "total", jobs.size());
  }
  if (totals.contains(Verdict::Different))
    return static_cast<int>(Verdict::Different);
  return static_cast<int>(totals.rbegin()->first);
}

int main(int argc, const char **argv) {
  mlir::shader::GLSLProcess::serveIfChild(argc, argv);
  llvm::ArrayRef<const char *> arguments(argv + 1, argv + argc);
  if (llvm::any_of(arguments, [](StringRef argument) {
        return argument == "--help" || argument == "-h";
      })) {
    auto names = llvm::map_range(
        getTargets(), [](const TargetInfo &target) { return target.name; });
    llvm::outs() << llvm::formatv(usage, llvm::join(names, ", "));
    return 0;
  }
  CommandLine line;
  std::string self =
      fs::getMainExecutable(argv[0], reinterpret_cast<void *>(&findJobs));
  line.options.compiler =
      (llvm::sys::path::parent_path(self) + "/shader-cross").str();
  std::vector<Job> jobs;
  Error error = line.parse(arguments);
  if (!error && line.options.outOfRange)
    error = startSanitizer(self, argv);
  if (!error)
    error = findJobs(line).moveInto(jobs);
  if (!error)
    return run(line, jobs);
  llvm::errs() << "shader-verify: error: " << llvm::toString(std::move(error))
               << '\n';
  return static_cast<int>(Verdict::Inconclusive);
}
