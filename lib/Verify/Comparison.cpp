//===- Comparison.cpp - Decide whether two sides agree --------------------===//
//
// A seed counts only if the original has no undefined behaviour on it, and the
// translation no race. Of such a seed, a value counts unless it depends on an
// undefined value, or moves as far under another legal rounding as the two
// sides lie apart. One value that counts and differs makes a difference;
// equality needs at least one that was written.
//
//===----------------------------------------------------------------------===//

#include "Comparison.h"

#include "Values.h"
#include "Vulkan/Runner.h"
#include "llvm/ADT/STLExtras.h"
#include "llvm/Support/FormatVariadic.h"

#include <cmath>
#include <deque>
#include <map>

using namespace mlir::shader::verify;
using llvm::Error;
using llvm::Expected;
using llvm::formatv;

/// With fewer usable seeds than this, the fallback ones are tried.
constexpr unsigned wantedSeeds = 3;
/// Roundings are tried in rounds, for as long as they explain something.
constexpr unsigned roundingsPerRound = 6, maxRounds = 6;
/// An original with no more loop iterations than this is quick in any language.
constexpr unsigned fewIterations = 256;
constexpr unsigned maxReportedValues = 4;

namespace {
/// One seed on which the original is defined.
struct Trial {
  Trial(const Shader &shader, Inputs seeded, double tolerance)
      : inputs(std::move(seeded)), values(shader, inputs, tolerance) {}

  Inputs inputs;
  Values values;
  VulkanOutputs original;
  Outputs translated;
  /// The keys of the places that hold nothing to compare.
  llvm::DenseSet<uint64_t> ignored;
  /// Those of them that were written, but with an undefined value.
  std::vector<Place> undefined;
  std::vector<Place> written, mismatches;
  std::optional<Place> race;
  unsigned numSensitive = 0;
  bool hasTranslated = false, isDropped = false;
};

class Comparison {
public:
  Comparison(const Shader &shader, Target &target, VulkanRunner &vulkan,
             const Options &options)
      : shader(shader), target(target), vulkan(vulkan), options(options) {
    inputOptions.size = options.size;
    target.restrictInputs(inputOptions);
    for (const Slot &slot : shader.interface.uniforms) {
      auto given = options.uniforms.find(shader.module.getName(slot.variable));
      if (given != options.uniforms.end() &&
          slot.key.component < given->second.size())
        inputOptions.uniforms.emplace_back(slot.key,
                                           given->second[slot.key.component]);
    }
  }

  Expected<Report> run();

private:
  Error runOriginal(unsigned seed);
  Error applyPoison(Trial &trial, unsigned poison);
  void findWritten(Trial &trial) const;
  Error runTranslation();
  Expected<std::vector<Outputs>> runVariations(Trial &trial,
                                               Variation::Kind kind,
                                               unsigned first, unsigned count);
  void findRace(Trial &trial, const Outputs &other) const;
  void findMismatches(Trial &trial) const;
  Error excuseRounding(Trial &trial);
  Error excuseTaintedNaNs(Trial &trial);
  Error explainMismatches(Trial &trial);
  Expected<std::optional<Report>> judgeFault(Trial &trial);
  Report reportDifference(const Trial &trial) const;
  std::string findAlwaysUndefined() const;
  Report conclude() const;
  Error draw(const Trial &trial) const;
  void drop(Trial &trial, const std::string &reason) {
    trial.isDropped = true;
    dropReason = reason;
  }

  const Shader &shader;
  Target &target;
  VulkanRunner &vulkan;
  const Options &options;
  InputOptions inputOptions;
  std::deque<Trial> trials;
  /// Why the last seed that does not count was left out.
  std::string dropReason;
};
} // namespace

static bool stopsRun(const Outputs &outputs) {
  return outputs.fault != Outputs::None &&
         outputs.fault < Outputs::FloatToIntRange;
}

