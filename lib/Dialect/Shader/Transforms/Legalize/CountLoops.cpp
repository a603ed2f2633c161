//===- CountLoops.cpp - Turn every loop into a counted one ----------------===//
//
//   loop { BODY } continuing { STEP }
// becomes, unless it is a counted loop already,
//   for (int trip = 0; trip < CAP; ++trip) { BODY; STEP; }
// or, so that a `continue` in BODY does not skip STEP,
//   for (int trip = 0; trip < CAP; ++trip) { if (trip > 0) { STEP } BODY }
//
//===----------------------------------------------------------------------===//

#include "LoopBounds.h"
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

static void makeCounted(LoopOp loop, CountedForm form, bool hasContinue) {
  VarOp variable = form.counter.variable;
  ShaderBuilder b(loop);
  StringRef name = variable.getName().value_or("");
  auto counted =
      CountedLoopOp::create(b, name.empty() ? "i" : name, form.start,
                            form.counter.predicate, form.limit, form.step);
  Block *body = b.createBlock(&counted.getBody(), {}, form.start.getType(),
                              loop.getLoc());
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

static void makeGuarded(LoopOp loop, int64_t cap, int64_t limit,
                        bool hasContinue) {
  ShaderBuilder b(loop);
  auto isAfterFirst = [&](Value index) {
    return b.compare(Predicate::GT, index, b.zero(index.getType()));
  };
  if (cap <= limit) {
    b.repeat(cap, "trip", [&](Value trip) {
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
    SmallVector<std::pair<LoopOp, LoopBounds>, 0> loops;
    for (LoopOp loop : collectOps<LoopOp>(module))
      loops.emplace_back(loop, findBounds(loop, ranges, tripLimit));
    int64_t cap =
        maxTrips ? int64_t(maxTrips) : int64_t(tripLimit) * (tripLimit - 1);
    for (auto [loop, facts] : llvm::reverse(loops)) {
      if (facts.form)
        makeCounted(loop, *facts.form, facts.hasContinue);
      else
        makeGuarded(loop, facts.bound.value_or(cap), tripLimit,
                    facts.hasContinue);
    }
  }
};
} // namespace
