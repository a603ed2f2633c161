//===- Erase.h - Erasing an op with what only it used -----------*- C++ -*-===//

#ifndef SHADERDIALECT_DIALECT_SHADER_TRANSFORMS_ERASE_H
#define SHADERDIALECT_DIALECT_SHADER_TRANSFORMS_ERASE_H

#include "mlir/IR/Operation.h"
#include "llvm/ADT/SetVector.h"

namespace mlir::shader {

/// Erases `op`, and then each op that this leaves unused and that `mayGo`.
inline void eraseWithOperands(Operation *op,
                              function_ref<bool(Operation *)> mayGo) {
  for (SmallVector<Operation *, 8> doomed{op}; !doomed.empty();) {
    op = doomed.pop_back_val();
    llvm::SmallSetVector<Operation *, 4> sources;
    for (Value operand : op->getOperands())
      if (Operation *source = operand.getDefiningOp())
        sources.insert(source);
    op->erase();
    for (Operation *source : sources)
      if (source->use_empty() && mayGo(source))
        doomed.push_back(source);
  }
}

} // namespace mlir::shader

#endif // SHADERDIALECT_DIALECT_SHADER_TRANSFORMS_ERASE_H
