//===- Patterns.cpp - Patterns that read like formulas --------------------===//

#include "ShaderDialect/Dialect/Shader/Patterns.h"

using namespace mlir;
using namespace mlir::shader;

LogicalResult Rewritten::apply(Operation *op, RewriterBase &rewriter,
                               function_ref<Rewritten(ShaderBuilder &)> rule) {
  ShaderBuilder b(op->getLoc(), rewriter);
  rewriter.startOpModification(op);
  Rewritten result = rule(b);
  if (result.kind == Unchanged) {
    rewriter.cancelOpModification(op);
    return failure();
  }
  rewriter.finalizeOpModification(op);
  if (!result.values.empty())
    rewriter.replaceOp(op, result.values);
  else if (result.kind == Replaced)
    rewriter.eraseOp(op);
  if (result.source && result.source->use_empty())
    rewriter.eraseOp(result.source);
  return success();
}
