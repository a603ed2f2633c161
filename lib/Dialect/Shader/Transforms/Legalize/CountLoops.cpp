//===- CountLoops.cpp - Turn every loop into a counted one ----------------===//
//
//   loop { BODY } continuing { STEP }
// becomes, unless it is a counted loop already,
//   for (int trip = 0; trip < CAP; ++trip) { BODY; STEP; }
// or, so that a `continue` in BODY does not skip STEP,
//   for (int trip = 0; trip < CAP; ++trip) { if (trip > 0) { STEP } BODY }
// A counter that reaches a subscript is then computed from `trip`.
//
//===----------------------------------------------------------------------===//

#include "Inductions.h"
#include "ShaderDialect/Dialect/Shader/Transforms/Passes.h"
#include "ShaderDialect/Dialect/Shader/Transforms/Utils.h"

namespace mlir::shader {
#define GEN_PASS_DEF_COUNTLOOPSPASS
#include "ShaderDialect/Dialect/Shader/Transforms/Passes.h.inc"
} // namespace mlir::shader

using namespace mlir;
using namespace mlir::shader;

/// Two guards of this many trips outlast any counter that is as wide as theirs.
constexpr unsigned kMinTripLimit = 65535;

/// Moves the ops of `region`, with its terminator, to the end of `block`.
static void append(Block &block, Region &region) {
  if (!block.empty())
    block.back().erase();
  block.getOperations().splice(block.end(), region.front().getOperations());
}

/// Moves the loop's body into `block`, and its continuing region after that.
static void appendTrip(Block &block, LoopOp loop, bool hasContinue) {
  append(block, loop.getBody());
  if (!hasContinue && !loop.getContinuing().empty() &&
      isa<YieldOp>(block.back()))
    append(block, loop.getContinuing());
}

static void makeCounted(LoopOp loop, CountedForm form, bool hasContinue,
                        ArrayRef<Induction> inductions) {
  VarOp variable = form.counter.variable;
  ShaderBuilder b(loop);
  StringRef name = variable.getName().value_or("");
  auto counted =
      CountedLoopOp::create(b, name.empty() ? "i" : name, form.start,
                            form.counter.predicate, form.limit, form.step);
  Block *body = b.createBlock(&counted.getBody(), {}, form.start.getType(),
                              loop.getLoc());
  auto getTrip = [&](Type type) {
    Value trip = counted.getIndex();
    if (getNumber(form.start) != 0)
      trip = b.sub(trip, b.constant(trip.getType(), form.start));
    if (getNumber(form.step) != 1)
      trip = b.div(trip, b.constant(trip.getType(), form.step));
    return b.convert(trip, type);
  };
  for (const Induction &induction : inductions)
    replaceLoads(b, loop, induction, buildInduction(b, induction, getTrip),
                 /*isStepLate=*/false);
  if (!body->empty())
    YieldOp::create(b);
  form.counter.test.erase();
  form.counter.update.erase();
  for (Operation *user : llvm::to_vector(variable->getUsers())) {
    b.setInsertionPoint(user);
    if (isa<LoadOp>(user))
      replaceOp(user, b.convert(counted.getIndex(), getPointee(variable)));
  }
  appendTrip(*body, loop, hasContinue);
  loop.erase();
}

/// Fills the body of a guard. `isLater` tells whether a trip has gone before.
static void fillGuard(ShaderBuilder &b, LoopOp loop, bool hasContinue,
                      function_ref<Value()> isLater) {
  Region &continuing = loop.getContinuing();
  if (hasContinue && !continuing.empty() &&
      !isa<YieldOp>(continuing.front().front()))
    IfOp::create(b, isLater()).getThenRegion().takeBody(continuing);
  YieldOp::create(b);
  appendTrip(*b.getInsertionBlock(), loop, hasContinue);
}

/// A guard whose first trips only bring its index to the counter's start.
static void makeLate(LoopOp loop, int64_t cap, bool hasContinue,
                     LateStart late) {
  ShaderBuilder b(loop);
  Induction induction = late.induction;
  Type type = b.getSIntType();
  Value start = b.convert(induction.start, type);
  Value origin = b.integer(type, late.origin);
  Value idle = induction.step < 0 ? b.sub(origin, start)
               : late.origin      ? b.sub(start, origin)
                                  : start;
  // From a start out of range the loop runs too, until it meets the subscript.
  if (late.provenFrom) {
    Value isPast = b.compare(Predicate::GE, idle, b.zero(type));
    Value isNear = b.compare(Predicate::LE, idle, b.integer(type, late.span));
    idle = b.select(b.bitAnd(isPast, isNear), idle, b.zero(type));
  }
  idle = b.var(type, idle, "idle");
  induction.start = b.integer(induction.start.getType(), late.origin);
  b.repeat(cap, "trip", [&](Value trip) {
    b.ifThen(b.compare(Predicate::LT, trip, b.load(idle)),
             [&] { ContinueOp::create(b); });
    Value value = buildInduction(b, induction,
                                 [&](Type to) { return b.convert(trip, to); });
    replaceLoads(b, loop, induction, value, hasContinue, late.provenFrom);
    fillGuard(b, loop, hasContinue,
              [&] { return b.compare(Predicate::GT, trip, b.load(idle)); });
  });
  loop.erase();
}

