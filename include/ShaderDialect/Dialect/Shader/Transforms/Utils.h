//===- Utils.h - Edits that many passes make ------------------------------===//

#ifndef SHADERDIALECT_DIALECT_SHADER_TRANSFORMS_UTILS_H
#define SHADERDIALECT_DIALECT_SHADER_TRANSFORMS_UTILS_H

#include "ShaderDialect/Dialect/Shader/Analysis/Uses.h"
#include "ShaderDialect/Dialect/Shader/Transforms/Aggregates.h"
#include "ShaderDialect/Dialect/Shader/Transforms/Pointers.h"
#include "llvm/ADT/MapVector.h"
#include "llvm/ADT/TypeSwitch.h"

namespace mlir::shader {

inline void replaceOp(Operation *op, ValueRange values) {
  op->replaceAllUsesWith(values);
  op->erase();
}
inline void replaceOp(Operation *op, Value value) {
  op->getResult(0).replaceAllUsesWith(value);
  op->erase();
}

/// Appends a parameter with the given attributes.
BlockArgument appendParameter(FuncOp function, Type type,
                              ArrayRef<NamedAttribute> attributes);

/// The value that `variable` starts with, or null if it has no initialiser.
Value getInitialValue(ShaderBuilder &builder, VariableOpInterface variable);

/// Leaves `function`, with a zero if it has a result.
void returnAnything(ShaderBuilder &b, FuncOp function);

/// What to call the table that stands for `variable`.
StringRef getTableName(VarOp variable);

/// Applies `convert` to every type in the module, innermost first. Offsets and
/// strides stay as they are declared.
void replaceTypes(ModuleOp module, function_ref<Type(Type)> convert);

/// After the type or space of a variable has changed, updates all that is
/// derived from it, and copies functions whose calls no longer agree. Callees
/// must stand before their callers.
LogicalResult propagateTypes(Program &program);

} // namespace mlir::shader

#endif // SHADERDIALECT_DIALECT_SHADER_TRANSFORMS_UTILS_H
