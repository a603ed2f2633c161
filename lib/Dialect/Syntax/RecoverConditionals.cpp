//===- RecoverConditionals.cpp - Restore ?:, && and || --------------------===//
//
//   t = a; if (a) { t = b; }            becomes  t = a ? b : a;
//   if (c) { t = a; } else { t = b; }   becomes  t = c ? a : b;
// The first prints as `a && b`.
//
//===----------------------------------------------------------------------===//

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
static StoreOp getOnlyStore(Region &arm) {
  Operation &last = arm.front().back();
  auto store = dyn_cast_or_null<StoreOp>(last.getPrevNode());
  if (!store || !isa<YieldOp>(last))
    return nullptr;
  unsigned count = 0;
  for (Operation *op = store->getPrevNode(); op; op = op->getPrevNode())
    if (++count > kMaxArmOps || op->getNumResults() != 1 ||
        op->getNumRegions() || syntax::isStatement(op) ||
        getEffect(op) >= Effect::Write ||
        !(op->hasOneUse() || isa<ConstantOp, AddressOfOp>(op)))
      return nullptr;
  auto variable = store.getPointer().getDefiningOp<VarOp>();
  bool isTemporary = variable && variable.getName().value_or("").empty() &&
                     isScalarOrVector(getPointee(variable));
  return isTemporary ? store : nullptr;
}

/// The store to `variable` just before `op`.
static StoreOp getStoreBefore(IfOp op, Value variable) {
  Operation *before = op->getPrevNode();
  if (isa_and_nonnull<NotOp>(before))
    before = before->getPrevNode();
  auto store = dyn_cast_or_null<StoreOp>(before);
  return store && store.getPointer() == variable ? store : nullptr;
}

static bool reads(Region &arm, Value variable) {
  return llvm::any_of(arm.front(), [&](Operation &op) {
    return !isa<StoreOp>(op) && llvm::is_contained(op.getOperands(), variable);
  });
}

static void recover(IfOp op) {
  StoreOp first = getOnlyStore(op.getThenRegion());
  if (!first)
    return;
  Value variable = first.getPointer();
  bool hasElse = !op.getElseRegion().empty();
  StoreOp second =
      hasElse ? getOnlyStore(op.getElseRegion()) : getStoreBefore(op, variable);
  if (!second || second.getPointer() != variable ||
      (!hasElse && reads(op.getThenRegion(), variable)))
    return;

  ShaderBuilder b(op);
  Value condition = op.getCondition();
  auto negation = condition.getDefiningOp<NotOp>();
  if (negation)
    condition = negation.getOperand();
  auto choice =
      syntax::ConditionalOp::create(b, getPointee(variable), condition);
  b.store(variable, choice);
  for (auto [index, store] : llvm::enumerate(std::array{first, second})) {
    // A negated condition swaps the arms.
    bool whenTrue = (index == 0) != bool(negation);
    Region &arm = whenTrue ? choice.getThenRegion() : choice.getElseRegion();
    arm.takeBody(op->getRegion(index));
    if (arm.empty())
      b.fill(arm, [] {});
    Value value = store.getValue();
    store.erase();
    b.setInsertionPoint(&arm.front().back());
    arm.front().back().setOperands(value == condition ? b.boolean(whenTrue)
                                                      : value);
  }
  op.erase();
  if (negation && negation->use_empty())
    negation.erase();
}

namespace {
struct RecoverConditionals
    : syntax::impl::RecoverConditionalsPassBase<RecoverConditionals> {
  void runOnOperation() override {
    for (IfOp op : collectOps<IfOp>(getOperation()))
      recover(op);
  }
};
} // namespace