/// Ignores what changes when the undefined values do.
Error Comparison::applyPoison(Trial &trial, unsigned poison) {
  if (!vulkan.isPoisonUsed())
    return Error::success();
  Expected<VulkanOutputs> other = vulkan.run(trial.inputs, poison);
  if (!other)
    return other.takeError();
  if (stopsRun(*other))
    drop(trial, "in the original " + other->faultText);
  if (other->fault == Outputs::FloatToIntRange)
    trial.original.fault = other->fault;
  for (const Place &place : trial.values.findChanges(trial.original, *other)) {
    bool isUnwritten =
        place.memory == Place::Stage &&
        place.read(trial.original) == getUnwrittenMark(place.scalar, 0) &&
        place.read(*other) == getUnwrittenMark(place.scalar, poison);
    if (trial.ignored.insert(place.getKey()).second && !isUnwritten)
      trial.undefined.push_back(place);
    // If it may be discarded, so may all its outputs be.
    size_t numSlots = shader.interface.outputs.size();
    for (size_t i = 0; place.memory == Place::Finished && i < numSlots; ++i)
      trial.ignored.insert(Place{
          Place::Stage,
          uint32_t(place.offset * numSlots + i),
          {}}.getKey());
  }
  return Error::success();
}

void Comparison::findWritten(Trial &trial) const {
  trial.written.clear();
  Outputs initial = Outputs::getInitial(shader.interface, trial.inputs);
  initial.finished = trial.original.finished;
  llvm::fill(initial.missing, 1);
  for (const Place &place : trial.values.findChanges(initial, trial.original)) {
    // Vulkan lets a driver assume that no infinity or NaN occurs.
    if (place.scalar.isFloat() &&
        !std::isfinite(place.readNumber(trial.original)) &&
        trial.hasTranslated &&
        !trial.values.agree(place, trial.original, trial.translated)) {
      if (trial.ignored.insert(place.getKey()).second)
        trial.undefined.push_back(place);
    } else if (!trial.ignored.contains(place.getKey())) {
      trial.written.push_back(place);
    }
  }
}

Error Comparison::runOriginal(unsigned seed) {
  Expected<Inputs> inputs = Inputs::generate(shader, inputOptions, seed);
  if (!inputs)
    return inputs.takeError();
  Expected<VulkanOutputs> outputs = vulkan.run(*inputs);
  if (!outputs)
    return outputs.takeError();
  if (stopsRun(*outputs)) {
    dropReason = "in the original " + outputs->faultText;
    return Error::success();
  }
  Trial &trial =
      trials.emplace_back(shader, std::move(*inputs), options.tolerance);
  trial.original = std::move(*outputs);
  if (Error error = applyPoison(trial, 1))
    return error;
  if (trial.isDropped)
    trials.pop_back();
  else
    findWritten(trial);
  return Error::success();
}

void Comparison::findRace(Trial &trial, const Outputs &other) const {
  if (stopsRun(other))
    return;
  for (const Place &place : trial.values.findChanges(trial.translated, other))
    if (!trial.race && !trial.ignored.contains(place.getKey()) &&
        !trial.values.agree(place, trial.translated, other))
      trial.race = place;
}

static void acceptZerosAsDiscards(Trial &trial) {
  Outputs &outputs = trial.translated;
  size_t numSlots = outputs.missing.size();
  for (auto [index, finished] : llvm::enumerate(outputs.finished)) {
    auto words =
        llvm::ArrayRef(outputs.stage).slice(index * numSlots, numSlots);
    if (llvm::all_of(words, std::logical_not()))
      finished = trial.original.finished[index];
  }
}

