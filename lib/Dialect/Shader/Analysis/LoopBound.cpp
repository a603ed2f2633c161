//===- LoopBound.cpp - Loops that count to a limit ------------------------===//

#include "ShaderDialect/Dialect/Shader/Analysis/LoopBound.h"

using namespace mlir;
using namespace mlir::shader;

/// Keeps matching linear where one counter serves very many loops.
constexpr unsigned kMaxCounterUses = 128;

/// The comparison that must hold for `loop` to get past its first statement.
static CompareOp getLeadingTest(LoopOp loop) {
  auto first = llvm::find_if(loop.getBody().front(), [](Operation &op) {
    return getEffect(&op) >= Effect::Write;
  });
  auto exit = dyn_cast<IfOp>(*first);
  if (!exit || !isa<BreakOp>(exit.getThenRegion().front().back()))
    return nullptr;
  auto negation = exit.getCondition().getDefiningOp<NotOp>();
  return negation ? negation.getOperand().getDefiningOp<CompareOp>() : nullptr;
}

static VarOp getLoadedVariable(Value value, LoopOp loop) {
  auto load = value.getDefiningOp<LoadOp>();
  if (!load || load->getParentOfType<LoopOp>() != loop)
    return nullptr;
  return load.getPointer().getDefiningOp<VarOp>();
}

static StoreOp getOnlyStore(VarOp variable, LoopOp loop) {
  StoreOp only;
  unsigned count = 0;
  for (Operation *user : variable->getUsers()) {
    auto store = dyn_cast<StoreOp>(user);
    if (++count > kMaxCounterUses || !(store || isa<LoadOp>(user)))
      return nullptr;
    if (store && loop->isAncestor(store) && std::exchange(only, store))
      return nullptr;
  }
  return only && only->getParentOfType<LoopOp>() == loop ? only : nullptr;
}

std::optional<CountedLoop> CountedLoop::match(LoopOp loop) {
  CompareOp test = getLeadingTest(loop);
  if (!test || test.getPredicate() <= Predicate::NE)
    return std::nullopt;
  VarOp counter = getLoadedVariable(test.getLhs(), loop);
  StoreOp store = counter ? getOnlyStore(counter, loop) : nullptr;
  Operation *increment = store ? store.getValue().getDefiningOp() : nullptr;
  if (!isa_and_nonnull<AddOp, SubOp>(increment) ||
      !test.getLhs().getType().isInteger(32) ||
      getLoadedVariable(increment->getOperand(0), loop) != counter)
    return std::nullopt;
  int64_t step = getConstantInt(increment->getOperand(1)).value_or(0);
  if (isa<SubOp>(increment))
    step = -step;
  if (test.getPredicate() <= Predicate::LE ? step <= 0 : step >= 0)
    return std::nullopt;
  return CountedLoop{counter, test.getPredicate(), test.getRhs(), increment,
                     step};
}

bool CountedLoop::cannotOverflow() const {
  bool isSigned = isSignedLike(limit.getType());
  int64_t least = isSigned ? INT32_MIN : 0;
  int64_t most = isSigned ? INT32_MAX : int64_t(UINT32_MAX);
  int64_t last = getConstantInt(limit).value_or(step > 0 ? most : least);
  last += (predicate == Predicate::GT) - (predicate == Predicate::LT);
  return last + step >= least && last + step <= most;
}
