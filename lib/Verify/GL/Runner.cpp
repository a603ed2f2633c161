//===- Runner.cpp - Run GLSL on OpenGL ------------------------------------===//
//
// Builds the programs that show a text's outputs, once for each specialisation.
//
//===----------------------------------------------------------------------===//

#include "GL/Runner.h"

#include "GL/Draws.h"
#include "GL/Resources.h"
#include "GL/Rewrite.h"
#include "Vulkan/Runner.h"
#include "llvm/ADT/STLExtras.h"

#include <cstring>

using namespace mlir::shader::verify;
using namespace mlir::shader::verify::gl;
using llvm::ArrayRef;
using llvm::Error;
using llvm::Expected;

/// Seconds for the driver's compiler, in time limits of one run.
constexpr unsigned compileTime = 6;
/// What transform feedback takes in one buffer, and what a probe takes.
constexpr unsigned maxCapturedWords = 64, maxProbes = 8;

static Error link(const Text &text) {
  useContext(text.isES);
  std::string source =
      needsStandIns(text) ? standInForCheck(text) : text.source.str();
  return linkProgram(addPartners(Text(source, text.stage))).takeError();
}

Error gl::checkText(const Text &text, const Options &options) {
  // A newer lavapipe does not load after the older libraries of the system's
  // OpenGL, and a later module may need it.
  if (!options.checkOnly)
    loadVulkan();
  auto work = [&]() -> Expected<std::vector<Bytes>> {
    if (Error error = link(text))
      return error;
    return std::vector<Bytes>();
  };
  return runWithDriver(work, compileTime * options.timeLimit).takeError();
}

namespace {
class Runner {
public:
  Runner(const Text &text, const Bindings &bindings, const Shader &original)
      : text(text), bindings(bindings), original(original) {}

  Expected<Outputs> run(const Inputs &inputs);

private:
  std::vector<std::vector<Port>> splitOutputs(ArrayRef<Port> outputs,
                                              bool isProbe) const;
  Error linkPass(Pass &pass, const Text &seeded, const Inputs &inputs);
  Expected<ArrayRef<Pass>> getPasses(const Inputs &inputs);

  const Text &text;
  const Bindings &bindings;
  const Shader &original;
  bool isChecked = false;
  std::map<std::string, std::vector<Pass>> passes;
};
} // namespace

/// Returns the outputs of each pass.
std::vector<std::vector<Port>> Runner::splitOutputs(ArrayRef<Port> outputs,
                                                    bool isProbe) const {
  if (text.isControl() || (text.isFragment() && !isProbe))
    return {outputs};
  std::vector<std::vector<Port>> groups(1);
  unsigned room = !isProbe         ? maxCapturedWords - text.isEvaluation()
                  : text.isES100() ? 1
                                   : maxProbes;
  unsigned used = 0;
  for (const Port &port : outputs) {
    if (port.hostName == recordName)
      continue;
    // A matrix is captured as a whole.
    unsigned size = isProbe ? 1 : port.column ? 0 : port.size * port.numColumns;
    if (used + size > room) {
      groups.emplace_back();
      used = 0;
    }
    used += size;
    groups.back().push_back(port);
  }
  return groups;
}

