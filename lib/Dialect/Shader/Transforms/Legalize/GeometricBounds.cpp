//===- GeometricBounds.cpp - Bound a counter that is multiplied -----------===//
//
// A counter such as `d += d` or `n >>= 1` gets far in few trips, so the range
// of its values is simply followed, trip by trip, until none passes the test.
//
//===----------------------------------------------------------------------===//

#include "LoopBounds.h"

#include <cfloat>

using namespace mlir;
using namespace mlir::shader;

constexpr int64_t kMaxTrips = 1024;
constexpr unsigned kMaxUpdateDepth = 3;
/// The error of one float operation, even at relaxed precision.
constexpr double kError = 1e-3;

namespace {
class Follower {
public:
  Follower(LoopOp loop, Counter counter, RangeAnalysis &ranges)
      : loop(loop), counter(counter), ranges(ranges),
        type(counter.limit.getType()) {}

  bool dependsOnCounter(Value value, unsigned depth = 0);
  /// The counter after an update, given what it was.
  Range update(Range range) {
    return evaluate(counter.increment->getResult(0), range, 0);
  }
  /// How many tests in a row can pass, if the first sees `range`.
  std::optional<int64_t> countPasses(Range range);

  /// All that the tests have seen.
  Range seen = Range::none();

private:
  bool isCounter(Value value);
  std::optional<Range> getFactor(Value value, unsigned depth);
  Range evaluate(Value value, Range range, unsigned depth);
  Range fit(Range exact);
  Range getPassing(Range range);

  LoopOp loop;
  Counter counter;
  RangeAnalysis &ranges;
  Type type;
};
} // namespace

static bool isFollowed(Operation *op, unsigned depth) {
  return depth < kMaxUpdateDepth &&
         isa_and_nonnull<AddOp, SubOp, MulOp, DivOp, ShlOp, ShrOp>(op);
}

/// What `op` gives without rounding or wrapping.
static Range apply(Operation *op, Range a, Range b) {
  if ((isa<DivOp>(op) && b.low <= 0 && b.high >= 0) ||
      (isa<ShlOp, ShrOp>(op) && !b.isWithin(0, 31)))
    return {};
  Range range = Range::none();
  for (double x : {a.low, a.high})
    for (double y : {b.low, b.high}) {
      double corner = isa<AddOp>(op)   ? x + y
                      : isa<SubOp>(op) ? x - y
                      : isa<MulOp>(op) ? x * y
                      : isa<DivOp>(op) ? x / y
                      : isa<ShlOp>(op) ? std::ldexp(x, int(y))
                                       : std::floor(std::ldexp(x, -int(y)));
      if (std::isnan(corner))
        return {};
      range = range.join({corner, corner});
    }
  return range;
}

/// Allows for rounding, for flushing to zero and for overflow.
static Range loosen(Range range) {
  auto raise = [](double x) {
    x = x * (x > 0 ? 1 + kError : 1 - kError) + FLT_MIN;
    return std::abs(x) > FLT_MAX ? x * INFINITY : x;
  };
  return {-raise(-range.low), raise(range.high)};
}

bool Follower::isCounter(Value value) {
  auto load = value.getDefiningOp<LoadOp>();
  return load && load.getPointer() == counter.variable.getResult() &&
         load->getParentOp() == loop;
}

bool Follower::dependsOnCounter(Value value, unsigned depth) {
  Operation *op = value.getDefiningOp();
  return isCounter(value) ||
         (isFollowed(op, depth) &&
          llvm::any_of(op->getOperands(), [&](Value operand) {
            return dependsOnCounter(operand, depth + 1);
          }));
}

/// If the float `value` is a multiple of the counter, which one. Ranges alone
/// would not see that `d - d * 0.5` shrinks.
std::optional<Range> Follower::getFactor(Value value, unsigned depth) {
  if (isCounter(value))
    return Range{1, 1};
  Operation *op = value.getDefiningOp();
  if (!isFollowed(op, depth))
    return std::nullopt;
  std::optional<Range> lhs = getFactor(op->getOperand(0), depth + 1);
  std::optional<Range> rhs = getFactor(op->getOperand(1), depth + 1);
  if (isa<AddOp, SubOp>(op) ? !lhs || !rhs
                            : !lhs == !rhs || (rhs && isa<DivOp>(op)))
    return std::nullopt;
  return loosen(apply(op, lhs ? *lhs : ranges.get(op->getOperand(0)),
                      rhs ? *rhs : ranges.get(op->getOperand(1))));
}

