//===- Trial.cpp - The two sides on one seed ------------------------------===//
//
// The driver gives the original's values. The interpreter is asked beforehand
// where threads could meet, and otherwise only about what looks wrong.
//
//===----------------------------------------------------------------------===//

#include "Trial.h"

#include "llvm/ADT/STLExtras.h"
#include "llvm/Support/FormatVariadic.h"

#include <cmath>

using namespace mlir::shader::verify;
using llvm::Error;
using llvm::Expected;
using llvm::formatv;

constexpr unsigned maxReportedValues = 4;
/// Unoptimised MSL gets through far more instructions than this in a second.
constexpr uint64_t stepsPerSecond = 100'000;

template <typename Result>
std::optional<Result> Trial::takeResult(Expected<Result> result) {
  if (result)
    return std::move(*result);
  refusal = llvm::toString(result.takeError());
  return std::nullopt;
}

const Execution *Trial::interpret() {
  if (!plain && refusal.empty())
    plain = takeResult(sides.interpreter.run(inputs, {}));
  return plain ? &*plain : nullptr;
}

void Trial::ignoreOutput(size_t record, size_t slot) {
  uint32_t offset = record * interface.outputs.size() + slot;
  ignored.insert(Place{Place::Stage, offset, {}}.getKey());
}

/// Ignores the depth and the stencil that come too late for their tests.
void Trial::ignoreUntested() {
  for (auto [index, slot] : llvm::enumerate(interface.outputs))
    if (slot.key.builtIn == spv::BuiltInFragDepth ||
        slot.key.builtIn == spv::BuiltInFragStencilRefEXT)
      for (size_t record = 0; record < inputs.getNumRecords(); ++record)
        ignoreOutput(record, index);
}

/// Ignores what changes when the undefined values do.
void Trial::ignoreUndefined(const Outputs &poisoned) {
  if (poisoned.fault == Outputs::FloatToIntRange)
    original.fault = poisoned.fault;
  for (const Place &place : values.findChanges(original, poisoned)) {
    bool isUnwritten =
        place.memory == Place::Stage &&
        place.read(original) == getUnwrittenMark(place.scalar, 0) &&
        place.read(poisoned) == getUnwrittenMark(place.scalar, 1);
    if (ignored.insert(place.getKey()).second && !isUnwritten)
      undefined.push_back(place);
    // If it may be discarded, so may all its outputs be.
    if (place.memory == Place::Finished)
      for (size_t slot = 0; slot < interface.outputs.size(); ++slot)
        ignoreOutput(place.offset, slot);
  }
}

/// Without a driver nothing marks the outputs that are never written. They are
/// zeros that change with the interpreter's undefined values.
void Trial::ignoreUnwritten() {
  std::optional<Execution> other =
      takeResult(sides.interpreter.run(inputs, {Behaviour::Undefined, 0}));
  if (!other || other->hasStopped())
    return;
  for (const Place &place : values.findChanges(original, *other))
    if (place.memory == Place::Stage && !place.read(original))
      ignored.insert(place.getKey());
}

void Trial::findWritten() {
  Outputs initial = Outputs::getInitial(interface, inputs);
  initial.finished = original.finished;
  llvm::fill(initial.missing, 1);
  written = values.findChanges(initial, original);
  llvm::erase_if(written, [&](const Place &place) {
    return ignored.contains(place.getKey());
  });
}

Error Trial::runOriginal() {
  if (interface.hasEarlyTests)
    ignoreUntested();
  bool hasDriver = sides.vulkan.getInterpretedFeature().empty();
  bool interprets = sides.options.interprets || !hasDriver;
  for (unsigned poison = 0; hasDriver && poison <= sides.vulkan.isPoisonUsed();
       ++poison) {
    Expected<Outputs> outputs = sides.vulkan.run(inputs, poison);
    if (!outputs)
      return outputs.takeError();
    if (outputs->hasStopped()) {
      dropReason = "in the original " + outputs->faultText;
      return Error::success();
    }
    if (poison)
      ignoreUndefined(*outputs);
    else
      original = std::move(*outputs);
  }
  if (interprets && !interpret())
    return makeError("the original cannot be interpreted: " + refusal);
  if (!interface.hasIndependentRecords() && interpret())
    dropReason = getObjection(*plain, interface);
  if (!hasDriver && plain->hasStopped())
    dropReason = "in the original " + plain->faultText;
  if (interprets)
    original = *plain;
  if (!hasDriver && !isDropped() && !interface.outputs.empty())
    ignoreUnwritten();
  findWritten();
  return Error::success();
}

