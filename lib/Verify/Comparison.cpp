//===- Comparison.cpp - Decide whether two sides agree --------------------===//
//
// One seed with a difference decides. Equality needs a seed that counts, and on
// it a value that was written.
//
//===----------------------------------------------------------------------===//

#include "Comparison.h"

#include "Coverage.h"
#include "llvm/ADT/MapVector.h"
#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/FormatVariadic.h"

#include <deque>
#include <map>

using namespace mlir::shader::verify;
using llvm::Error;
using llvm::Expected;
using llvm::formatv;

/// With fewer usable seeds than this, the fallback ones are tried.
constexpr unsigned wantedSeeds = 3;

namespace {
class Comparison {
public:
  Comparison(Sides &sides, Panels &panels);

  Expected<Report> run();

private:
  Error addTrials(unsigned first, unsigned end);
  Error addFurtherTrials();
  Expected<std::optional<Report>> runTranslation();
  std::string findAlwaysUndefined() const;
  Report conclude() const;
  std::string listDroppedSeeds() const;
  auto getUsable() const {
    return llvm::make_filter_range(
        trials, [](const Trial &trial) { return !trial.isDropped(); });
  }

  Sides &sides;
  Panels &panels;
  const Options &options;
  const Interface &interface;
  InputOptions inputOptions;
  std::deque<Trial> trials;
};
} // namespace

Comparison::Comparison(Sides &sides, Panels &panels)
    : sides(sides), panels(panels), options(sides.options),
      interface(sides.shader.interface) {
  inputOptions.size = options.size;
  sides.target.restrictInputs(inputOptions);
  for (const Slot &slot : interface.uniforms) {
    auto given =
        options.uniforms.find(sides.shader.module.getName(slot.variable));
    if (given != options.uniforms.end() &&
        slot.key.component < given->second.size())
      inputOptions.uniforms.emplace_back(slot.key,
                                         given->second[slot.key.component]);
  }
}

Error Comparison::addTrials(unsigned first, unsigned end) {
  for (unsigned i = first; i < end; ++i) {
    Expected<Inputs> inputs =
        Inputs::generate(sides.shader, inputOptions, options.firstSeed + i);
    if (!inputs)
      return inputs.takeError();
    if (Error error =
            trials.emplace_back(sides, std::move(*inputs)).runOriginal())
      return error;
  }
  return Error::success();
}

Error Comparison::addFurtherTrials() {
  std::vector<const Inputs *> known;
  for (const Trial &trial : getUsable())
    known.push_back(&trial.inputs);
  for (Inputs &inputs : findFurtherInputs(sides, known, inputOptions,
                                          trials.back().inputs.seed + 1))
    if (Error error =
            trials.emplace_back(sides, std::move(inputs)).runOriginal())
      return error;
  return Error::success();
}

/// Returns the report of the first seed that settles the verdict.
Expected<std::optional<Report>> Comparison::runTranslation() {
  std::vector<Trial *> usable;
  std::vector<const Inputs *> runs;
  for (Trial &trial : trials) {
    if (trial.isDropped())
      continue;
    usable.push_back(&trial);
    runs.push_back(&trial.inputs);
  }
  for (size_t done = 0; done < runs.size();) {
    auto batch = sides.target.run(llvm::ArrayRef(runs).drop_front(done));
    if (!batch)
      return batch.takeError();
    if (batch->empty())
      return makeError("the translation did not run");
    for (Outputs &outputs : *batch) {
      Trial &trial = *usable[done++];
      std::optional<Report> report = trial.judge(std::move(outputs));
      if ((report || done == 1) && !options.image.empty() &&
          !trial.translated.hasStopped())
        panels = {interface, trial.inputs, trial.original, trial.translated};
      if (report)
        return report;
    }
  }
  return std::nullopt;
}

