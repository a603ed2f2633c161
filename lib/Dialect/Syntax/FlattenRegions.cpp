//===- FlattenRegions.cpp - Regions that only SPIR-V needed ---------------===//
//
// Optimisers wrap an inlined function in a switch of one case, so that its
// returns can be breaks, and pass each value that a loop carries through the
// continuing region. Neither says anything to a reader.
//
//===----------------------------------------------------------------------===//

#include "ShaderDialect/Dialect/Shader/Transforms/Transforms.h"
#include "ShaderDialect/Dialect/Shader/Transforms/Utils.h"
#include "ShaderDialect/Dialect/Syntax/Passes.h"
#include "ShaderDialect/Dialect/Syntax/SyntaxOps.h"
#include "mlir/IR/IRMapping.h"

namespace mlir::shader::syntax {
#define GEN_PASS_DEF_FLATTENREGIONSPASS
#include "ShaderDialect/Dialect/Syntax/Passes.h.inc"
} // namespace mlir::shader::syntax

using namespace mlir;
using namespace mlir::shader;

/// The breaks and continues that leave each loop or switch.
using Exits = DenseMap<Operation *, SmallVector<Operation *, 2>>;

/// Whether all that follows `op` is a return of a value, a variable or nothing.
static bool isBeforeReturn(Operation *op) {
  Operation *next = op->getNextNode();
  if (isa<LoadOp>(next))
    next = next->getNextNode();
  return isa<ReturnOp>(next) && isa<FuncOp>(op->getParentOp());
}

/// Puts the ops of `source`, which ends in a yield, before `place`.
static void inlineBefore(Block &source, Operation *place) {
  source.back().erase();
  place->getBlock()->getOperations().splice(place->getIterator(),
                                            source.getOperations());
}

static bool unwrap(SwitchOp op, ArrayRef<Operation *> breaks) {
  if (op.getCases().size() != 1 || !op.getDefaultIndex())
    return false;
  Block &body = op.getCases()[0].front();

  if (!isa<YieldOp>(body.back()) || (!breaks.empty() && !isBeforeReturn(op)))
    return false;
  for (Operation *exit : breaks) {
    OpBuilder builder(exit);
    IRMapping copies;
    for (Operation *next = op->getNextNode(); next; next = next->getNextNode())
      builder.clone(*next, copies);
    exit->erase();
  }
  inlineBefore(body, op);
  op.erase();
  return true;
}

/// Whether `op` assigns one variable to another that has no name.
static bool passesOn(Operation &op) {
  auto store = dyn_cast<StoreOp>(op);
  auto load = store ? store.getValue().getDefiningOp<LoadOp>() : nullptr;
  auto source = load ? load.getPointer().getDefiningOp<VarOp>() : nullptr;
  return source && !source.getName();
}

static bool inlineContinuing(LoopOp loop, ArrayRef<Operation *> exits) {
  Region &continuing = loop.getContinuing();
  Operation &end = loop.getBody().front().back();
  if (continuing.empty() || !isa<YieldOp>(end) ||
      !isa<YieldOp>(continuing.front().back()) ||
      llvm::any_of(exits, llvm::IsaPred<ContinueOp>) ||
      llvm::none_of(continuing.front(), passesOn))
    return false;
  inlineBefore(continuing.front(), &end);
  continuing.getBlocks().clear();
  return true;
}

namespace {
struct FlattenRegions : syntax::impl::FlattenRegionsPassBase<FlattenRegions> {
  void runOnOperation() override {
    ModuleOp module = getOperation();
    SmallVector<Operation *> constructs;
    Exits exits;
    forEachOpOf<LoopOp, SwitchOp, BreakOp, ContinueOp>(
        module, [&](Operation *op) {
          if (op->getNumRegions())
            constructs.push_back(op);
          else
            exits[getExitTarget(op)].push_back(op);
        });
    bool hasChanged = false;
    for (Operation *op : constructs) {
      if (auto loop = dyn_cast<LoopOp>(op))
        hasChanged |= inlineContinuing(loop, exits[op]);
      else
        hasChanged |= unwrap(cast<SwitchOp>(op), exits[op]);
    }
    // The selectors are unused now, and so are variables that only crossed a
    // region.
    if (hasChanged) {
      sinkVariables(module);
      simplify(module);
    }
  }
};
} // namespace
