//===- Effects.h - What keeps an op from moving -----------------*- C++ -*-===//

#ifndef SHADERDIALECT_LIB_DIALECT_SYNTAX_EFFECTS_H
#define SHADERDIALECT_LIB_DIALECT_SYNTAX_EFFECTS_H

#include "ShaderDialect/Dialect/Shader/Transforms/Utils.h"
#include "ShaderDialect/Dialect/Syntax/SyntaxOps.h"

namespace mlir::shader::syntax {

/// Whether `op` only declares or branches. The ops in its regions speak for
/// themselves.
inline bool isStructure(Operation *op) {
  return isa<IfOp, LoopOp, SwitchOp, VarOp, LetOp>(op) ||
         (op->getNumRegions() && hasTrait<BreakableLoop>(op)) ||
         (op == &op->getBlock()->back() && !isa<DiscardOp>(op));
}

/// The variable, parameter or computed pointer that `pointer` leads into.
inline Value getRoot(Value pointer) {
  if (auto components = pointer.getDefiningOp<ComponentsOp>())
    pointer = components.getBase();
  return getRootPointer(pointer);
}

/// Whether `root` is a variable of its function alone.
inline bool isLocal(Value root) {
  return root.getDefiningOp<VarOp>() && getSpace(root) != Space::Workgroup;
}

} // namespace mlir::shader::syntax

#endif // SHADERDIALECT_LIB_DIALECT_SYNTAX_EFFECTS_H
