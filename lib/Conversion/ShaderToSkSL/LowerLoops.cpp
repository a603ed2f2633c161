//===- LowerLoops.cpp - Turn every loop into a counted one ----------------===//
//
//   loop { BODY } continuing { STEP }
// becomes, unless it is a counted loop already,
//   for (int trip = 0; trip < CAP; ++trip) { BODY; STEP; }
// or, so that a `continue` in BODY does not skip STEP,
//   for (int trip = 0; trip < CAP; ++trip) { if (trip > 0) { STEP } BODY }
//
//===----------------------------------------------------------------------===//

#include "LoopAnalysis.h"
#include "Lowering.h"

namespace mlir::shader::sksl {
#define GEN_PASS_DEF_LOWERLOOPSPASS
#include "ShaderDialect/Conversion/ShaderToSkSL/Passes.h.inc"
} // namespace mlir::shader::sksl

using namespace mlir;
using namespace mlir::shader;
using namespace mlir::shader::sksl;

/// What two guards allow. It is over 2^32, so no counter outlasts it.
constexpr int64_t kMaxNestedTrips = int64_t(kMaxTrips) * (kMaxTrips - 1);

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
  auto counted = ForOp::create(b, name.empty() ? "i" : name, form.start,
                               form.predicate, form.limit, form.step);
  Block *body = b.createBlock(&counted.getBody(), {}, form.start.getType(),
                              loop.getLoc());
  form.test.erase();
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

static void makeGuarded(LoopOp loop, int64_t cap, bool hasContinue) {
  ShaderBuilder b(loop);
  auto isAfterFirst = [&](Value index) {
    return b.compare(Predicate::GT, index, b.zero(index.getType()));
  };
  if (cap <= kMaxTrips) {
    repeat(b, cap, "trip", [&](Value trip) {
      fillGuard(b, loop, hasContinue, [&] { return isAfterFirst(trip); });
    });
    return loop.erase();
  }
  // An inner guard's last trip only notes that no `break` came before it.
  int64_t laps = llvm::divideCeil(cap, kMaxTrips - 1);
  int64_t trips = llvm::divideCeil(cap, laps);
  repeat(b, laps, "lap", [&](Value lap) {
    Value done = b.var(b.getI1Type(), b.boolean(true), "done");
    repeat(b, trips + 1, "trip", [&](Value trip) {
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
struct LowerLoops : sksl::impl::LowerLoopsPassBase<LowerLoops> {
  using Base::Base;

  void runOnOperation() override {
    ModuleOp module = getOperation();
    Ranges ranges(module);
    SmallVector<std::pair<LoopOp, LoopFacts>, 0> loops;
    for (LoopOp loop : collectOps<LoopOp>(module))
      loops.emplace_back(loop, analyzeLoop(loop, ranges));
    int64_t cap = maxTrips ? int64_t(maxTrips) : kMaxNestedTrips;
    for (auto [loop, facts] : llvm::reverse(loops)) {
      if (facts.form)
        makeCounted(loop, *facts.form, facts.hasContinue);
      else
        makeGuarded(loop, facts.bound.value_or(cap), facts.hasContinue);
    }
  }
};
} // namespace