Range Follower::fit(Range exact) {
  if (isFloatLike(type))
    return loosen(exact);
  Range range = {std::trunc(exact.low), std::trunc(exact.high)};
  if (range.isWithin(Range::of(type)))
    return range;
  if (range.low != range.high || std::abs(range.low) > 0x1p52)
    return Range::of(type);
  auto bits = uint32_t(int64_t(range.low));
  double wrapped = isSignedLike(type) ? double(int32_t(bits)) : double(bits);
  return {wrapped, wrapped};
}

Range Follower::evaluate(Value value, Range range, unsigned depth) {
  if (isCounter(value))
    return range;
  Operation *op = value.getDefiningOp();
  if (!isFollowed(op, depth) || value.getType() != type)
    return ranges.get(value);
  // Near overflow a part may be infinite, though the multiple is not.
  if (isFloatLike(type) && range.isWithin(-0x1p64, 0x1p64))
    if (std::optional<Range> factor = getFactor(value, depth);
        factor && factor->isWithin(0, 0x1p16))
      return fit(
          {std::min(range.low * factor->low, range.low * factor->high),
           std::max(range.high * factor->low, range.high * factor->high)});
  Range lhs = evaluate(op->getOperand(0), range, depth + 1);
  return fit(apply(op, lhs, evaluate(op->getOperand(1), range, depth + 1)));
}

/// The part of `range` that may pass the test.
Range Follower::getPassing(Range range) {
  Range limit = ranges.get(counter.limit);
  auto getBelow = [&](Range values, double top, bool isStrict) {
    if (isStrict && values.low >= top)
      return Range::none();
    top -= isStrict && isIntegerLike(type);
    return Range{values.low, std::min(values.high, top)};
  };
  Predicate predicate = counter.predicate;
  if (predicate == Predicate::LT || predicate == Predicate::LE)
    return getBelow(range, limit.high, predicate == Predicate::LT);
  if (predicate == Predicate::GT || predicate == Predicate::GE)
    return -getBelow(-range, -limit.low, predicate == Predicate::GT);
  if (predicate == Predicate::NE && isIntegerLike(type) &&
      limit.low == limit.high)
    return {range.low + (range.low == limit.low),
            range.high - (range.high == limit.low)};
  return range;
}

std::optional<int64_t> Follower::countPasses(Range range) {
  for (int64_t passes = 0; passes < kMaxTrips; ++passes) {
    seen = seen.join(range);
    Range passing = getPassing(range);
    if (passing.low > passing.high)
      return passes;
    Range next = update(passing);
    if (range.isWithin(next))
      break;
    range = next;
  }
  return std::nullopt;
}

std::optional<int64_t> shader::getGeometricBound(LoopOp loop, Counter counter,
                                                 RangeAnalysis &ranges) {
  Type type = counter.limit.getType();
  Follower follower(loop, counter, ranges);
  if (!counter.isUnconditional || !(type.isInteger(32) || type.isF32()) ||
      !follower.dependsOnCounter(
          counter.step ? counter.step : counter.increment->getResult(0)))
    return std::nullopt;
  Range start = ranges.get(counter.start);
  // A float that could be anything could be NaN.
  if (!counter.stopsAtNaN &&
      !start.join(ranges.get(counter.limit)).isWithin(-FLT_MAX, FLT_MAX))
    return std::nullopt;
  std::optional<int64_t> passes = follower.countPasses(start);
  if (!passes)
    return std::nullopt;

  Block *block = counter.test->getBlock();
  bool testsFirst = counter.isWholeTest &&
                    (block == counter.update->getBlock()
                         ? counter.test->isBeforeInBlock(counter.update)
                         : block->getParent() == &loop.getBody());
  if (testsFirst && counter.startsOnce) {
    ranges.setContents(counter.variable, follower.seen);
  } else if (!testsFirst) {
    std::optional<int64_t> later = follower.countPasses(follower.update(start));
    passes = later ? std::max(passes, later) : later;
  }
  // A trip for the test that fails, and one if a guard moves it to the next.
  return passes ? std::optional(*passes + 2) : passes;
}
