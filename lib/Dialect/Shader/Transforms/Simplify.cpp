//===- Simplify.cpp - Remove dead code and detours ------------------------===//
//
// One walk folds and canonicalises each op, whose operands are simple by then.
// A backward sweep then drops what is unused. Arithmetic stays as it was
// written, since the output is for people to read.
//
//===----------------------------------------------------------------------===//

#include "ShaderDialect/Dialect/Shader/Transforms/Passes.h"
#include "ShaderDialect/Dialect/Shader/Transforms/PatternWalk.h"
#include "ShaderDialect/Dialect/Shader/Transforms/Transforms.h"
#include "ShaderDialect/Dialect/Shader/Transforms/Utils.h"

namespace mlir::shader {
#define GEN_PASS_DEF_SIMPLIFYPASS
#include "ShaderDialect/Dialect/Shader/Transforms/Passes.h.inc"
} // namespace mlir::shader

using namespace mlir;
using namespace mlir::shader;

namespace {
class DeadCode {
public:
  void erase(Block &block);

private:
  bool isDead(Operation *op);
  bool isOnlyStoredTo(VarOp variable);

  /// The answers that took long to find.
  DenseMap<Operation *, bool> known;
};
} // namespace

bool DeadCode::isOnlyStoredTo(VarOp variable) {
  constexpr unsigned kManyUses = 32;
  if (auto found = known.find(variable); found != known.end())
    return found->second;
  unsigned count = 0;
  bool answer =
      llvm::all_of(variable.getResult().getUses(), [&](OpOperand &use) {
        ++count;
        return isa<StoreOp>(use.getOwner()) && use.getOperandNumber() == 0;
      });
  if (count > kManyUses)
    known[variable] = answer;
  return answer;
}

bool DeadCode::isDead(Operation *op) {
  if (op->getNumResults())
    return isUnused(op) && getEffect(op) < Effect::Write;
  auto store = dyn_cast<StoreOp>(op);
  auto variable = store ? store.getPointer().getDefiningOp<VarOp>() : nullptr;
  return variable && isOnlyStoredTo(variable);
}

void DeadCode::erase(Block &block) {
  for (Operation &op : llvm::make_early_inc_range(llvm::reverse(block))) {
    for (Region &region : op.getRegions())
      for (Block &nested : region)
        erase(nested);
    if (isDead(&op))
      op.erase();
  }
}

template <typename... Ops>
static PatternWalk canonicalizeOnly(MLIRContext *context) {
  RewritePatternSet patterns(context);
  (Ops::getCanonicalizationPatterns(patterns, context), ...);
  return PatternWalk(std::move(patterns), /*folded=*/{
                         OperationName(Ops::getOperationName(), context)...});
}

static PatternWalk getSimplifications(MLIRContext *context) {
  return canonicalizeOnly<ExtractOp, SwizzleOp, ConstructOp, BitcastOp,
                          ConvertOp, InsertOp, NotOp, ExtractDynamicOp,
                          ImageOfOp, RelayoutOp, ProductOp, IntrinsicOp>(
      context);
}

static void simplifyWith(const PatternWalk &walk, Operation *root) {
  walk.apply(root);
  for (Block &body : root->getRegion(0))
    DeadCode().erase(body);
}

void shader::simplify(Operation *root) {
  simplifyWith(getSimplifications(root->getContext()), root);
}

namespace {
struct Simplify : shader::impl::SimplifyPassBase<Simplify> {
  LogicalResult initialize(MLIRContext *context) override {
    walk = getSimplifications(context);
    return success();
  }
  void runOnOperation() override { simplifyWith(walk, getOperation()); }

  PatternWalk walk;
};
} // namespace
