//===- PatternWalk.cpp - Apply patterns in one walk -----------------------===//

#include "ShaderDialect/Dialect/Shader/Transforms/PatternWalk.h"
#include "ShaderDialect/Support/Operations.h"
#include "mlir/Rewrite/FrozenRewritePatternSet.h"
#include "mlir/Rewrite/PatternApplicator.h"

using namespace mlir;
using namespace mlir::shader;

struct PatternWalk::Prepared {
  Prepared(RewritePatternSet given, ArrayRef<TypeID> folded)
      : patterns(std::move(given)), applicator(patterns) {
    applicator.applyDefaultCostModel();
    for (OperationName root :
         llvm::make_first_range(patterns.getOpSpecificNativePatterns()))
      kinds[root.getTypeID()].hasPatterns = true;
    for (TypeID kind : folded)
      kinds[kind].isFolded = true;
  }

  struct Treatment {
    bool isFolded = false, hasPatterns = false;
  };

  FrozenRewritePatternSet patterns;
  PatternApplicator applicator;
  DenseMap<TypeID, Treatment> kinds;
};

PatternWalk::PatternWalk(RewritePatternSet patterns, ArrayRef<TypeID> folded)
    : prepared(std::make_shared<Prepared>(std::move(patterns), folded)) {}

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

void PatternWalk::apply(Operation *root) const {
  PatternRewriter rewriter(root->getContext());
  forEachOp(root, [&](Operation *op) {
    auto [isFolded, hasPatterns] =
        prepared->kinds.lookup(op->getName().getTypeID());
    if (!(isFolded && fold(op, rewriter)) && hasPatterns)
      (void)prepared->applicator.matchAndRewrite(op, rewriter);
  });
}
