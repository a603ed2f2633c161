//===- Patterns.h - Patterns that read like formulas ----------------------===//

#ifndef SHADERDIALECT_DIALECT_SHADER_PATTERNS_H
#define SHADERDIALECT_DIALECT_SHADER_PATTERNS_H

#include "ShaderDialect/Dialect/Shader/ShaderBuilder.h"
#include "mlir/IR/PatternMatch.h"

namespace mlir::shader {

/// Builds, before an op, the value that replaces its result. Where it does not
/// apply, it builds nothing and returns null.
template <typename Op>
using BuildFn = std::type_identity_t<Value (*)(ShaderBuilder &, Op)>;

/// The body of a pattern that is no more than `build`.
template <typename Op>
LogicalResult replaceByBuilt(Op op, PatternRewriter &rewriter,
                             BuildFn<Op> build) {
  ShaderBuilder b(op.getLoc(), rewriter);
  Value value = build(b, op);
  if (value)
    rewriter.replaceOp(op, value);
  return success(value != nullptr);
}

} // namespace mlir::shader

#endif // SHADERDIALECT_DIALECT_SHADER_PATTERNS_H
