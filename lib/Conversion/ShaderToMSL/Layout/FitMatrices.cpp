//===- FitMatrices.cpp - Cooperative matrices of Metal's size -------------===//

#include "Lowering.h"
#include "ShaderDialect/Dialect/Shader/Transforms/Transforms.h"

namespace mlir::shader::msl {
#define GEN_PASS_DEF_FITMATRICESPASS
#include "ShaderDialect/Conversion/ShaderToMSL/Passes.h.inc"
} // namespace mlir::shader::msl

using namespace mlir;
using namespace mlir::shader;
using namespace mlir::shader::msl;

/// The GPUs that have `simdgroup_matrix` all have SIMD groups of 32.
constexpr unsigned kSide = 8, kLanes = 32;

namespace {
struct FitMatrices : LoweringPass<msl::impl::FitMatricesPassBase<FitMatrices>> {
  void runOn(Lowering &lowering) override {
    if (!lowering.getModule()->hasAttr(MSLDialect::kMatrices))
      return;
    if (failed(tileMatrices(lowering, kSide)))
      return lowering.check(failure());
    for (auto length : collectOps<MatrixLengthOp>(lowering.getModule()))
      replaceOp(length, ShaderBuilder(length).u32(kSide * kSide / kLanes));
    // `thread_elements` gives a vector, whose components have no address.
    forEachOpOf<ElementOp>(lowering.getModule(), [&](Operation *element) {
      if (!isa<CooperativeMatrixType>(getPointee(element->getOperand(0))))
        return;
      for (OpOperand &use : element->getUses())
        if (!isa<LoadOp, StoreOp>(use.getOwner()) || use.getOperandNumber())
          lowering.refuse(use.getOwner()->getLoc())
              << "Metal has no pointer to an element of a cooperative matrix";
    });
  }
};
} // namespace
