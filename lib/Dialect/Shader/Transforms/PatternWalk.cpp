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
      add(root).hasPatterns = true;
  }

  struct Treatment {
    bool isFolded = false, hasPatterns = false;
  };

  static uint8_t hash(OperationName kind) {
    return DenseMapInfo<OperationName>::getHashValue(kind);
  }
  Treatment &add(OperationName kind) {
    mayHave[hash(kind)] = true;
    return kinds[kind];
  }
  void applyWithin(Operation *root, PatternRewriter &rewriter);

  FrozenRewritePatternSet patterns;
  PatternApplicator applicator;
  DenseMap<OperationName, Treatment> kinds;
  /// Most ops have no patterns, which this tells faster than `kinds`.
  std::array<bool, 256> mayHave = {};
};

PatternWalk::PatternWalk(RewritePatternSet patterns,
                         ArrayRef<OperationName> folded)
    : prepared(std::make_shared<Prepared>(std::move(patterns))) {
  for (OperationName kind : folded)
    prepared->add(kind).isFolded = true;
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

void PatternWalk::Prepared::applyWithin(Operation *root,
                                        PatternRewriter &rewriter) {
  auto isWanted = [&](Operation &op) { return mayHave[hash(op.getName())]; };
  forEachOpIf(root, isWanted, [&](Operation *op) {
    auto [isFolded, hasPatterns] = kinds.lookup(op->getName());
    if (!(isFolded && fold(op, rewriter)) && hasPatterns)
      (void)applicator.matchAndRewrite(op, rewriter);
  });
}

void PatternWalk::apply(Operation *root,
                        RewriterBase::Listener *listener) const {
  PatternRewriter rewriter(root->getContext());
  rewriter.setListener(listener);
  prepared->applyWithin(root, rewriter);
}
