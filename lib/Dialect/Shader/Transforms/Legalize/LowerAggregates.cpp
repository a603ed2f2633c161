//===- LowerAggregates.cpp - Update and copy composites in place ----------===//

#include "ShaderDialect/Dialect/Shader/Transforms/Passes.h"
#include "ShaderDialect/Dialect/Shader/Transforms/Utils.h"

namespace mlir::shader {
#define GEN_PASS_DEF_LOWERAGGREGATESPASS
#include "ShaderDialect/Dialect/Shader/Transforms/Passes.h.inc"
} // namespace mlir::shader

using namespace mlir;
using namespace mlir::shader;

static bool isInConstant(Operation *op) {
  return isa<SpecConstantOp>(op->getParentOp());
}

namespace {
/// Lowers inserts to stores into a copy, which a chain of them shares.
class InsertLowering {
public:
  Value lower(ShaderBuilder &b, Value composite, Value part,
              function_ref<Value(Value)> getTarget) {
    Value copy;
    if (lastVersions.erase(composite) && composite.hasOneUse() &&
        composite.getParentBlock() == b.getInsertionBlock())
      copy = composite.getDefiningOp<LoadOp>().getPointer();
    else
      copy = b.var(composite.getType(), composite);
    b.store(getTarget(copy), part);
    return *lastVersions.insert(b.load(copy)).first;
  }

private:
  /// For each copy, the load that follows its last store.
  DenseSet<Value> lastVersions;
};
} // namespace

/// An insert as one expression.
static Value rebuild(ShaderBuilder &b, InsertOp op) {
  return buildParts(b, op.getType(), [&](unsigned i) {
    return i == op.getIndex() ? op.getPart() : b.extract(op.getComposite(), i);
  });
}

namespace {
struct LowerAggregates
    : shader::impl::LowerAggregatesPassBase<LowerAggregates> {
  void runOnOperation() override {
    InsertLowering inserts;
    forEachOpOf<InsertOp, InsertDynamicOp, RelayoutOp>(
        getOperation(), [&](Operation *op) {
          ShaderBuilder b(op);
          Value result;
          if (auto copy = dyn_cast<RelayoutOp>(op))
            result = convertParts(b, copy.getOperand(), copy.getType());
          else if (auto dynamic = dyn_cast<InsertDynamicOp>(op))
            result = inserts.lower(b, dynamic.getVector(), dynamic.getPart(),
                                   [&](Value copy) {
                                     return b.element(copy, dynamic.getIndex());
                                   });
          else if (auto insert = cast<InsertOp>(op); isInConstant(op))
            result = rebuild(b, insert);
          else
            result = inserts.lower(
                b, insert.getComposite(), insert.getPart(),
                [&](Value copy) { return b.part(copy, insert.getIndex()); });
          replaceOp(op, result);
        });
  }
};
} // namespace
