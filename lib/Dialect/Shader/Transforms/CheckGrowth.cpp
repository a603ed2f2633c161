//===- CheckGrowth.cpp - Refuse what would take too long to write out -----===//

#include "ShaderDialect/Dialect/Shader/Transforms/Growth.h"
#include "ShaderDialect/Dialect/Shader/Transforms/Passes.h"
#include "ShaderDialect/Dialect/Shader/Transforms/Utils.h"

namespace mlir::shader {
#define GEN_PASS_DEF_CHECKGROWTHPASS
#include "ShaderDialect/Dialect/Shader/Transforms/Passes.h.inc"
} // namespace mlir::shader

using namespace mlir;
using namespace mlir::shader;

/// Each part becomes several ops.
constexpr uint64_t kMaxParts = limits::kExpansion / 4;

static LogicalResult count(Growth &growth, Operation *op) {
  Location loc = op->getLoc();
  // A value is gathered from the uniforms that it is spread over.
  if (auto load = dyn_cast<LoadOp>(op);
      load && isReadOnly(getSpace(load.getPointer())))
    return growth.addValue(loc, load.getType(), UINT32_MAX);

  // Arrays are copied by element, and constants written out at each use.
  for (Value value : llvm::concat<Value>(op->getOperands(), op->getResults())) {
    Type type = value.getType();
    if (!isa<StructType, ArrayType>(type) || isa<ExtractOp, ConstantOp>(op))
      continue;
    if (holdsArray(type) || isa<RelayoutOp>(op) ||
        isa_and_nonnull<ConstantOp, UndefOp>(value.getDefiningOp()))
      if (failed(growth.addValue(loc, type, 1)))
        return failure();
  }
  return success();
}

namespace {
struct CheckGrowth : shader::impl::CheckGrowthPassBase<CheckGrowth> {
  void runOnOperation() override {
    Growth growth("writing out structs and arrays", kMaxParts);
    bool fits = true;
    forEachOp(getOperation(), [&](Operation *op) {
      fits = fits && succeeded(count(growth, op));
    });
    if (!fits)
      return signalPassFailure();
    markAllAnalysesPreserved();
  }
};
} // namespace