Report Trial::reportDifference(const char *category, std::string text) const {
  if (!refusal.empty())
    text += "\n  the original may permit this; it is not interpreted, as " +
            refusal;
  return {Verdict::Different, category, text, inputs.seed};
}

std::optional<Report> Trial::judgeFault() {
  Outputs::Fault fault = translated.fault;
  if (fault == Outputs::None || fault == original.fault)
    return std::nullopt;
  std::string text =
      formatv("in the {0} {1}", sides.target.getName(), translated.faultText);
  if (interpret() && takeResult(getExcuses().permits(fault)).value_or(false)) {
    if (fault != Outputs::FloatToIntRange)
      dropReason = "the original may do the same: " + text;
    return std::nullopt;
  }
  if (fault == Outputs::TimeOut && plain &&
      plain->steps > stepsPerSecond * sides.options.timeLimit)
    return Report{Verdict::Inconclusive, "too slow",
                  formatv("with seed {0}, {1}, and the original is slow too; "
                          "raise --time-limit",
                          inputs.seed, text),
                  std::nullopt};
  return reportDifference("faults", text);
}

std::vector<Place> Trial::findMismatches() {
  std::vector<Place> mismatches = values.findChanges(original, translated);
  llvm::erase_if(mismatches, [&](const Place &place) {
    if (ignored.contains(place.getKey()) ||
        values.agree(place, original, translated))
      return true;
    // Vulkan lets a driver assume that no infinity or NaN occurs.
    if (std::isfinite(place.readNumber(original)) ||
        sides.interpreter.preservesSpecials())
      return false;
    ignored.insert(place.getKey());
    undefined.push_back(place);
    return true;
  });
  return mismatches;
}

static void acceptZerosAsDiscards(const Outputs &original, Outputs &outputs) {
  size_t numSlots = outputs.missing.size();
  for (auto [index, finished] : llvm::enumerate(outputs.finished)) {
    auto words =
        llvm::ArrayRef(outputs.stage).slice(index * numSlots, numSlots);
    if (llvm::all_of(words, std::logical_not()))
      finished = original.finished[index];
  }
}

std::optional<Report> Trial::judge(Outputs outputs) {
  translated = std::move(outputs);
  if (std::optional<Report> report = judgeFault(); report || isDropped())
    return report;
  if (sides.target.discardsAsZero())
    acceptZerosAsDiscards(original, translated);
  Explanation explanation = {.unexplained = findMismatches()};
  if (!explanation.unexplained.empty() && interpret())
    explanation =
        takeResult(getExcuses().explain(explanation.unexplained, translated))
            .value_or(explanation);
  dropReason = explanation.objection;
  numSensitive = explanation.sensitive.size();
  for (const Place &place : explanation.undefined) {
    ignored.insert(place.getKey());
    undefined.push_back(place);
  }
  findWritten();
  size_t count = explanation.unexplained.size();
  if (isDropped() || !count)
    return std::nullopt;

  std::string text = formatv("{0} value{1} with seed {2}", count,
                             count == 1 ? "" : "s", inputs.seed);
  for (const Place &place :
       llvm::ArrayRef(explanation.unexplained).take_front(maxReportedValues))
    text += formatv("\n  {0}: {1} in the original, {2} in the {3}",
                    values.describe(place), values.format(place, original),
                    values.format(place, translated), sides.target.getName());
  return reportDifference("values differ", text);
}
