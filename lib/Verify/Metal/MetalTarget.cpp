//===- MetalTarget.cpp - MSL as a target ----------------------------------===//
//
// Compiles the translation once, and runs it in a child process that sends back
// the outputs of each run.
//
//===----------------------------------------------------------------------===//

#include "Decorations.h"
#include "Link.h"
#include "Machine.h"
#include "Sanitizer.h"
#include "ShaderDialect/Verify/Verify.h"
#include "TextTarget.h"
#include "Untyped.h"

#include "llvm/ADT/STLExtras.h"
#include "llvm/Demangle/Demangle.h"

#include <csignal>
#include <cstring>
#include <dlfcn.h>
#include <sys/time.h>
#include <sys/wait.h>
#include <unistd.h>

using namespace mlir::shader::verify;
using namespace mlir::shader::verify::metal;
using llvm::ArrayRef;
using llvm::Error;
using llvm::Expected;
using llvm::StringRef;

namespace {
class MetalTarget final : public TextTarget {
public:
  using TextTarget::TextTarget;

  Error completeShape(StringRef path, Interface &original) override;
  Error prepare(const Shader &original) override;
  Expected<std::vector<Outputs>> run(ArrayRef<const Inputs *> runs) override;
  void restrictInputs(InputOptions &inputs) const override {
    if (!program.vertexLayout.buffers.empty())
      inputs.vertexLayout = &program.vertexLayout;
    // The stand-in runs a constant sampler as nearest and clamped.
    inputs.plainImages |= !program.conventions.constantSamplers.empty();
  }

  /// Translates the module at `path`, and reflects it into `original`.
  Expected<LinkedStage> loadStage(StringRef path, Interface &original);

private:
  [[noreturn]] void runInChild(ArrayRef<const Inputs *> runs, int pipe) const;

  const Interface *interface = nullptr;
  StageLayout layout;
  Program program;
  std::string library;
};
} // namespace

Error MetalTarget::completeShape(StringRef path, Interface &original) {
  if (original.hasWorkgroups() &&
      llvm::any_of(source->tokens, [](StringRef token) {
        return token.contains("simdgroup_matrix") ||
               (token.starts_with("simdgroup_") && token.ends_with("8x8"));
      }))
    original.subgroupSize = matrixSubgroupSize;
  if (original.hasWorkgroups() ||
      (original.isPlain() && !Program::isCaptured(original, options)))
    return Error::success();
  Expected<std::string> reflection = getReflection(path, "--msl");
  if (!reflection)
    return reflection.takeError();
  if (Error error = StageLayout::parse(*reflection).moveInto(layout))
    return error;
  StageShape &shape = original.shape;
  if (shape.domain == spv::ExecutionModeMax)
    shape.domain = layout.domain;
  if (original.isEvaluation() && layout.controlPoints)
    shape.inputVertices = layout.controlPoints;
  if (original.isControl() && !shape.outputVertices)
    shape.outputVertices = layout.controlPoints;
  return Error::success();
}

Error MetalTarget::prepare(const Shader &original) {
  interface = &original.interface;
  for (StringRef flag :
       {"--msl-enable-frag-output-mask", "--msl-disable-frag-depth-builtin",
        "--msl-disable-frag-stencil-ref-builtin"})
    if (interface->isFragment() && (options.hasCompilerFlag(flag) ||
                                    !options.getCompilerValues(flag).empty()))
      return makeError(flag + " asks for other outputs than the original's");
  if (options.hasCompilerFlag("--msl-pad-argument-buffer-resources"))
    return makeError("padded argument buffers are not run");
  if (!interface->uniforms.empty())
    return makeError("Metal has no binding for a uniform outside a block");
  if (Error error = Program::bind(*source, *interface, options, layout)
                        .moveInto(program)) {
    // What the compiler has to say explains more.
    if (Error invalid = checkWithClang(*source, scratch))
      llvm::consumeError(std::exchange(error, std::move(invalid)));
    return error;
  }
  if (Error error = compile(*source, program.glue, program.isWatched, scratch)
                        .moveInto(library))
    return error;
  if (Error error = checkDecorations(*source, program, original))
    return error;
  return checkPrecision(*source, program, original, options);
}

/// Calls `transfer` on each array of `outputs`, until one call fails.
template <typename Transfer>
static bool forEachBlock(Outputs &outputs, Transfer transfer) {
  return llvm::all_of(outputs.memory, transfer) && transfer(outputs.stage) &&
         transfer(outputs.finished) && transfer(outputs.missing) &&
         transfer(outputs.faultText);
}

/// Sends `problem`, which is empty unless the run could not start, and then the
/// outputs.
static void sendOutputs(int pipe, StringRef problem, Outputs &outputs) {
  sendBlock(pipe, problem.data(), problem.size());
  sendBlock(pipe, &outputs.fault, sizeof outputs.fault);
  forEachBlock(outputs, [&](auto &block) {
    return sendBlock(pipe, block.data(), block.size() * sizeof block[0]);
  });
}

static bool receiveOutputs(int pipe, Outputs &outputs) {
  Bytes bytes;
  if (!receiveBlock(pipe, bytes) || bytes.size() != sizeof outputs.fault)
    return false;
  std::memcpy(&outputs.fault, bytes.data(), bytes.size());
  return forEachBlock(outputs, [&](auto &block) {
    if (!receiveBlock(pipe, bytes))
      return false;
    block.resize(bytes.size() / sizeof block[0]);
    llvm::copy(bytes, reinterpret_cast<uint8_t *>(block.data()));
    return true;
  });
}

