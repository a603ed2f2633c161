//===- AvoidRefusals.cpp - Hide what a compiler would refuse --------------===//

#include "Lowering.h"

namespace mlir::shader::glsl {
#define GEN_PASS_DEF_AVOIDREFUSALSPASS
#include "ShaderDialect/Conversion/ShaderToGLSL/Passes.h.inc"
} // namespace mlir::shader::glsl

using namespace mlir;
using namespace mlir::shader;
using namespace mlir::shader::glsl;

/// Whether the text of `value` may be a constant expression. What is used twice
/// gets a name, and is none. Once `budget` is spent, the answer is yes.
static bool mayBeConstant(Value value, unsigned &budget, bool isRoot = true) {
  Operation *op = value.getDefiningOp();
  if (!budget || isa_and_nonnull<ConstantOp, UndefOp, SpecValueOp>(op))
    return true;
  --budget;
  return op && !isa<LoadOp, CallOp>(op) &&
         (op->hasOneUse() || isa<ExtractOp, SwizzleOp>(op) || isRoot) &&
         llvm::all_of(op->getOperands(), [&](Value operand) {
           return mayBeConstant(operand, budget, /*isRoot=*/false);
         });
}

static void hideSubscript(Operation *op) {
  Value index = op->getOperand(1);
  Type whole = isa<ElementOp>(op) ? getPointee(op->getOperand(0))
                                  : op->getOperand(0).getType();
  auto array = dyn_cast<ArrayType>(whole);
  ShaderBuilder b(op);
  std::optional<int64_t> number = getConstantInt(index);
  if (number && !(array && array.getCountSymbol() && *number)) {
    // Any element will do for one that does not exist.
    int64_t count = getPartCount(whole) ? getPartCount(whole) : INT32_MAX;
    if (*number < 0 || *number >= count)
      op->setOperand(1, b.zero(b.getSIntType()));
  } else if (unsigned budget = 128; mayBeConstant(index, budget)) {
    op->setOperand(1,
                   b.load(b.var(b.getSIntType(),
                                b.convert(index, b.getSIntType()), "index")));
  } else if (getScalarBits(index.getType()) == 64) {
    op->setOperand(1, b.convert(index, b.getSIntType()));
  }
}

static void endWithReturn(FuncOp function) {
  Operation *last = &function.getBody()->back();
  if (!function.getNumResults() || isa<ReturnOp>(last))
    return;
  ShaderBuilder b(last);
  if (isa<DiscardOp>(last))
    b.ifThen(b.boolean(true), [&] { DiscardOp::create(b); });
  ReturnOp::create(b, b.load(b.var(function.getResultTypes()[0])));
  last->erase();
}

namespace {
struct AvoidRefusals
    : LoweringPass<glsl::impl::AvoidRefusalsPassBase<AvoidRefusals>> {
  void runOn(Lowering &lowering) override {
    for (FuncOp function : lowering.getModule().getOps<FuncOp>()) {
      forEachOpOf<ElementOp, ExtractDynamicOp>(function, hideSubscript);
      endWithReturn(function);
    }
  }
};
} // namespace
