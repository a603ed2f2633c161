//===- PinArithmetic.cpp - Float arithmetic that is alike in every shader -===//
//
// Below MSL 3.2 no text turns fast math off. But nothing can be fused or
// reordered across a function that is neither optimised nor inlined.
//
//===----------------------------------------------------------------------===//

#include "Lowering.h"

namespace mlir::shader::msl {
#define GEN_PASS_DEF_PINARITHMETICPASS
#include "ShaderDialect/Conversion/ShaderToMSL/Passes.h.inc"
} // namespace mlir::shader::msl

using namespace mlir;
using namespace mlir::shader;
using namespace mlir::shader::msl;

static Value pin(Lowering &lowering, ShaderBuilder &b, Operation *op) {
  Type type = op->getResult(0).getType();
  auto function = op->getParentOfType<FuncOp>();
  if ((!isFloatLike(type) && !isa<MatrixType>(type)) || !function ||
      function->hasAttr(MSLDialect::kPinned))
    return {};
  StringLiteral signature = isa<AddOp>(op) ? StringLiteral("pinnedSum x y")
                            : isa<SubOp>(op)
                                ? StringLiteral("pinnedDifference x y")
                                : StringLiteral("pinnedProduct x y");
  return lowering.callHelper(b, signature, op->getOperands(),
                             [&](ShaderBuilder &b, ValueRange x) {
                               b.getInsertionBlock()->getParentOp()->setAttr(
                                   MSLDialect::kPinned, b.getUnitAttr());
                               Operation *copy = b.clone(*op);
                               copy->setOperands(x);
                               return copy->getResult(0);
                             });
}

void msl::populatePinningPatterns(RewritePatternSet &patterns,
                                  ModuleState<Lowering> lowering) {
  addRule<AddOp, SubOp, MulOp, ProductOp>(
      patterns,
      [=](ShaderBuilder &b, Operation *op) { return pin(*lowering, b, op); });
}

namespace {
struct PinArithmetic
    : LoweringPatternPass<msl::impl::PinArithmeticPassBase<PinArithmetic>,
                          populatePinningPatterns> {
  void runOn(Lowering &lowering) override {
    if (lowering.targets(Feature::SafeMath))
      lowering.getModule()->setAttr(MSLDialect::kPrecise,
                                    UnitAttr::get(&getContext()));
    else
      LoweringPatternPass::runOn(lowering);
  }
};
} // namespace
