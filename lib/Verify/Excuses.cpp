//===- Excuses.cpp - What the original leaves open ------------------------===//
//
// A value that changes with an undefined one can be anything. One that changes
// with rounding must lie near those that the original reaches.
//
//===----------------------------------------------------------------------===//

#include "Excuses.h"

#include "llvm/ADT/STLExtras.h"

#include <cmath>

using namespace mlir::shader::verify;
using llvm::ArrayRef;
using llvm::Error;
using llvm::Expected;

constexpr unsigned numUndefinedChoices = 6, numOrders = 4;
/// Every mismatch gets the first number of roundings. One that is about to be
/// reported gets more, within a budget: a chaotic shader has rare results.
constexpr unsigned numRoundings = 24, maxRoundings = 2000;
constexpr uint64_t maxSteps = 20'000'000;

std::string mlir::shader::verify::getObjection(const Execution &execution,
                                               const Interface &interface) {
  // A fault of one vertex or pixel leaves the others defined.
  if (execution.fault != Outputs::None && !interface.hasIndependentRecords())
    return "in the original " + execution.faultText;
  return execution.race.empty()
             ? ""
             : "in the original threads race for " + execution.race;
}

void Excuses::Suspect::add(double number) {
  numWidenings += number < low || number > high;
  low = std::fmin(low, number);
  high = std::fmax(high, number);
  ++count;
  sum += number;
  sumOfSquares += number * number;
}

/// How far beyond the range a value may lie: no runs reach its very ends.
double Excuses::Suspect::getMargin() const {
  double width = high - low;
  // An integer that only flips between two neighbours gets none.
  if (!place.scalar.isFloat())
    return std::floor(width / 2);
  // One over a random distance keeps setting records, by ever more.
  double deviation = std::sqrt(sumOfSquares * count - sum * sum) / count;
  bool hasLongTail = numWidenings >= 4 && width > 10 * deviation &&
                     2 * width > std::max(-low, high);
  return hasLongTail ? 16 * width : width;
}

/// Widens the range of `suspect` by what `other` has, and returns whether the
/// translation's value is now accounted for.
bool Excuses::isCovered(Suspect &suspect, const Outputs &other,
                        const Outputs &translated) const {
  const Place &place = suspect.place;
  if (values.agree(place, other, translated))
    return true;
  if (place.memory == Place::Finished)
    return false;
  double number = place.readNumber(other);
  if (!std::isfinite(number))
    return !values.agree(place, other, plain);
  suspect.add(number);
  double margin = suspect.getMargin();
  double given = place.readNumber(translated);
  return given >= suspect.low - margin && given <= suspect.high + margin;
}

/// The orders are too many to try, so one that matters spoils all of a memory.
void Excuses::blameOrder(const Execution &other) {
  for (const Place &place : values.findChanges(plain, other)) {
    auto liesBeside = [&](const Suspect &suspect) {
      return std::max<int>(suspect.place.memory, Place::Stage) ==
             std::max<int>(place.memory, Place::Stage);
    };
    if (values.agree(place, plain, other) ||
        llvm::none_of(suspects, liesBeside))
      continue;
    result.objection = "in the original " + values.getName(place) +
                       " depends on the order of threads" +
                       (interface.tracesRays() ? " or of a ray's hits" : "");
    return;
  }
}

Error Excuses::observe(Behaviour behaviour, ArrayRef<uint8_t> focus,
                       const Outputs &translated) {
  Expected<Execution> other = interpreter.run(inputs, behaviour, focus);
  if (!other)
    return other.takeError();
  steps += other->steps;
  result.objection = getObjection(*other, interface);
  if (!result.objection.empty())
    return Error::success();
  if (behaviour.kind == Behaviour::Order) {
    blameOrder(*other);
    return Error::success();
  }
  bool isRounding = behaviour.kind == Behaviour::Rounding;
  isInexact = !isRounding || other->isInexact;
  llvm::erase_if(suspects, [&](Suspect &suspect) {
    const Place &place = suspect.place;
    if (!focus.empty() && !focus[values.getRecord(place)])
      return false;
    bool isExcused = !values.isGiven(place, *other) ||
                     (isRounding ? isCovered(suspect, *other, translated)
                                 : !values.agree(place, plain, *other));
    if (isExcused)
      (isRounding ? result.sensitive : result.undefined).push_back(place);
    return isExcused;
  });
  return Error::success();
}

