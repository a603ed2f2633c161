//===- Harden.cpp - Run the passes that options ask for -------------------===//

#include "Lowering.h"
#include "ShaderDialect/Dialect/Shader/Transforms/Robustness.h"

namespace mlir::shader::msl {
#define GEN_PASS_DEF_HARDENPASS
#include "ShaderDialect/Conversion/ShaderToMSL/Passes.h.inc"
} // namespace mlir::shader::msl

using namespace mlir;
using namespace mlir::shader;
using namespace mlir::shader::msl;

/// An unsized array is a buffer of descriptors, and one of samplers beside it.
static Value countDescriptors(Lowering &lowering, ShaderBuilder &b,
                              ResourceOp array) {
  SlotsAttr slots = getSlots(array);
  if (!slots || !slots.getBuffer()) {
    lowering.refuse(array.getLoc()) << "run --msl-bind-resources first";
    return b.u32(1);
  }
  Value size = getBufferSize(lowering, b, *slots.getBuffer());
  if (std::optional<uint32_t> samplers = slots.getSamplerBuffer())
    size = b.intrinsic(Intrinsic::Min,
                       {size, getBufferSize(lowering, b, *samplers)});
  Value count = b.div(size, b.u32(array.getSpace() == Space::Storage ? 16 : 8));
  return b.intrinsic(Intrinsic::Max, {count, b.u32(1)});
}

namespace {
struct Harden : LoweringPass<msl::impl::HardenPassBase<Harden>> {
  void runOn(Lowering &lowering) override {
    const Options &options = lowering.options;
    ModuleOp module = lowering.getModule();
    if (options.robust || options.robustZeroMemory)
      zeroMemory(lowering);
    if (options.robust || options.robustLoops)
      boundLoops(module);
    if (options.robust || options.robustArithmetic)
      guardArithmetic(module);
    if (options.guardsIndices())
      lowering.check(guardIndices(lowering, options.allowPhysicalPointers,
                                  [&](ShaderBuilder &b, ResourceOp array) {
                                    return countDescriptors(lowering, b, array);
                                  }));
    if (options.robust || options.robustImages)
      guardImages(module);
  }
};
} // namespace
