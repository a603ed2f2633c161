//===- Harden.cpp - Run the passes that options ask for -------------------===//

#include "Lowering.h"
#include "ShaderDialect/Dialect/Shader/Transforms/RelaxedToHalf.h"
#include "ShaderDialect/Dialect/Shader/Transforms/Robustness.h"

using namespace mlir;
using namespace mlir::shader;
using namespace mlir::shader::msl;

void msl::runRelaxPrecision(Lowering &lowering) {
  if (lowering.options.relaxedAsHalf)
    computeRelaxedInHalf(lowering);
}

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

void msl::runHarden(Lowering &lowering) {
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
