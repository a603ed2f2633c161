//===- Fold.h - What folds and canonical patterns look through ------------===//

#ifndef SHADERDIALECT_LIB_DIALECT_SHADER_IR_FOLD_H
#define SHADERDIALECT_LIB_DIALECT_SHADER_IR_FOLD_H

#include "ShaderDialect/Dialect/Shader/ShaderOps.h"

namespace mlir::shader {

/// What `value` is a cast of, if that keeps its bits; or null.
Value getReinterpreted(Value value);

/// The matrix that `value` is the transpose of, or null.
Value getTransposed(Value value);

/// The operand of `vector` that holds a component, and its index there.
std::pair<Value, unsigned> findComponent(ConstructOp vector, unsigned index);

} // namespace mlir::shader

#endif // SHADERDIALECT_LIB_DIALECT_SHADER_IR_FOLD_H
