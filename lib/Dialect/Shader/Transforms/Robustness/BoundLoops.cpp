//===- BoundLoops.cpp - End every loop ------------------------------------===//
//
// C++ lets a compiler assume that a loop ends, and from `while (i >= n) {}`
// conclude that `i < n`. A loop that does end, after 2^64 trips, tells it
// nothing:
//
//   if (all(trips == 0)) break;
//   trips -= uint2(trips.y == 0, 1);
//
//===----------------------------------------------------------------------===//

#include "Guards.h"

namespace mlir::shader {
#define GEN_PASS_DEF_BOUNDLOOPSPASS
#include "ShaderDialect/Dialect/Shader/Transforms/Passes.h.inc"
} // namespace mlir::shader

using namespace mlir;
using namespace mlir::shader;

/// Where each trip passes: after a leading test, which then still reads as the
/// loop's condition.
static Block::iterator getStart(LoopOp loop) {
  Block &body = loop.getBody().front();
  auto first = llvm::find_if(
      body, [](Operation &op) { return getEffect(&op) >= Effect::Write; });
  auto exit = dyn_cast<IfOp>(*first);
  bool isTest = exit && exit.getElseRegion().empty() &&
                isa<BreakOp>(exit.getThenRegion().front().front());
  return isTest ? std::next(first) : body.begin();
}

static void bound(LoopOp loop) {
  // A counter that is declared just before the loop can go in its header.
  Operation *previous = loop->getPrevNode();
  ShaderBuilder b(loop.getLoc(),
                  isa_and_nonnull<VarOp>(previous) ? previous : loop);
  Type pair = b.getUIntType(2);
  Value trips = b.var(pair, b.integer(pair, -1), "tripsLeft");
  b.setInsertionPoint(&loop.getBody().front(), getStart(loop));
  Value isZero = b.compare(Predicate::EQ, b.load(trips), b.zero(pair));
  b.ifThen(b.intrinsic(Intrinsic::All, isZero, b.getI1Type()),
           [&] { BreakOp::create(b); });
  Value low = b.load(b.part(trips, 1));
  Value borrow =
      b.convert(b.compare(Predicate::EQ, low, b.u32(0)), b.getUIntType());
  Value step = b.construct(pair, {borrow, b.u32(1)});
  b.store(trips, b.sub(b.load(trips), step));
}

namespace {
struct BoundLoops : shader::impl::BoundLoopsPassBase<BoundLoops> {
  void runOnOperation() override {
    SmallVector<LoopOp> loops = collectOps<LoopOp>(getOperation());
    RangeAnalysis ranges(getOperation(), RangeAnalysis::Untrusted);
    llvm::erase_if(loops, [&](LoopOp loop) {
      // Producers wrap code that they want to leave early in a single trip.
      bool repeats = !isa<BreakOp, ReturnOp>(loop.getBody().front().back()) ||
                     llvm::any_of(loop.getBody().front(), continues);
      return !repeats || ranges.isFinite(loop);
    });
    llvm::for_each(loops, bound);
  }
};
} // namespace
