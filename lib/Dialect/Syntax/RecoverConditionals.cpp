//===- RecoverConditionals.cpp - Restore ?:, && and || --------------------===//
//
//   t = a; if (a) { t = b; }            becomes  t = a ? b : a;
//   if (c) { t = a; } else { t = b; }   becomes  t = c ? a : b;
// The first prints as `a && b`.
//
//===----------------------------------------------------------------------===//

#include "ShaderDialect/Dialect/Shader/Analysis/Memory.h"
#include "ShaderDialect/Dialect/Shader/Transforms/Erase.h"
#include "ShaderDialect/Dialect/Shader/Transforms/Transforms.h"
#include "ShaderDialect/Dialect/Shader/Transforms/Utils.h"
#include "ShaderDialect/Dialect/Syntax/Passes.h"
#include "ShaderDialect/Dialect/Syntax/SyntaxOps.h"

namespace mlir::shader::syntax {
#define GEN_PASS_DEF_RECOVERCONDITIONALSPASS
#include "ShaderDialect/Dialect/Syntax/Passes.h.inc"
} // namespace mlir::shader::syntax

using namespace mlir;
using namespace mlir::shader;

/// Keeps expressions readable, and shallow enough for any parser.
constexpr unsigned kMaxArmOps = 12;

/// The store that ends `arm`, if all before it is one short expression.
static StoreOp getOnlyStore(Region &arm, MemoryAnalysis &memory) {
  Operation &last = arm.front().back();
  auto store = dyn_cast_or_null<StoreOp>(last.getPrevNode());
  if (!store || !isa<YieldOp>(last))
    return nullptr;
  unsigned count = 0;
  for (Operation *op = store->getPrevNode(); op; op = op->getPrevNode())
    if (++count > kMaxArmOps || op->getNumResults() != 1 ||
        op->getNumRegions() || syntax::isStatement(op) ||
        !(op->hasOneUse() || isa<ConstantOp, AddressOfOp>(op)) ||
        memory.getVisibleEffect(op) >= Effect::Write)
      return nullptr;
  auto variable = store.getPointer().getDefiningOp<VarOp>();
  bool isTemporary = variable && variable.getName().value_or("").empty() &&
                     Place(variable).isLocal() &&
                     isScalarOrVector(getPointee(variable));
  return isTemporary ? store : nullptr;
}

/// The store or declaration that sets `variable` just before `op`.
static Operation *getAssignmentBefore(IfOp op, VarOp variable) {
  Operation *before = op->getPrevNode();
  if (isa_and_nonnull<NotOp>(before))
    before = before->getPrevNode();
  auto store = dyn_cast_or_null<StoreOp>(before);
  bool assigns = store ? store.getPointer() == variable.getResult()
                       : before == variable && variable.getInit();
  return assigns ? before : nullptr;
}

/// Whether an op before `store` in its block reads what it overwrites.
static bool followsRead(StoreOp store, MemoryAnalysis &memory) {
  return llvm::any_of(
      llvm::make_range(store->getBlock()->begin(), store->getIterator()),
      [&](Operation &op) { return memory.mayAccess(&op, store.getPointer()); });
}

/// Lets the stored value stand for the variable, if that is all it ever holds.
static void forwardIfOnlyStore(StoreOp store, VarOp variable) {
  if (variable->getDiscardableAttr(ShaderDialect::kKept))
    return;
  SmallVector<Operation *> loads;
  for (Operation *user : variable->getUsers()) {
    if (user == store)
      continue;
    // A scan rather than isBeforeInBlock, which renumbers the block.
    Operation *op = store;
    for (unsigned i = 0; op && i < kMaxArmOps && !op->isAncestor(user); ++i)
      op = op->getNextNode();
    if (!isa<LoadOp>(user) || !op || !op->isAncestor(user))
      return;
    loads.push_back(user);
  }
  for (Operation *load : loads)
    replaceOp(load, store.getValue());
  store.erase();
  eraseWithOperands(variable, llvm::IsaPred<ConstantOp>);
}

static bool recover(IfOp op, MemoryAnalysis &memory) {
  StoreOp first = getOnlyStore(op.getThenRegion(), memory);
  if (!first)
    return false;
  auto variable = first.getPointer().getDefiningOp<VarOp>();
  Operation *second = nullptr;
  if (op.getElseRegion().empty()) {
    if (!followsRead(first, memory))
      second = getAssignmentBefore(op, variable);
  } else if (StoreOp store = getOnlyStore(op.getElseRegion(), memory);
             store && store.getPointer() == variable.getResult()) {
    second = store;
  }
  if (!second)
    return false;

  ShaderBuilder b(op);
  Value condition = op.getCondition();
  auto negation = condition.getDefiningOp<NotOp>();
  if (negation)
    condition = negation.getOperand();
  auto choice =
      syntax::ConditionalOp::create(b, getPointee(variable), condition);
  auto result = StoreOp::create(b, variable, choice);
  for (auto [index, assignment] :
       llvm::enumerate(std::array{first.getOperation(), second})) {
    // A negated condition swaps the arms.
    bool whenTrue = (index == 0) != bool(negation);
    Region &arm = whenTrue ? choice.getThenRegion() : choice.getElseRegion();
    arm.takeBody(op->getRegion(index));
    if (arm.empty())
      b.fill(arm, [] {});
    Value value = assignment->getOperands().back();
    if (assignment == variable)
      variable.getInitMutable().clear();
    else
      assignment->erase();
    b.setInsertionPoint(&arm.front().back());
    arm.front().back().setOperands(value == condition ? b.boolean(whenTrue)
                                                      : value);
  }
  op.erase();
  if (negation && negation->use_empty())
    negation.erase();
  forwardIfOnlyStore(result, variable);
  return true;
}

/// Whether `op` is in more than `maxNesting` statements, unless that is 0.
static bool isTooDeep(Operation *op, unsigned maxNesting) {
  unsigned nesting = 0;
  while (maxNesting && !isa<FuncOp, ModuleOp>(op = op->getParentOp()))
    if (++nesting > maxNesting)
      return true;
  return false;
}

static void recoverAll(ModuleOp module, unsigned maxNesting) {
  MemoryAnalysis memory;
  bool hasChanged = false;
  for (IfOp op : collectOps<IfOp>(module))
    hasChanged |= !isTooDeep(op, maxNesting) && recover(op, memory);
  // What two arms assigned can now be set where it is declared.
  if (hasChanged)
    sinkVariables(module);
}

namespace {
struct RecoverConditionals
    : syntax::impl::RecoverConditionalsPassBase<RecoverConditionals> {
  using Base::Base;

  void runOnOperation() override { recoverAll(getOperation(), maxNesting); }
};
} // namespace