Error Comparison::runTranslation() {
  const Interface &interface = shader.interface;
  bool mayRace = target.supports(Variation::Reversed) &&
                 (interface.writesMemory || interface.hasWorkgroups() ||
                  interface.isControl() || interface.tracesRays());
  std::vector<Run> runs;
  for (Trial &trial : trials) {
    runs.push_back({&trial.inputs, {}});
    if (mayRace)
      runs.push_back({&trial.inputs, {Variation::Reversed}});
  }
  std::vector<Outputs> results;
  while (results.size() < runs.size()) {
    auto batch = target.run(llvm::ArrayRef(runs).drop_front(results.size()));
    if (!batch)
      return batch.takeError();
    if (batch->empty())
      return makeError("the translation did not run");
    llvm::move(*batch, std::back_inserter(results));
    // Each further run would most likely use up the time limit too.
    if (results.back().fault == Outputs::TimeOut)
      results.resize(runs.size(), Outputs(results.back()));
  }
  auto next = results.begin();
  for (Trial &trial : trials) {
    trial.translated = std::move(*next++);
    trial.hasTranslated = !stopsRun(trial.translated);
    findWritten(trial);
    if (target.discardsAsZero())
      acceptZerosAsDiscards(trial);
    if (mayRace && !stopsRun(trial.translated))
      findRace(trial, *next);
    next += mayRace;
  }
  return Error::success();
}

Expected<std::vector<Outputs>> Comparison::runVariations(Trial &trial,
                                                         Variation::Kind kind,
                                                         unsigned first,
                                                         unsigned count) {
  std::vector<Run> runs;
  for (unsigned i = 0; i < count; ++i)
    runs.push_back({&trial.inputs, {kind, first + i}});
  if (target.supports(kind))
    return target.run(runs);
  std::vector<Outputs> results;
  for (unsigned i = 0; i < count && kind == Variation::Rounding; ++i) {
    Inputs jittered = llvm::cantFail(Inputs::generate(
        shader, inputOptions, trial.inputs.seed, first + i + 1));
    Expected<VulkanOutputs> outputs = vulkan.run(jittered);
    if (!outputs)
      return outputs.takeError();
    results.push_back(std::move(*outputs));
  }
  return results;
}

void Comparison::findMismatches(Trial &trial) const {
  trial.mismatches = trial.values.findChanges(trial.original, trial.translated);
  llvm::erase_if(trial.mismatches, [&](const Place &place) {
    return trial.ignored.contains(place.getKey()) ||
           trial.values.agree(place, trial.original, trial.translated);
  });
}

Error Comparison::excuseRounding(Trial &trial) {
  const Outputs &base = target.supports(Variation::Rounding)
                            ? trial.translated
                            : static_cast<const Outputs &>(trial.original);
  auto movesAsFar = [&](const Place &place, const Outputs &other) {
    if (place.memory == Place::Stage &&
        !other.finished[place.offset / shader.interface.outputs.size()])
      return true;
    if (place.read(other) == place.read(base))
      return false;
    if (!place.scalar.isFloat())
      return true;
    double gap = std::abs(place.readNumber(trial.original) -
                          place.readNumber(trial.translated));
    double move = std::abs(place.readNumber(other) - place.readNumber(base));
    return !std::isfinite(move) ? !trial.values.agree(place, base, other)
                                : 4 * move >= gap;
  };
  for (unsigned round = 0; round < maxRounds && !trial.mismatches.empty();
       ++round) {
    auto others = runVariations(trial, Variation::Rounding,
                                round * roundingsPerRound, roundingsPerRound);
    if (!others)
      return others.takeError();
    size_t before = trial.mismatches.size();
    for (const Outputs &other : *others)
      if (!stopsRun(other))
        llvm::erase_if(trial.mismatches, [&](const Place &place) {
          return movesAsFar(place, other);
        });
    trial.numSensitive += before - trial.mismatches.size();
    // A few stragglers are worth more rounds than a broad difference is.
    if (before == trial.mismatches.size() && (round > 1 || before > 16))
      break;
  }
  return Error::success();
}

