//===- PatternWalk.cpp - Apply patterns in one walk -----------------------===//

#include "ShaderDialect/Dialect/Shader/Transforms/PatternWalk.h"
#include "ShaderDialect/Dialect/Shader/ShaderBuilder.h"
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

/// Replaces `op` by what it folds to, if anything.
static bool fold(Operation *op, PatternRewriter &rewriter) {
  SmallVector<Attribute, 4> constants;
  for (Value operand : op->getOperands()) {
    auto constant = operand.getDefiningOp<ConstantOp>();
    constants.push_back(constant ? constant.getValue() : nullptr);
  }
  SmallVector<OpFoldResult, 1> results;
  if (failed(op->fold(constants, results)) || results.empty())
    return false;
  SmallVector<Value, 1> values;
  for (auto [result, type] : llvm::zip_equal(results, op->getResultTypes())) {
    auto constant = dyn_cast<Attribute>(result);
    values.push_back(constant ? ShaderBuilder(op).constant(type, constant)
                              : cast<Value>(result));
  }
  rewriter.replaceOp(op, values);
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
