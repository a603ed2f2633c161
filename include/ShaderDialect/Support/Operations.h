//===- Operations.h - Cheaper forms of what MLIR does to ops --------------===//
//
// A shader has about a hundred ops, so the fixed costs of making, visiting and
// erasing each decide our speed.
//
//===----------------------------------------------------------------------===//

#ifndef SHADERDIALECT_SUPPORT_OPERATIONS_H
#define SHADERDIALECT_SUPPORT_OPERATIONS_H

#include "ShaderDialect/Support/Intern.h"
#include "mlir/IR/Builders.h"

namespace mlir::shader {

/// Creates an op whose properties the caller then sets. A null `result` means
/// none. `Op::create` spends most of its time on hashing the op's name and on
/// an `OperationState`, which this does without.
Operation *createOp(OpBuilder &builder, Location loc, OperationName name,
                    Type result, ArrayRef<Value> operands = {},
                    unsigned regions = 0);

namespace detail {
Operation *createOp(OpBuilder &builder, Location loc, TypeID kind, Type result,
                    ArrayRef<Value> operands, unsigned regions);
void forEachOpOf(Operation *root, ArrayRef<TypeID> kinds,
                 function_ref<void(Operation *)> visit);
} // namespace detail

template <typename Op>
Op createOp(OpBuilder &builder, Location loc, Type result,
            ArrayRef<Value> operands = {}, unsigned regions = 0) {
  return cast<Op>(detail::createOp(builder, loc, TypeID::get<Op>(), result,
                                   operands, regions));
}

template <typename Op>
Op createOp(ImplicitLocOpBuilder &builder, Type result,
            ArrayRef<Value> operands = {}, unsigned regions = 0) {
  return createOp<Op>(builder, builder.getLoc(), result, operands, regions);
}

/// Visits every op nested in `root`, parents first and in order. `visit` may
/// erase its op if that has no region, and insert before it.
void forEachOp(Operation *root, function_ref<void(Operation *)> visit);

/// As `forEachOp`, for the ops of the given types alone.
template <typename... Ops>
void forEachOpOf(Operation *root, function_ref<void(Operation *)> visit) {
  detail::forEachOpOf(root, {TypeID::get<Ops>()...}, visit);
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

/// As `op->erase()`, which goes over nested ops several times to cut cycles of
/// uses. This takes them once, from last to first, so each use must follow its
/// definition.
void eraseInOrder(Operation *op);

} // namespace mlir::shader

#endif // SHADERDIALECT_SUPPORT_OPERATIONS_H