/// A NaN does not move, whatever undefined derivative has led to it. So another
/// NaN takes the place of that derivative, and shows where it goes.
Error Comparison::excuseTaintedNaNs(Trial &trial) {
  auto isNaN = [&](const Place &place) {
    return place.scalar.isFloat() &&
           std::isnan(place.readNumber(trial.translated));
  };
  if (!target.supports(Variation::Rounding) ||
      llvm::none_of(trial.mismatches, isNaN))
    return Error::success();
  auto others =
      runVariations(trial, Variation::Rounding, Variation::tainting, 1);
  if (!others)
    return others.takeError();
  const Outputs &other = others->front();
  size_t before = trial.mismatches.size();
  llvm::erase_if(trial.mismatches, [&](const Place &place) {
    return !stopsRun(other) && isNaN(place) &&
           llvm::bit_cast<uint32_t>(std::abs(float(place.readNumber(other)))) ==
               Variation::taint;
  });
  trial.numSensitive += before - trial.mismatches.size();
  return Error::success();
}

Error Comparison::explainMismatches(Trial &trial) {
  findMismatches(trial);
  for (unsigned poison = 2; poison < numPoisons && !trial.mismatches.empty();
       ++poison) {
    if (Error error = applyPoison(trial, poison))
      return error;
    findMismatches(trial);
  }
  if (trial.isDropped || trial.mismatches.empty())
    return Error::success();
  if (shader.interface.writesMemory) {
    auto delayed = runVariations(trial, Variation::DelayedStores, 0, 1);
    if (!delayed)
      return delayed.takeError();
    for (const Outputs &other : *delayed)
      findRace(trial, other);
  }
  if (trial.race)
    return Error::success();
  if (Error error = excuseRounding(trial))
    return error;
  return excuseTaintedNaNs(trial);
}

/// Returns a difference if the original gives no cause for the fault.
Expected<std::optional<Report>> Comparison::judgeFault(Trial &trial) {
  Outputs::Fault fault = trial.translated.fault;
  if (fault == Outputs::None || fault == trial.original.fault)
    return std::nullopt;
  for (unsigned poison = 2; poison < numPoisons; ++poison)
    if (Error error = applyPoison(trial, poison))
      return error;
  if (fault == trial.original.fault || trial.isDropped)
    return std::nullopt;
  std::string text =
      formatv("in the {0} {1}", target.getName(), trial.translated.faultText);
  // The original is not watched for these, so it may have them too.
  if (fault == Outputs::DivergentBarrier ||
      (fault == Outputs::WildAccess && shader.interface.stepsPointers) ||
      (fault == Outputs::TimeOut &&
       trial.original.iterations > fewIterations)) {
    drop(trial, text);
    return std::nullopt;
  }
  return Report{Verdict::Different, "faults", text, trial.inputs.seed};
}

Report Comparison::reportDifference(const Trial &trial) const {
  size_t count = trial.mismatches.size();
  std::string text = formatv("{0} value{1} with seed {2}", count,
                             count == 1 ? "" : "s", trial.inputs.seed);
  for (const Place &place :
       llvm::ArrayRef(trial.mismatches).take_front(maxReportedValues))
    text +=
        formatv("\n  {0}: {1} in the original, {2} in the {3}",
                trial.values.describe(place),
                trial.values.format(place, trial.original),
                trial.values.format(place, trial.translated), target.getName());
  return {Verdict::Different, "values differ", text, trial.inputs.seed};
}

