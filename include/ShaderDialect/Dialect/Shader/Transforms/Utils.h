//===- Utils.h - What passes over whole stages share ----------------------===//

#ifndef SHADERDIALECT_DIALECT_SHADER_TRANSFORMS_UTILS_H
#define SHADERDIALECT_DIALECT_SHADER_TRANSFORMS_UTILS_H

#include "ShaderDialect/Dialect/Shader/Analysis/Uses.h"
#include "ShaderDialect/Dialect/Shader/ShaderBuilder.h"
#include "ShaderDialect/Dialect/Shader/Transforms/Program.h"
#include "llvm/ADT/MapVector.h"
#include "llvm/ADT/TypeSwitch.h"

namespace mlir::shader {

/// Marks a `shader.global` that is initialised and never written.
constexpr StringLiteral kConstantData = "shader.constant_data";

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

/// Whether `op` is in the continuing region of a loop, where nothing may
/// return.
bool isInContinuing(Operation *op);

/// Whether `op` compares values of neighbouring invocations, as a derivative or
/// an implicit level of detail does.
bool takesDerivatives(Operation *op);

/// Whether `op` is float arithmetic that must not be contracted or reordered.
bool isPrecise(Operation *op);

/// Whether an op in `module` gives or takes floats of `width` bits, other than
/// to move them.
bool computesWithFloats(ModuleOp module, unsigned width);

/// As `--shader-simplify`, on a module or on one function or constant.
void simplify(Operation *root);
/// As `--shader-sink-variables`.
void sinkVariables(ModuleOp module);

/// Copies `value` part by part into a `type` of the same shape, as
/// `--shader-lower-aggregates` does for a change of layout.
Value convertParts(ShaderBuilder &b, Value value, Type type);

/// Whether anything but loads is done through `pointer`. Calls are followed
/// if `program` is given, and count as writes otherwise.
bool mayBeWritten(Value pointer, const Program *program = nullptr);

/// After the type or space of a variable has changed, updates all that is
/// derived from it, and copies functions whose calls no longer agree. Callees
/// must stand before their callers.
LogicalResult propagateTypes(Program &program);

/// Whether an array is better copied element by element than in a loop.
bool isShort(ArrayType array);

} // namespace mlir::shader

#endif // SHADERDIALECT_DIALECT_SHADER_TRANSFORMS_UTILS_H