Error Runner::linkPass(Pass &pass, const Text &seeded, const Inputs &inputs) {
  std::string source =
      pass.isProbe ? probeText(seeded, pass.outputs) : seeded.source.str();
  if (needsStandIns(text))
    source = standInForRun(Text(source, text.stage));
  std::vector<std::string> captured;
  for (const Port &port : pass.outputs)
    if (!port.column && !text.isFragment() && !text.isControl())
      captured.push_back(port.hostName);
  if (text.isEvaluation())
    captured.push_back(recordName);

  // Only desktop OpenGL, which takes ES text too, can order the corners of a
  // strip's triangles as Vulkan does.
  Text changed(source, text.stage);
  bool isES = changed.isES && !text.isGeometry();
  bool isSame = source == text.source && isES == text.isES;
  if (!std::exchange(isChecked, true) && !isSame)
    if (Error error = link(text))
      return error;
  useContext(isES);
  Error error =
      linkProgram(addPartners(changed, inputs.draw.primitiveSize), captured)
          .moveInto(pass.program);
  if (!error)
    return error;
  std::string reason = llvm::toString(std::move(error));
  // The linker drops an output that is never written, and then misses it.
  auto isDropped = [&](const Port &port) {
    return llvm::StringRef(reason).ends_with(" " + port.hostName +
                                             " undeclared.");
  };
  if (std::erase_if(pass.outputs, isDropped))
    return linkPass(pass, seeded, inputs);
  if (Error refusal = link(text))
    return refusal;
  return makeError("cannot make its outputs observable: " + reason);
}

Expected<ArrayRef<Pass>> Runner::getPasses(const Inputs &inputs) {
  auto [entry, isNew] =
      passes.try_emplace(seedText(text, original.interface, inputs));
  if (!isNew)
    return entry->second;
  Text seeded(entry->first, text.stage);
  std::vector<Port> outputs =
      findPorts(seeded, Direction::Out, bindings.outputs);
  bool isProbe = text.isFragment() && needsProbe(seeded, outputs);
  for (std::vector<Port> &group : splitOutputs(outputs, isProbe)) {
    Pass &pass = entry->second.emplace_back();
    pass.inputs = findPorts(seeded, Direction::In, bindings.inputs);
    pass.outputs = std::move(group);
    pass.isProbe = isProbe;
    if (Error error = linkPass(pass, seeded, inputs))
      return error;
  }
  return entry->second;
}

Expected<Outputs> Runner::run(const Inputs &inputs) {
  Expected<ArrayRef<Pass>> all = getPasses(inputs);
  if (!all)
    return all.takeError();
  Outputs outputs = Outputs::getInitial(original.interface, inputs);
  llvm::fill(outputs.missing, 1);
  for (const Pass &pass : *all) {
    Resources resources(text, bindings, original, inputs);
    if (Error error = resources.bind(pass.program))
      return error;
    draw(text, pass, original.interface, inputs, outputs);
    resources.read(outputs);
    if (Error error = getCallError("draw"))
      return error;
  }
  return outputs;
}

Expected<std::vector<Outputs>>
gl::runText(const Text &text, const Bindings &bindings, const Shader &original,
            ArrayRef<const Inputs *> runs, const Options &options) {
  auto work = [&]() -> Expected<std::vector<Bytes>> {
    Runner runner(text, bindings, original);
    std::vector<Bytes> blocks;
    for (const Inputs *inputs : runs) {
      Expected<Outputs> outputs = runner.run(*inputs);
      if (!outputs)
        return outputs.takeError();
      const auto *stage = reinterpret_cast<uint8_t *>(outputs->stage.data());
      blocks.emplace_back(stage, stage + 4 * outputs->stage.size());
      blocks.push_back(std::move(outputs->finished));
      blocks.push_back(std::move(outputs->missing));
      llvm::move(outputs->memory, std::back_inserter(blocks));
    }
    return blocks;
  };
  Expected<std::vector<Bytes>> blocks =
      runWithDriver(work, (compileTime + runs.size()) * options.timeLimit);
  if (!blocks)
    return blocks.takeError();
  std::vector<Outputs> results;
  auto next = std::make_move_iterator(blocks->begin());
  for (const Inputs *inputs : runs) {
    Outputs &outputs = results.emplace_back();
    Bytes stage = *next++;
    outputs.stage.resize(stage.size() / 4);
    llvm::copy(stage, reinterpret_cast<uint8_t *>(outputs.stage.data()));
    outputs.finished = *next++;
    outputs.missing = *next++;
    outputs.memory.assign(next, next + inputs->memory.size());
    next += inputs->memory.size();
  }
  return results;
}
