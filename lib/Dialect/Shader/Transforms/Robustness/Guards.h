//===- Guards.h - What the robustness passes share ------------------------===//

#ifndef SHADERDIALECT_LIB_DIALECT_SHADER_TRANSFORMS_ROBUSTNESS_GUARDS_H
#define SHADERDIALECT_LIB_DIALECT_SHADER_TRANSFORMS_ROBUSTNESS_GUARDS_H

#include "ShaderDialect/Dialect/Shader/Analysis/Ranges.h"
#include "ShaderDialect/Dialect/Shader/Transforms/Passes.h"
#include "ShaderDialect/Dialect/Shader/Transforms/Robustness.h"

namespace mlir::shader {

/// An integer scalar as a `ui32`, which is past any end where the integer is
/// negative or too large.
Value toIndex(ShaderBuilder &b, Value index);

/// `index` as a `ui32` below `length`, which is not 0.
Value clampIndex(ShaderBuilder &b, Value index, Value length);

/// The conjunction of two conditions, of which a null one is true.
Value conjoin(ShaderBuilder &b, Value lhs, Value rhs);

/// Reads a scalar builtin input as a `ui32`, declaring it if need be.
Value readCount(Program &program, ShaderBuilder &b, Builtin builtin);

} // namespace mlir::shader

#endif // SHADERDIALECT_LIB_DIALECT_SHADER_TRANSFORMS_ROBUSTNESS_GUARDS_H
