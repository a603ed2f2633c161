//===- CheckFloats.cpp - Keep what a stage asks of float arithmetic -------===//
//
// Fast math is Metal's default. It reassociates, and assumes that there is no
// NaN, infinity or negative zero. Metal lets each GPU choose how it rounds and
// whether it flushes denormals.
//
//===----------------------------------------------------------------------===//

#include "Lowering.h"
#include "ShaderDialect/Dialect/Shader/Analysis/Queries.h"

using namespace mlir;
using namespace mlir::shader;
using namespace mlir::shader::msl;

/// An invariant output, unless it is a position that is drawn, which alone can
/// say so in Metal. Without fast math, equal expressions give equal values.
static Operation *findInvariantOutput(Lowering &lowering) {
  bool isDrawn = lowering.getStage() != Stage::TessControl &&
                 !lowering.options.captureOutput &&
                 !lowering.options.vertexForTessellation;
  auto isInvariant = [&](IOAttr io) {
    return io && io.has(IOFlags::Invariant) &&
           !(isDrawn && io.getBuiltin() == Builtin::Position);
  };
  for (InterfaceOp output : lowering.getModule().getOps<InterfaceOp>()) {
    auto block = dyn_cast<StructType>(stripArrays(output.getType()));
    if (output.getSpace() == Space::Output &&
        (isInvariant(output.getIoAttr()) ||
         (block && llvm::any_of(block.getMembers(), [&](auto &member) {
            return isInvariant(member.io);
          }))))
      return output;
  }
  return nullptr;
}

void msl::checkFloats(Lowering &lowering, Operation *firstPrecise) {
  ModuleOp module = lowering.getModule();
  EntryPointOp entry = lowering.getEntryPoint();
  Operation *strict =
      firstPrecise ? firstPrecise : findInvariantOutput(lowering);
  if (!strict && entry.getModel().has(Mode::ContractionOff))
    strict = entry;

  for (auto [control, width] : entry.getModel().listFloatControls()) {
    if (control == FloatControl::SignedZeroInfNanPreserve)
      strict = strict ? strict : entry;
    else if (!lowering.options.ignoreFloatControls &&
             computesWithFloats(module, width))
      lowering.refuse(entry.getLoc())
          << "Metal does not promise " << stringifyFloatControl(control)
          << " for " << width
          << "-bit floats; pass --msl-ignore-float-controls to take what the "
             "GPU does";
  }
  if (!strict)
    return;
  module->setAttr(MSLDialect::kPrecise, UnitAttr::get(module.getContext()));
  if (!lowering.options.hostDisablesFastMath)
    lowering.require(Feature::SafeMath, strict->getLoc(),
                     "--msl-host-disables-fast-math if the host does that");
}
