//===- FitMatrices.cpp - Cooperative matrices of Metal's size -------------===//

#include "Lowering.h"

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
  }
};
} // namespace