/// Names a value that is written with no seed giving it a meaning.
std::string Comparison::findAlwaysUndefined() const {
  auto getKey = [](const Trial &trial, Place place) {
    if (place.memory == Place::Stage)
      place.offset = trial.values.getSlot(place);
    return place.getKey();
  };
  std::map<uint64_t, std::pair<const Trial *, Place>> suspects;
  for (const Trial &trial : trials)
    for (const Place &place : trial.undefined)
      if (!trial.isDropped && place.memory != Place::Finished)
        suspects.try_emplace(getKey(trial, place), &trial, place);
  for (const Trial &trial : trials) {
    if (trial.isDropped || suspects.empty())
      continue;
    // Memory that a seed leaves alone is as defined as what it writes.
    llvm::DenseSet<uint64_t> undefined, written;
    for (const Place &place : trial.undefined)
      undefined.insert(place.getKey());
    for (const Place &place : trial.written)
      if (!undefined.contains(place.getKey()))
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
  size_t numSeeds = 0, numRaces = 0, numWritten = 0, numSensitive = 0;
  size_t numUndefined = 0, numDiscards = 0;
  const Trial *racy = nullptr;
  for (const Trial &trial : trials) {
    if (trial.race) {
      racy = &trial;
      ++numRaces;
    } else if (!trial.isDropped) {
      ++numSeeds;
      numWritten += trial.written.size();
      numSensitive += trial.numSensitive;
      numUndefined += trial.undefined.size();
      numDiscards += llvm::count(trial.original.finished, 0);
    }
  }
  if (racy && numRaces >= numSeeds) {
    std::string text =
        racy->values.describe(*racy->race) +
        " depends on the order of threads" +
        (shader.interface.tracesRays() ? ", on that of a ray's hits" : "") +
        " or on uninitialised memory";
    if (std::string cause = target.explainRace(); !cause.empty())
      return {Verdict::Different, "faults", text + ": " + cause,
              racy->inputs.seed};
    return inconclusive("depends on thread order", text);
  }
  if (!numSeeds)
    return inconclusive("no usable seed", "with every seed, " + dropReason);
  if (std::string name = findAlwaysUndefined(); !name.empty())
    return inconclusive("undefined result",
                        "the original leaves " + name + " undefined");
  const Interface &interface = shader.interface;
  if (!numWritten && (interface.writesMemory || interface.writesOutputs))
    return inconclusive("wrote nothing", "no run changed any output");
  if (numSensitive * 2 > numWritten)
    return inconclusive("sensitive to rounding",
                        "most values depend on how floats are rounded");

  std::string text =
      formatv("{0} values over {1} seed{2}", numWritten - numSensitive,
              numSeeds, numSeeds == 1 ? "" : "s");
  if (!numWritten && !(interface.isFragment() && numDiscards))
    text = "the shader has no output";
  if (numUndefined || numSensitive)
    text += formatv("; left out {0} undefined and {1} sensitive to rounding",
                    numUndefined, numSensitive);
  return {Verdict::Equal, "", text, std::nullopt};
}

Error Comparison::draw(const Trial &trial) const {
  if (options.image.empty() || stopsRun(trial.translated))
    return Error::success();
  return writePicture(options.image, shader.interface, trial.inputs,
                      trial.original, trial.translated);
}

Expected<Report> Comparison::run() {
  constexpr unsigned firstFallback =
      Inputs::numProfiles - Inputs::numFallbackProfiles;
  for (unsigned i = 0; i < options.numSeeds; ++i)
    if (Error error = runOriginal(options.firstSeed + i))
      return error;
  auto isUseful = [](const Trial &trial) { return !trial.written.empty(); };
  bool hasOutput =
      shader.interface.writesMemory || shader.interface.writesOutputs;
  if (options.numSeeds == firstFallback && hasOutput &&
      llvm::count_if(trials, isUseful) < wantedSeeds)
    for (unsigned i = firstFallback; i < Inputs::numProfiles; ++i)
      if (Error error = runOriginal(options.firstSeed + i))
        return error;
  if (Error error = runTranslation())
    return error;

  for (Trial &trial : trials) {
    Expected<std::optional<Report>> fault = judgeFault(trial);
    if (!fault)
      return fault.takeError();
    if (*fault)
      return **fault;
    if (trial.isDropped || trial.race)
      continue;
    if (Error error = explainMismatches(trial))
      return error;
    if (trial.isDropped || trial.race || trial.mismatches.empty())
      continue;
    if (Error error = draw(trial))
      return error;
    return reportDifference(trial);
  }
  if (Error error = trials.empty() ? Error::success() : draw(trials.front()))
    return error;
  return conclude();
}

Expected<Report> mlir::shader::verify::compare(const Shader &original,
                                               Target &target,
                                               const Options &options) {
  auto vulkan = VulkanRunner::create(original, original.interface);
  if (!vulkan)
    return vulkan.takeError();
  if (Error error = target.prepare(original))
    return error;
  return Comparison(original, target, **vulkan, options).run();
}
