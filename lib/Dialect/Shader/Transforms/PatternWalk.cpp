//===- PatternWalk.cpp - Apply patterns in one walk -----------------------===//

#include "ShaderDialect/Dialect/Shader/Transforms/PatternWalk.h"
#include "ShaderDialect/Support/Operations.h"
#include "mlir/Rewrite/FrozenRewritePatternSet.h"
#include "mlir/Rewrite/PatternApplicator.h"

using namespace mlir;
using namespace mlir::shader;

struct PatternWalk::Prepared {
  explicit Prepared(RewritePatternSet given)
      : patterns(std::move(given)), applicator(patterns) {
    applicator.applyDefaultCostModel();
    for (OperationName root :
         llvm::make_first_range(patterns.getOpSpecificNativePatterns()))
      kinds[root].hasPatterns = true;
  }

  struct Treatment {
    bool isFolded = false, hasPatterns = false;
  };

  FrozenRewritePatternSet patterns;
  PatternApplicator applicator;
  DenseMap<OperationName, Treatment> kinds;
};

PatternWalk::PatternWalk(RewritePatternSet patterns,
                         ArrayRef<OperationName> folded)
    : prepared(std::make_shared<Prepared>(std::move(patterns))) {
  for (OperationName kind : folded)
    prepared->kinds[kind].isFolded = true;
}

/// Replaces the one result of `op` by the value that it folds to, if any.
static bool fold(Operation *op, PatternRewriter &rewriter) {
  SmallVector<Attribute, 4> noConstants(op->getNumOperands());
  SmallVector<OpFoldResult, 1> results;
  if (failed(op->fold(noConstants, results)) || results.size() != 1 ||
      !isa<Value>(results[0]))
    return false;
  rewriter.replaceOp(op, cast<Value>(results[0]));
  return true;
}

void PatternWalk::apply(Operation *root,
                        RewriterBase::Listener *listener) const {
  PatternRewriter rewriter(root->getContext());
  rewriter.setListener(listener);
  forEachOp(root, [&](Operation *op) {
    auto [isFolded, hasPatterns] = prepared->kinds.lookup(op->getName());
    if (!(isFolded && fold(op, rewriter)) && hasPatterns)
      (void)prepared->applicator.matchAndRewrite(op, rewriter);
  });
}