static void onSignal(int number) {
  if (number == SIGPROF)
    Machine::get().fail(Outputs::TimeOut, "a run exceeds the time limit");
  else if (number == SIGFPE)
    Machine::get().fail(Outputs::Trap, "an integer division is by zero");
  else
    Machine::get().fail(Outputs::WildAccess,
                        "memory is accessed out of bounds");
}

static void catchSignals() {
  constexpr size_t stackSize = 1 << 20;
  stack_t stack = {.ss_sp = mapGuarded(stackSize).data(), .ss_size = stackSize};
  sigaltstack(&stack, nullptr);
  struct sigaction action = {};
  action.sa_handler = onSignal;
  action.sa_flags = SA_ONSTACK;
  for (int number : {SIGSEGV, SIGBUS, SIGILL, SIGTRAP, SIGFPE, SIGPROF})
    sigaction(number, &action, nullptr);
  catchSanitizerReports([](const char *kind) {
    // A helper thread's fault would be passed over, but nothing runs on.
    if (Thread *thread = Machine::get().scheduler->getThread())
      thread->isHelper = false;
    Machine::get().fail(Outputs::WildAccess,
                        std::string("AddressSanitizer finds a ") + kind);
  });
}

static void setTimer(unsigned seconds) {
  itimerval timer = {.it_value = {seconds, 0}};
  setitimer(ITIMER_PROF, &timer, nullptr);
}

static std::string explainLoadFailure(StringRef message) {
  StringRef symbol = message.split("undefined symbol: ").second;
  if (symbol.empty())
    return message.str();
  return "the stand-in library cannot run " + llvm::demangle(symbol);
}

void MetalTarget::runInChild(ArrayRef<const Inputs *> runs, int pipe) const {
  catchSignals();
  for (const Inputs *run : runs) {
    Machine machine(program, *interface, *run);
    machine.onFatalFault = [&] {
      sendOutputs(pipe, "", machine.outputs);
      _exit(0);
    };
    setTimer(options.timeLimit);
    // Loading sets the constants, which depend on the function constants.
    void *handle = dlopen(library.c_str(), RTLD_NOW);
    if (!handle) {
      sendOutputs(pipe, explainLoadFailure(dlerror()), machine.outputs);
      break;
    }
    machine.execute(reinterpret_cast<void (*)()>(dlsym(handle, glueName)));
    setTimer(0);
    dlclose(handle);
    sendOutputs(pipe, "", machine.outputs);
  }
  _exit(0);
}

Expected<std::vector<Outputs>> MetalTarget::run(ArrayRef<const Inputs *> runs) {
  int ends[2];
  if (pipe(ends))
    return makeError("cannot make a pipe");
  pid_t child = fork();
  close(ends[child != 0]);
  if (child == 0)
    runInChild(runs, ends[1]);

  std::vector<Outputs> results;
  Bytes problem;
  for (const Inputs *run : runs) {
    Outputs outputs;
    outputs.memory.resize(run->memory.size());
    if (!receiveBlock(ends[0], problem) || !receiveOutputs(ends[0], outputs) ||
        !problem.empty())
      break;
    results.push_back(std::move(outputs));
  }
  close(ends[0]);
  if (child > 0)
    waitpid(child, nullptr, 0);
  if (!problem.empty())
    return makeError(std::string(problem.begin(), problem.end()));
  if (results.empty())
    return makeError("the process that runs the MSL ended without a result");
  return results;
}

Expected<LinkedStage> MetalTarget::loadStage(StringRef path,
                                             Interface &original) {
  if (Error error = translate(path))
    return error;
  Expected<std::vector<uint32_t>> words = loadOriginal(path);
  Expected<Module> module = words ? Module::parse(*words) : words.takeError();
  if (module)
    module = giveTypes(std::move(*module), options);
  if (!module)
    return module.takeError();
  if (Error error =
          Interface::reflect(*module, options.entry).moveInto(original))
    return error;
  Expected<const Function &> entry =
      Program::findEntry(*source, original, options);
  if (!entry)
    return entry.takeError();
  return LinkedStage{original, *source, *entry};
}

static Expected<unsigned> linkJobs(const Job &first, const Job &second) {
  MetalTarget before(first.options), after(second.options);
  Interface originals[2];
  Expected<LinkedStage> producer = before.loadStage(first.path, originals[0]);
  if (!producer)
    return producer.takeError();
  Expected<LinkedStage> fragment = after.loadStage(second.path, originals[1]);
  if (!fragment)
    return fragment.takeError();
  if (fragment->entry.stage != "fragment" ||
      (producer->entry.stage != "vertex" && producer->entry.stage != "mesh"))
    return makeError("expected a stage that feeds the rasteriser, and then a "
                     "fragment stage");
  return checkLink(*producer, *fragment);
}

Report mlir::shader::verify::verifyLink(const Job &producer,
                                        const Job &fragment) {
  Expected<unsigned> count = linkJobs(producer, fragment);
  if (count)
    return {Verdict::Equal, "",
            std::to_string(*count) + (*count == 1 ? " varying" : " varyings")};
  Error error = count.takeError();
  Verdict verdict = error.isA<TranslationFault>() ? Verdict::Different
                                                  : Verdict::Inconclusive;
  return {verdict, "", llvm::toString(std::move(error))};
}

std::unique_ptr<Target>
mlir::shader::verify::createMetalTarget(const Options &options) {
  return std::make_unique<MetalTarget>(options);
}
