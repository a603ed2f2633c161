//===- RecoverLoops.cpp - Turn loops into for statements ------------------===//

#include "ShaderDialect/Dialect/Shader/Transforms/Utils.h"
#include "ShaderDialect/Dialect/Syntax/Passes.h"
#include "ShaderDialect/Dialect/Syntax/SyntaxOps.h"
#include "ShaderDialect/Dialect/Syntax/Transforms.h"
#include "mlir/IR/IRMapping.h"

namespace mlir::shader::syntax {
#define GEN_PASS_DEF_RECOVERLOOPSPASS
#include "ShaderDialect/Dialect/Syntax/Passes.h.inc"
} // namespace mlir::shader::syntax

using namespace mlir;
using namespace mlir::shader;
using syntax::ForOp;
using syntax::isStatement;

static bool isStep(Block &continuing) {
  return llvm::all_of(continuing, [](Operation &op) {
    return !isStatement(&op) || isa<StoreOp, YieldOp>(op);
  });
}

/// Whether `block` holds a `continue` of the loop that it is in.
static bool continues(Block &block) {
  if (isa<ContinueOp>(block.back()))
    return true;
  for (Operation &op : block)
    if (isa<IfOp, SwitchOp>(op))
      for (Region &region : op.getRegions())
        if (!region.empty() && continues(region.front()))
          return true;
  return false;
}

/// Moves a continuing region that cannot be a step into the body.
static void inlineContinuing(ForOp loop) {
  Block &body = loop.getBody().front();
  Region &continuing = loop.getStep();
  if (!continues(body)) {
    if (isa<YieldOp>(body.back())) {
      body.back().erase();
      body.getOperations().splice(body.end(),
                                  continuing.front().getOperations());
    }
    continuing.dropAllReferences();
    continuing.getBlocks().clear();
    return;
  }
  ShaderBuilder b(loop);
  Value resumed = b.var(b.getI1Type(), b.boolean(false), "resumed");
  b.setInsertionPointToStart(&body);
  IfOp::create(b, b.load(resumed)).getThenRegion().takeBody(continuing);
  b.fill(continuing, [&] { b.store(resumed, b.boolean(true)); });
}

/// Moves a leading `if (!c) break;` into the header.
static void recoverCondition(ForOp loop) {
  Block &body = loop.getBody().front();
  auto first =
      llvm::find_if(body, [](Operation &op) { return isStatement(&op); });
  auto test = dyn_cast<IfOp>(*first);
  if (!test || !test.getElseRegion().empty() ||
      !isa<BreakOp>(test.getThenRegion().front().front()))
    return;

  // What the rest of the body uses too is cheap, and can be written twice.
  ShaderBuilder b(test);
  Block *header = b.createBlock(&loop.getCondition());
  IRMapping copies;
  for (Operation &op : llvm::make_range(body.begin(), first))
    b.clone(op, copies);
  Value exit = copies.lookupOrDefault(test.getCondition());
  auto negation = exit.getDefiningOp<NotOp>();
  YieldOp::create(b, negation ? negation.getOperand() : b.bitNot(exit));

  auto eraseUnused = [](Operation *last) {
    while (last)
      if (Operation *op = std::exchange(last, last->getPrevNode());
          op->use_empty())
        op->erase();
  };
  Operation *last = test->getPrevNode();
  test.erase();
  eraseUnused(last);
  eraseUnused(header->back().getPrevNode());
}

/// Declares the variable just before the loop in its header, if it steps.
static void recoverCounter(ForOp loop) {
  Operation *before = loop->getPrevNode();
  while (before && !isStatement(before))
    before = before->getPrevNode();
  auto variable = dyn_cast_or_null<VarOp>(before);
  if (!variable || !variable.getInit() || loop.getStep().empty())
    return;
  bool steps = false;
  for (Operation *user : variable->getUsers()) {
    if (!loop->isAncestor(user))
      return;
    steps |= user->getParentRegion() == &loop.getStep();
  }
  if (steps)
    loop.getCounterMutable().assign(variable);
}

static void recoverLoop(LoopOp original) {
  ShaderBuilder b(original);
  auto loop = ForOp::create(b, Value());
  loop.getBody().takeBody(original.getBody());
  Region &continuing = original.getContinuing();
  if (!continuing.empty() && !isa<YieldOp>(continuing.front().front()))
    loop.getStep().takeBody(continuing);
  original.erase();

  if (!loop.getStep().empty() && !isStep(loop.getStep().front()))
    inlineContinuing(loop);
  recoverCondition(loop);
  recoverCounter(loop);
}

void syntax::recoverLoops(ModuleOp module) {
  SmallVector<LoopOp> loops = collectOps<LoopOp>(module);
  for (LoopOp loop : llvm::reverse(loops))
    recoverLoop(loop);
}

namespace {
struct RecoverLoops : syntax::impl::RecoverLoopsPassBase<RecoverLoops> {
  void runOnOperation() override { syntax::recoverLoops(getOperation()); }
};
} // namespace
