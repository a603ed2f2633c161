//===- FitAttachments.cpp - Outputs that suit the pipeline ----------------===//
//
// Metal refuses a pipeline whose shader writes fewer components than an
// attachment has, or a point size for other primitives.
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
  float wanted = options.defaultPointSize ? options.defaultPointSize
                                          : options.forcePointSize;
  if (!options.disablePointSize && !wanted)
    return;
  InterfaceOp size = lowering.findBuiltin(Builtin::PointSize, Space::Output);
  if (options.disablePointSize && options.forcePointSize) {
    lowering.refuse(lowering.getEntryFunction().getLoc())
        << "the point size cannot be both disabled and forced";
  } else if (size && options.disablePointSize) {
    lowering.makePrivate(size);
    lowering.check(propagateTypes(lowering));
  } else if (!size && !options.disablePointSize &&
             lowering.findBuiltin(Builtin::Position, Space::Output)) {
    ShaderBuilder b = lowering.getPrologue();
    size = lowering.createBuiltin(Builtin::PointSize, Space::Output,
                                  b.getF32Type());
    b.store(b.address(size), b.real(b.getF32Type(), wanted));
  }
}

static void reverseDepth(Lowering &lowering) {
  InterfaceOp position = lowering.findBuiltin(Builtin::Position, Space::Output);
  if (!position)
    return;
  ShaderBuilder b = lowering.getEpilogue();
  Value mask = lowering.readTable(b, Role::ReversedViewports, 0);
  if (InterfaceOp viewport =
          lowering.findBuiltin(Builtin::ViewportIndex, Space::Output))
    mask = b.shr(mask, b.bitAnd(b.load(b.address(viewport)), b.u32(31)));
  b.ifThen(b.compare(Predicate::NE, b.bitAnd(mask, b.u32(1)), b.u32(0)), [&] {
    Value pointer = b.address(position), z = b.part(pointer, 2),
          w = b.load(b.part(pointer, 3));
    b.store(z, b.sub(w, b.load(z)));
  });
}

namespace {
struct FitAttachments
    : LoweringPass<msl::impl::FitAttachmentsPassBase<FitAttachments>> {
  void runOn(Lowering &lowering) override {
    if (lowering.getStage() == Stage::Vertex) {
      declarePosition(lowering);
      if (lowering.options.reversedDepth)
        reverseDepth(lowering);
      return fitPointSize(lowering);
    }
    if (lowering.getStage() != Stage::Fragment || !lowering.options.padColors)
      return;
    bool changed = false;
    for (InterfaceOp output :
         llvm::to_vector(lowering.getModule().getOps<InterfaceOp>())) {
      IOAttr io = output.getIoAttr();
      if (output.getSpace() != Space::Output || !io || !io.getLocation() ||
          !isNumericLike(output.getType()) || getWidth(output.getType()) == 4)
        continue;
      pad(lowering, output);
      changed = true;
    }
    if (changed)
      lowering.check(propagateTypes(lowering));
  }
};
} // namespace
