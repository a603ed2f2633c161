//===- RelaxPrecision.cpp - Halves, if the options ask for them -----------===//

#include "Lowering.h"
#include "ShaderDialect/Dialect/Shader/Transforms/RelaxedToHalf.h"

namespace mlir::shader::msl {
#define GEN_PASS_DEF_RELAXPRECISIONPASS
#include "ShaderDialect/Conversion/ShaderToMSL/Passes.h.inc"
} // namespace mlir::shader::msl

using namespace mlir;
using namespace mlir::shader;
using namespace mlir::shader::msl;

namespace {
struct RelaxPrecision
    : LoweringPass<msl::impl::RelaxPrecisionPassBase<RelaxPrecision>> {
  void runOn(Lowering &lowering) override {
    if (lowering.options.relaxedAsHalf)
      computeRelaxedInHalf(lowering);
  }
};
} // namespace