/// A guard's index takes the name of a counter that it replaces as it is.
static StringRef getIndexName(ArrayRef<Induction> inductions) {
  for (Induction induction : inductions)
    if (induction.step == 1 && getConstantInt(induction.start) == 0 &&
        isSignedLike(induction.start.getType()))
      return induction.variable.getName().value_or("trip");
  return "trip";
}

static void makeGuarded(LoopOp loop, int64_t cap, int64_t limit,
                        bool hasContinue, ArrayRef<Induction> inductions) {
  ShaderBuilder b(loop);
  auto isAfterFirst = [&](Value index) {
    return b.compare(Predicate::GT, index, b.zero(index.getType()));
  };
  auto replaceCounters = [&](function_ref<Value(Type)> getTrip) {
    for (const Induction &induction : inductions)
      replaceLoads(b, loop, induction, buildInduction(b, induction, getTrip),
                   hasContinue);
  };
  if (cap <= limit) {
    b.repeat(cap, getIndexName(inductions), [&](Value trip) {
      replaceCounters([&](Type type) { return b.convert(trip, type); });
      fillGuard(b, loop, hasContinue, [&] { return isAfterFirst(trip); });
    });
    return loop.erase();
  }
  // An inner guard's last trip only notes that no `break` came before it.
  int64_t laps = llvm::divideCeil(cap, limit - 1);
  int64_t trips = llvm::divideCeil(cap, laps);
  b.repeat(laps, "lap", [&](Value lap) {
    Value done = b.var(b.getI1Type(), b.boolean(true), "done");
    b.repeat(trips + 1, "trip", [&](Value trip) {
      b.ifThen(b.compare(Predicate::EQ, trip, b.integer(trip.getType(), trips)),
               [&] {
                 b.store(done, b.boolean(false));
                 BreakOp::create(b);
               });
      // This wraps just as the counter does.
      replaceCounters([&](Type type) {
        Value first = b.convert(lap, type);
        first = b.mul(first, b.integer(type, trips));
        return b.add(first, b.convert(trip, type));
      });
      fillGuard(b, loop, hasContinue,
                [&] { return isAfterFirst(b.add(lap, trip)); });
    });
    b.ifThen(b.load(done), [&] { BreakOp::create(b); });
  });
  loop.erase();
}

namespace {
struct CountLoops : shader::impl::CountLoopsPassBase<CountLoops> {
  using Base::Base;

  void runOnOperation() override {
    ModuleOp module = getOperation();
    if (tripLimit < kMinTripLimit) {
      emitError(module.getLoc())
          << "trip-limit must be at least " << kMinTripLimit;
      return signalPassFailure();
    }
    RangeAnalysis ranges(module, RangeAnalysis::Trusted);
    InductionAnalysis analysis(module, ranges, tripLimit);
    SmallVector<std::tuple<LoopOp, LoopBounds, Inductions>, 0> loops;
    for (LoopOp loop : collectOps<LoopOp>(module)) {
      LoopShape shape(loop);
      LoopBounds facts = findBounds(shape, ranges, tripLimit);
      loops.emplace_back(loop, facts, analysis.find(shape, facts));
    }
    int64_t limit = tripLimit;
    int64_t most = maxTrips ? int64_t(maxTrips) : limit * (limit - 1);
    for (auto &[loop, facts, inductions] : llvm::reverse(loops)) {
      int64_t cap = facts.bound.value_or(most);
      if (inductions.late)
        cap += inductions.late->span;
      // To run past an array is undefined, so one guard is enough. It does not
      // stop at the array's end, since on most GPUs such a loop goes on.
      if (inductions.arrayBound)
        cap = std::min(cap, limit);
      if (facts.form)
        makeCounted(loop, *facts.form, facts.hasContinue, inductions.fixed);
      else if (inductions.late)
        makeLate(loop, cap, facts.hasContinue, *inductions.late);
      else
        makeGuarded(loop, cap, limit, facts.hasContinue, inductions.fixed);
    }
  }
};
} // namespace