/// Names a value that is written with no seed giving it a meaning.
std::string Comparison::findAlwaysUndefined() const {
  auto getKey = [](const Trial &trial, Place place) {
    if (place.memory == Place::Stage)
      place.offset = trial.values.getSlot(place);
    return place.getKey();
  };
  std::map<uint64_t, std::pair<const Trial *, Place>> suspects;
  for (const Trial &trial : getUsable())
    for (const Place &place : trial.undefined)
      if (place.memory != Place::Finished)
        suspects.try_emplace(getKey(trial, place), &trial, place);
  for (const Trial &trial : getUsable()) {
    if (suspects.empty())
      break;
    // Memory that a seed leaves alone is as defined as what it writes.
    llvm::DenseSet<uint64_t> undefined, written;
    for (const Place &place : trial.undefined)
      undefined.insert(place.getKey());
    for (const Place &place : trial.written)
      written.insert(getKey(trial, place));
    std::erase_if(suspects, [&](const auto &suspect) {
      return suspect.second.second.memory == Place::Stage
                 ? written.contains(suspect.first)
                 : !undefined.contains(suspect.first);
    });
  }
  if (suspects.empty())
    return "";
  auto [trial, place] = suspects.begin()->second;
  return trial->values.getName(place);
}

Report Comparison::conclude() const {
  auto inconclusive = [](const char *category, const std::string &message) {
    return Report{Verdict::Inconclusive, category, message, std::nullopt};
  };
  size_t numSeeds = 0, numWritten = 0, numSensitive = 0, numUndefined = 0;
  bool discards = false;
  for (const Trial &trial : getUsable()) {
    ++numSeeds;
    numWritten += trial.written.size();
    numSensitive += trial.numSensitive;
    numUndefined += trial.undefined.size();
    discards |= llvm::is_contained(trial.original.finished, 0);
  }
  if (!numSeeds)
    return inconclusive("no usable seed", "no seed is usable");
  if (std::string name = findAlwaysUndefined(); !name.empty())
    return inconclusive("undefined result",
                        "the original leaves " + name + " undefined");
  if (!numWritten && (interface.writesMemory || interface.writesOutputs))
    return inconclusive("wrote nothing", "no run changed any output");
  if (numSensitive * 2 > numWritten)
    return inconclusive("sensitive to rounding",
                        "most values depend on how floats are rounded");

  std::string text =
      formatv("{0} values over {1} seed{2}", numWritten - numSensitive,
              numSeeds, numSeeds == 1 ? "" : "s");
  if (!numWritten && !(interface.isFragment() && discards))
    text = "the shader has no output";
  if (numUndefined || numSensitive)
    text += formatv("; left out {0} undefined and {1} sensitive to rounding",
                    numUndefined, numSensitive);
  return {Verdict::Equal, "", text, std::nullopt};
}

/// Returns a line for each reason.
std::string Comparison::listDroppedSeeds() const {
  llvm::MapVector<llvm::StringRef, std::vector<std::string>> seeds;
  for (const Trial &trial : trials)
    if (trial.isDropped())
      seeds[trial.dropReason].push_back(std::to_string(trial.inputs.seed));
  std::string text;
  for (auto &[reason, numbers] : seeds)
    text +=
        formatv("\n  dropped seed{0} {1}: {2}", numbers.size() > 1 ? "s" : "",
                llvm::join(numbers, ", "), reason);
  return text;
}

Expected<Report> Comparison::run() {
  constexpr unsigned firstFallback =
      Inputs::numProfiles - Inputs::numFallbackProfiles;
  if (Error error = addTrials(0, options.numSeeds))
    return error;
  auto isUseful = [](const Trial &trial) { return !trial.written.empty(); };
  if (options.numSeeds == firstFallback &&
      (interface.writesMemory || interface.writesOutputs) &&
      llvm::count_if(getUsable(), isUseful) < wantedSeeds)
    if (Error error = addTrials(firstFallback, Inputs::numProfiles))
      return error;
  if (options.numSeeds == firstFallback)
    if (Error error = addFurtherTrials())
      return error;
  Expected<std::optional<Report>> settled = runTranslation();
  if (!settled)
    return settled.takeError();
  Report report = *settled ? **settled : conclude();
  report.message += listDroppedSeeds();
  if (llvm::StringRef feature = sides.vulkan.getInterpretedFeature();
      !feature.empty())
    report.message +=
        formatv("\n  the original was interpreted, for {0}", feature);
  return report;
}

Expected<Report> mlir::shader::verify::compare(const Shader &original,
                                               Target &target,
                                               const Options &options,
                                               Panels &panels) {
  auto vulkan = VulkanRunner::create(original, original.interface);
  if (!vulkan)
    return vulkan.takeError();
  if (Error error = target.prepare(original))
    return error;
  Sides sides = {original, options, target, **vulkan,
                 Interpreter(original, target.getPrecision())};
  return Comparison(sides, panels).run();
}
