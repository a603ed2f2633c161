//===- PatternWalk.cpp - Apply patterns in one walk -----------------------===//

#include "ShaderDialect/Dialect/Shader/Transforms/PatternWalk.h"
#include "ShaderDialect/Support/Operations.h"

using namespace mlir;
using namespace mlir::shader;

// A `FrozenRewritePatternSet` would bring PDL's compiler and interpreter into
// the library, for patterns that all name their root.
struct PatternWalk::Prepared {
  explicit Prepared(RewritePatternSet given)
      : patterns(std::move(given.getNativePatterns())) {
    for (const std::unique_ptr<RewritePattern> &pattern : patterns) {
      auto &rivals = add(pattern->getRootKind().value()).patterns;
      auto *place =
          llvm::partition_point(rivals, [&](const RewritePattern *rival) {
            return rival->getBenefit() >= pattern->getBenefit();
          });
      rivals.insert(place, pattern.get());
    }
  }

  struct Treatment {
    bool isFolded = false;
    SmallVector<const RewritePattern *, 2> patterns;
  };

  static uint8_t hash(OperationName kind) {
    return DenseMapInfo<OperationName>::getHashValue(kind);
  }
  Treatment &add(OperationName kind) {
    mayHave[hash(kind)] = true;
    return kinds[kind];
  }
  void applyWithin(Operation *root, PatternRewriter &rewriter);

  std::vector<std::unique_ptr<RewritePattern>> patterns;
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
    auto found = kinds.find(op->getName());
    if (found == kinds.end() || (found->second.isFolded && fold(op, rewriter)))
      return;
    for (const RewritePattern *pattern : found->second.patterns) {
      rewriter.setInsertionPoint(op);
      if (succeeded(pattern->matchAndRewrite(op, rewriter)))
        return;
    }
  });
}

void PatternWalk::apply(Operation *root,
                        RewriterBase::Listener *listener) const {
  PatternRewriter rewriter(root->getContext());
  rewriter.setListener(listener);
  prepared->applyWithin(root, rewriter);
}
