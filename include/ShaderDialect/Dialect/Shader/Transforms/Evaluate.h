//===- Evaluate.h - Integer arithmetic at compile time --------------------===//

#ifndef SHADERDIALECT_DIALECT_SHADER_TRANSFORMS_EVALUATE_H
#define SHADERDIALECT_DIALECT_SHADER_TRANSFORMS_EVALUATE_H

#include "ShaderDialect/Dialect/Shader/ShaderOps.h"

namespace mlir::shader {

using KnownInteger = function_ref<std::optional<int64_t>(Value)>;

/// The result of `op`, extended by its sign, if that and its operands are
/// scalar integers of at most 32 bits and `getOperand` knows all the latter.
std::optional<int64_t> evaluateInteger(Operation *op, KnownInteger getOperand);

/// By symbol, what such specialisation constants are if the host sets none.
DenseMap<StringAttr, int64_t> evaluateDefaults(ModuleOp module);

/// The constant that `constant` is a 32-bit integer cast of, or null.
FlatSymbolRefAttr getCastSource(SpecConstantOp constant);

} // namespace mlir::shader

#endif // SHADERDIALECT_DIALECT_SHADER_TRANSFORMS_EVALUATE_H
