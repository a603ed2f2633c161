//===- CreateOp.h - A short cut for the most frequent ops -----------------===//

#ifndef SHADERDIALECT_SUPPORT_CREATEOP_H
#define SHADERDIALECT_SUPPORT_CREATEOP_H

#include "mlir/IR/Builders.h"

namespace mlir::shader {

/// Creates an op without regions, whose properties the caller then sets. A null
/// `result` means none. `Op::create` spends much of its time on hashing the
/// op's name and on an `OperationState`, which this does without.
template <typename Op>
Op createOp(OpBuilder &builder, Location loc, Type result,
            ArrayRef<Value> operands = {}) {
  MLIRContext *context = builder.getContext();
  return cast<Op>(builder.insert(Operation::create(
      loc, *RegisteredOperationName::lookup(TypeID::get<Op>(), context),
      ArrayRef(&result, result ? 1 : 0), operands, DictionaryAttr::get(context),
      /*properties=*/nullptr, /*successors=*/{}, /*numRegions=*/0)));
}

template <typename Op>
Op createOp(ImplicitLocOpBuilder &builder, Type result,
            ArrayRef<Value> operands = {}) {
  return createOp<Op>(builder, builder.getLoc(), result, operands);
}

} // namespace mlir::shader

#endif // SHADERDIALECT_SUPPORT_CREATEOP_H
