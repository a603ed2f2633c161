//===- ExpandMath.cpp - A pattern of your own in one of our sets ----------===//
//
// `--expand-math` serves a target that lacks `tan`, `radians`, `degrees` and
// `mod`. The first pattern is here, and the others are ShaderDialect's.
//
//===----------------------------------------------------------------------===//

#include "ShaderDialect/Dialect/Shader/Patterns.h"
#include "ShaderDialect/Dialect/Shader/Transforms/Polyfill.h"
#include "mlir/Transforms/GreedyPatternRewriteDriver.h"

using namespace mlir;
using namespace mlir::shader;

static Value buildTangent(ShaderBuilder &b, IntrinsicOp op) {
  if (op.getKind() != Intrinsic::Tan)
    return nullptr;
  Value sine = b.intrinsic(Intrinsic::Sin, op.getArguments());
  return b.div(sine, b.intrinsic(Intrinsic::Cos, op.getArguments()));
}

namespace {
struct ExpandMath : PassWrapper<ExpandMath, OperationPass<ModuleOp>> {
  MLIR_DEFINE_EXPLICIT_INTERNAL_INLINE_TYPE_ID(ExpandMath)

  StringRef getArgument() const override { return "expand-math"; }

  void runOnOperation() override {
    ModuleSymbols symbols(getOperation());
    RewritePatternSet patterns(&getContext());
    populatePolyfillPatterns(
        patterns, {.angles = true, .mod = true, .signedRemainders = true},
        symbols);
    addRule<IntrinsicOp>(patterns, buildTangent);
    if (failed(applyPatternsGreedily(getOperation(), std::move(patterns))))
      signalPassFailure();
  }
};
} // namespace

void registerExpandMath() { PassRegistration<ExpandMath>(); }
