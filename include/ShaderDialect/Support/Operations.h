//===- Operations.h - Cheaper forms of what MLIR does to ops --------------===//
//
// A shader has about a hundred ops, so the fixed costs of visiting and erasing
// each decide our speed.
//
//===----------------------------------------------------------------------===//

#ifndef SHADERDIALECT_SUPPORT_OPERATIONS_H
#define SHADERDIALECT_SUPPORT_OPERATIONS_H

#include "ShaderDialect/Support/Intern.h"
#include "mlir/IR/Builders.h"

namespace mlir::shader {

/// Visits the wanted ones of the ops that are nested in `root`, parents first
/// and in order. `visit` may erase its op if that has no region, and insert
/// before it.
template <typename Filter>
void forEachOpIf(Operation *root, Filter isWanted,
                 function_ref<void(Operation *)> visit) {
  for (Region &region : root->getRegions())
    for (Block &block : region)
      for (Operation &op : llvm::make_early_inc_range(block)) {
        bool hasRegions = op.getNumRegions();
        if (isWanted(op))
          visit(&op);
        if (hasRegions)
          forEachOpIf(&op, isWanted, visit);
      }
}

/// As `forEachOpIf`, for the ops of the given types.
template <typename... Ops>
void forEachOpOf(Operation *root, function_ref<void(Operation *)> visit) {
  forEachOpIf(root, [](Operation &op) { return (isa<Ops>(op) || ...); }, visit);
}

/// As `forEachOpOf`, for ops of any type.
inline void forEachOp(Operation *root, function_ref<void(Operation *)> visit) {
  forEachOpIf(root, [](Operation &) { return true; }, visit);
}

/// The ops of type `Op` nested in `root`, in order.
template <typename Op>
SmallVector<Op> collectOps(Operation *root) {
  SmallVector<Op> ops;
  forEachOpOf<Op>(root, [&](Operation *op) { ops.push_back(cast<Op>(op)); });
  return ops;
}

/// As `op->setDiscardableAttr(name, value)`.
void setAttr(Operation *op, StringRef name, Attribute value);

/// As `op->use_empty()`.
inline bool isUnused(Operation *op) {
  unsigned count = op->getNumResults();
  return count == 1 ? op->getResult(0).use_empty() : !count || op->use_empty();
}

} // namespace mlir::shader

#endif // SHADERDIALECT_SUPPORT_OPERATIONS_H