Bytes Excuses::getFocus(ArrayRef<Suspect> wanted) const {
  if (!interface.hasIndependentRecords() ||
      llvm::any_of(suspects,
                   [](auto &other) { return other.place.memory >= 0; }))
    return {};
  Bytes focus(inputs.getNumRecords());
  for (const Suspect &suspect : wanted)
    focus[values.getRecord(suspect.place)] = 1;
  return focus;
}

Error Excuses::tryRoundings(const Outputs &translated) {
  unsigned index = 0;
  for (; index < numRoundings && isOpen(); ++index)
    if (Error error = observe({Behaviour::Rounding, index}, getFocus(suspects),
                              translated))
      return error;
  // One value that resists is enough for a verdict.
  while (isOpen()) {
    uint64_t first = suspects.front().place.getKey();
    Bytes focus = getFocus(suspects.front());
    unsigned end = index + maxRoundings;
    for (steps = 0; isOpen() && suspects.front().place.getKey() == first;) {
      if (!isInexact || index == end || steps > maxSteps)
        return Error::success();
      if (Error error =
              observe({Behaviour::Rounding, index++}, focus, translated))
        return error;
    }
  }
  return Error::success();
}

Expected<Explanation> Excuses::explain(ArrayRef<Place> mismatches,
                                       const Outputs &translated) {
  for (const Place &place : mismatches) {
    if (place.memory == Place::Stage &&
        translated.missing[values.getSlot(place)])
      return Explanation{.unexplained = mismatches};
    double number = place.readNumber(plain);
    if (!std::isfinite(number))
      number = NAN;
    if (!values.isGiven(place, plain))
      result.sensitive.push_back(place);
    else if (!values.agree(place, plain, translated))
      suspects.push_back({place, number, number});
  }
  for (unsigned i = 0; i < numUndefinedChoices && isOpen(); ++i)
    if (Error error =
            observe({Behaviour::Undefined, i}, getFocus(suspects), translated))
      return error;
  bool hasOrder = !interface.hasIndependentRecords() || interface.tracesRays();
  for (unsigned i = 0; hasOrder && i < numOrders && isOpen(); ++i)
    if (Error error = observe({Behaviour::Order, i}, {}, translated))
      return error;
  if (Error error = tryRoundings(translated))
    return error;
  for (const Suspect &suspect : suspects)
    result.unexplained.push_back(suspect.place);
  return std::move(result);
}

Expected<bool> Excuses::permits(Outputs::Fault fault) {
  // Which of the two an index out of range is depends on what it indexes.
  constexpr uint32_t strays = 1 << Outputs::Trap | 1 << Outputs::WildAccess;
  uint32_t alike = strays >> fault & 1 ? strays : 1 << fault;
  if (plain.faults & alike)
    return true;
  for (auto [kind, count] :
       {std::pair(Behaviour::Undefined, numUndefinedChoices),
        std::pair(Behaviour::Order, numOrders),
        std::pair(Behaviour::Rounding, maxRoundings)}) {
    for (unsigned i = 0; i < count && (i < numRoundings || steps < maxSteps);
         ++i) {
      Expected<Execution> other = interpreter.run(inputs, {kind, i});
      if (!other)
        return other.takeError();
      if (other->faults & alike)
        return true;
      if (kind == Behaviour::Rounding && !other->isInexact)
        break;
      steps += other->steps;
    }
  }
  return false;
}
