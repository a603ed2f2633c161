//===- LoopBounds.cpp - How often a loop can run --------------------------===//
//
// A loop is bounded if it goes round again only while a counter, which every
// trip moves the same way, is on one side of a bounded value.
//
//===----------------------------------------------------------------------===//

#include "LoopBounds.h"

using namespace mlir;
using namespace mlir::shader;

/// A larger bound says no more than that an int has 32 bits.
constexpr double kMaxBound = 1 << 24;
/// Below this many steps from zero, a float counter loses under a sixteenth of
/// each step to rounding.
constexpr double kMaxFloatSteps = 1 << 19;

/// Also tells `ranges` what the counter can hold, for the loops inside.
static std::optional<int64_t> learnBound(Counter counter,
                                         RangeAnalysis &ranges) {
  Type type = counter.limit.getType();
  Predicate predicate = counter.predicate;
  bool subtracts = isa<SubOp>(counter.increment);
  Range start = ranges.get(counter.start), end = ranges.get(counter.limit);
  Range step = ranges.get(counter.step), possible = Range::of(type);
  // A falling counter is the mirror image of a rising one.
  bool falls = subtracts ? step.low > 0 : step.high < 0;
  if (subtracts != falls)
    step = -step;
  if (falls) {
    start = -start, end = -end, possible = -possible;
    predicate = mirror(predicate);
  }
  // A counter cannot pass a fixed limit ahead of it if it steps by one.
  bool meetsLimit = predicate == Predicate::NE && isIntegerLike(type) &&
                    step.isWithin(1, 1) && end.low == end.high &&
                    start.high < end.low;
  if (step.low <= 0 ||
      !(predicate == Predicate::LT || predicate == Predicate::LE || meetsLimit))
    return std::nullopt;

  Range reach = {start.low, std::max(start.high, end.high) + step.high};
  double steps = std::max(0.0, end.high - start.low) / step.low;
  if (isFloatLike(type)) {
    if (!reach.isWithin(-kMaxFloatSteps * step.low, kMaxFloatSteps * step.low))
      return std::nullopt;
    steps *= 16.0 / 15.0;
  }
  if (!reach.isWithin(possible) || !(steps < kMaxBound))
    return std::nullopt;
  // The step may follow the test that fails.
  reach.high += step.high;
  if (counter.startsOnce && reach.isWithin(possible))
    ranges.setContents(counter.variable, falls ? -reach : reach);
  // One trip for the last value that passes, and one to find that none does.
  return int64_t(steps) + 2;
}

/// Whether the counter is read only in the loop, and there before its step.
static bool isIndexOnly(LoopOp loop, Counter counter) {
  if (!counter.isUnconditional)
    return false;
  Block *block = counter.update->getBlock();
  return llvm::all_of(counter.variable->getUsers(), [&](Operation *user) {
    if (!isa<LoadOp>(user))
      return true;
    if (Operation *op = block->findAncestorOpInBlock(*user))
      return op->isBeforeInBlock(counter.update);
    return loop.getBody().isAncestor(user->getParentRegion());
  });
}

/// A scalar constant as the si32 or f32 attribute that `shader.counted_loop`
/// takes.
static TypedAttr getIndexConstant(Value value, bool negated = false) {
  auto constant = value.getDefiningOp<ConstantOp>();
  if (!constant)
    return nullptr;
  double number = getNumber(constant.getValue()) * (negated ? -1 : 1);
  if (value.getType().isF32())
    return number == 0 || std::isnormal(float(number))
               ? FloatAttr::get(value.getType(), number)
               : nullptr;
  return std::abs(number) > INT32_MAX
             ? nullptr
             : IntegerAttr::get(withSign(value.getType(), true), number);
}

static std::optional<CountedForm>
matchForm(const LoopShape &shape, Counter counter, unsigned tripLimit) {
  LoopOp loop = shape.loop;
  Value limit = counter.limit;
  CountedForm form{
      counter, getIndexConstant(counter.start), getIndexConstant(limit),
      getIndexConstant(counter.step, isa<SubOp>(counter.increment))};
  if (!counter.isWholeTest || !form.start || !form.limit || !form.step ||
      !isIndexOnly(loop, counter))
    return std::nullopt;
  std::optional<double> trips =
      countTrips(getNumber(form.start), counter.predicate,
                 getNumber(form.limit), getNumber(form.step));
  // Skia drops a loop that it counts no trip for, and rounds as it counts.
  if (!trips || *trips < 1 || *trips > tripLimit - isFloatLike(limit.getType()))
    return std::nullopt;
  // Neither the index may wrap, nor the distance that trips are counted from.
  double start = getNumber(form.start), step = getNumber(form.step);
  double distance = std::abs(getNumber(form.limit) - start) + std::abs(step);
  if (isIntegerLike(limit.getType()) &&
      std::max(distance, std::abs(start + *trips * step)) > INT32_MAX)
    return std::nullopt;

  if (counter.test->getParentRegion() != &loop.getBody() ||
      !counter.test.getElseRegion().empty() ||
      !isa<BreakOp>(counter.test.getThenRegion().front().front()))
    return std::nullopt;
  auto writes = [&](Operation &op) {
    return !isa<YieldOp>(op) && &op != counter.update &&
           getEffect(&op) >= Effect::Write;
  };
  for (Operation *op = counter.test->getPrevNode(); op; op = op->getPrevNode())
    if (writes(*op))
      return std::nullopt;
  // A `continue` would skip whatever else is moved to the end of the body.
  if (shape.hasContinue && llvm::any_of(loop.getContinuing().getOps(), writes))
    return std::nullopt;
  return form;
}

LoopBounds shader::findBounds(const LoopShape &shape, RangeAnalysis &ranges,
                              unsigned tripLimit) {
  LoopBounds facts{shape.hasContinue, {}, {}};
  if (shape.neverRepeats) {
    facts.bound = shape.hasContinue ? 2 : 1;
    return facts;
  }
  for (const Counter &counter : shape.counters) {
    if (!counter.start || !counter.stepsAfterEachTest)
      continue;
    std::optional<int64_t> bound =
        getGeometricBound(shape.loop, counter, ranges);
    // With a `continue`, a guard moves the continuing region to the next trip.
    if (!bound && counter.step && (bound = learnBound(counter, ranges)))
      *bound += shape.hasContinue &&
                counter.test->getParentRegion()->getRegionNumber() != 0;
    if (bound && (!facts.bound || bound < facts.bound))
      facts.bound = bound;
    // An unsigned counter that might wrap is not the int that is counted.
    if (!facts.form && counter.step &&
        (bound || !counter.limit.getType().isUnsignedInteger()))
      facts.form = matchForm(shape, counter, tripLimit);
  }
  return facts;
}
