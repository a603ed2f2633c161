//===- FitAttachments.cpp - Outputs that suit the pipeline ----------------===//
//
// Metal refuses a pipeline whose shader writes an attachment that it lacks, or
// fewer components than one has, or a point size for other primitives.
//
//===----------------------------------------------------------------------===//

#include "Lowering.h"

namespace mlir::shader::msl {
#define GEN_PASS_DEF_FITATTACHMENTSPASS
#include "ShaderDialect/Conversion/ShaderToMSL/Passes.h.inc"
} // namespace mlir::shader::msl

using namespace mlir;
using namespace mlir::shader;
using namespace mlir::shader::msl;

static bool isDisabled(const Options &options, IOAttr io) {
  if (std::optional<uint32_t> location = io.getLocation())
    return *location < 32 && !(options.colorMask >> *location & 1);
  return (io.getBuiltin() == Builtin::FragDepth && options.disableDepth) ||
         (io.getBuiltin() == Builtin::FragStencilRef && options.disableStencil);
}

static void pad(Lowering &lowering, InterfaceOp color) {
  Type type = color.getType();
  auto padded = lowering.createVariable<InterfaceOp>(
      color, Space::Output, color.getSourceName(),
      VectorType::get(4, getScalarType(type)));
  padded.setIoAttr(color.getIoAttr());
  GlobalOp copy = lowering.makePrivate(color);
  ShaderBuilder b = lowering.getEpilogue();
  Value given = b.load(b.address(copy));
  Value rest =
      b.zero(getVectorOrScalar(getScalarType(type), 4 - getWidth(type)));
  Value whole = b.construct(padded.getType(), {given, rest});
  b.store(b.address(padded), whole);
}

/// Metal takes no outputs of a vertex function without one.
static void declarePosition(Lowering &lowering) {
  ModuleOp module = lowering.getModule();
  if (!lowering.findBuiltin(Builtin::Position, Space::Output) &&
      llvm::any_of(module.getOps<InterfaceOp>(), [](InterfaceOp op) {
        return op.getSpace() == Space::Output;
      }))
    lowering.createBuiltin(Builtin::Position, Space::Output,
                           VectorType::get(4, Builder(module).getF32Type()));
}

static void fitPointSize(Lowering &lowering) {
  const Options &options = lowering.options;
  if (!options.disablePointSize && !options.forcePointSize)
    return;
  InterfaceOp size = lowering.findBuiltin(Builtin::PointSize, Space::Output);
  if (options.disablePointSize && options.forcePointSize) {
    lowering.refuse(lowering.getEntryFunction().getLoc())
        << "the point size cannot be both disabled and forced";
  } else if (size && options.disablePointSize) {
    lowering.makePrivate(size);
    lowering.check(propagateTypes(lowering));
  } else if (!size && options.forcePointSize &&
             lowering.findBuiltin(Builtin::Position, Space::Output)) {
    ShaderBuilder b = lowering.getPrologue();
    size = lowering.createBuiltin(Builtin::PointSize, Space::Output,
                                  b.getF32Type());
    b.store(b.address(size), b.real(b.getF32Type(), 1));
  }
}

namespace {
struct FitAttachments
    : LoweringPass<msl::impl::FitAttachmentsPassBase<FitAttachments>> {
  void runOn(Lowering &lowering) override {
    if (lowering.getStage() == Stage::Vertex) {
      declarePosition(lowering);
      return fitPointSize(lowering);
    }
    if (lowering.getStage() != Stage::Fragment)
      return;
    bool changed = false;
    for (InterfaceOp output :
         llvm::to_vector(lowering.getModule().getOps<InterfaceOp>())) {
      IOAttr io = output.getIoAttr();
      if (output.getSpace() != Space::Output || !io)
        continue;
      if (isDisabled(lowering.options, io))
        lowering.makePrivate(output);
      else if (lowering.options.padColors && io.getLocation() &&
               isNumericLike(output.getType()) &&
               getWidth(output.getType()) < 4)
        pad(lowering, output);
      else
        continue;
      changed = true;
    }
    if (changed)
      lowering.check(propagateTypes(lowering));
  }
};
} // namespace
