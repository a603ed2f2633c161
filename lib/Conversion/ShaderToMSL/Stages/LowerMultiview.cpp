//===- LowerMultiview.cpp - Views as instances and layers -----------------===//
//
// The host draws each instance once for each view, and passes the first view
// and the number of views in `spvViewMask`:
//
//   layer    = (instance - base) % count
//   view     = first + layer
//   instance = (instance - base) / count + base
//
// Without layered rendering, it draws one view at a time.
//
//===----------------------------------------------------------------------===//

#include "Lowering.h"

namespace mlir::shader::msl {
#define GEN_PASS_DEF_LOWERMULTIVIEWPASS
#include "ShaderDialect/Conversion/ShaderToMSL/Passes.h.inc"
} // namespace mlir::shader::msl

using namespace mlir;
using namespace mlir::shader;
using namespace mlir::shader::msl;

namespace {
enum ViewMaskWord { FirstView, ViewCount };
} // namespace

static void assign(ShaderBuilder &b, ArrayRef<GlobalOp> copies, Value value) {
  for (GlobalOp copy : copies) {
    Value converted = b.convert(value, copy.getType());
    b.store(b.address(copy), converted);
  }
}

/// Reads each input attachment at the layer that the builtin `layer` gives.
static void layerSubpassInputs(Lowering &lowering, Builtin layer) {
  for (ImageLoadOp load : collectOps<ImageLoadOp>(lowering.getModule())) {
    auto image = dyn_cast<ImageType>(load.getImage().getType());
    if (!image || image.getDim() != Dim::Subpass)
      continue;
    ShaderBuilder b(load);
    Value position = lowering.readBuiltin(b, Builtin::FragCoord,
                                          VectorType::get(4, b.getF32Type()));
    Value texel = b.convert(b.slice(position, 0, 2), b.getUIntType(2));
    Value offset = b.slice(load.getCoordinate(), 0, 2);
    if (getConstantInt(offset) != 0)
      texel = b.add(texel, b.convert(offset, b.getUIntType(2)));
    Value view = lowering.readBuiltin(b, layer);
    load.getCoordinateMutable().assign(
        b.construct(b.getUIntType(3), {texel, view}));
  }
  for (ResourceOp resource : lowering.getModule().getOps<ResourceOp>()) {
    ImageType image = resource.getImage();
    if (!image || image.getDim() != Dim::Subpass)
      continue;
    ImageFlags flags =
        (image.getFlags() & ImageFlags::Multisampled) | ImageFlags::Arrayed;
    resource.setType(
        withInnermost(resource.getType(),
                      ImageType::get(image.getContext(), image.getElementType(),
                                     Dim::D2, flags, image.getFormat())));
  }
}

/// Splits Metal's instance into the shader's and a layer, which it returns.
static Value splitInstance(Lowering &lowering, ShaderBuilder &b) {
  if (InterfaceOp own = lowering.findBuiltin(Builtin::Layer, Space::Output))
    lowering.refuse(own.getLoc()) << "with --msl-multiview, the view decides "
                                     "the layer, so a shader cannot write it";
  SmallVector<GlobalOp, 1> copies =
      lowering.makeInputsPrivate(Builtin::InstanceIndex);
  Type type = b.getUIntType();
  Value base = lowering.readBuiltin(b, Builtin::BaseInstance, type);
  Value drawn =
      b.sub(lowering.readBuiltin(b, Builtin::InstanceIndex, type), base);
  Value count = lowering.readTable(b, Role::ViewMask, ViewCount);
  assign(b, copies, b.add(b.div(drawn, count), base));

  Value layer = b.rem(drawn, count);
  b.store(AddressOfOp::create(
              b, lowering.createBuiltin(Builtin::Layer, Space::Output, type)),
          layer);
  return layer;
}

namespace {
struct LowerMultiview
    : LoweringPass<msl::impl::LowerMultiviewPassBase<LowerMultiview>> {
  void runOn(Lowering &lowering) override {
    const Options &options = lowering.options;
    Stage stage = lowering.getStage();
    if (options.arrayedSubpassInput && !options.multiview &&
        stage == Stage::Fragment && !options.framebufferFetch) {
      layerSubpassInputs(lowering, Builtin::Layer);
      return lowering.check(propagateTypes(lowering));
    }
    if (!options.multiview ||
        (stage != Stage::Vertex && stage != Stage::Fragment))
      return;
    if (stage == Stage::Fragment && !options.framebufferFetch)
      layerSubpassInputs(lowering, Builtin::ViewIndex);

    // There is one device, whose index of 0 is what the view's is by default.
    if (!options.viewIndexFromDevice) {
      SmallVector<GlobalOp, 1> views =
          lowering.makeInputsPrivate(Builtin::ViewIndex);
      ShaderBuilder b = lowering.getPrologue();
      Value layer;
      if (!options.multiviewUnlayered && stage == Stage::Vertex)
        layer = splitInstance(lowering, b);
      else if (!options.multiviewUnlayered && !views.empty())
        layer = lowering.readBuiltin(b, Builtin::Layer);
      if (!views.empty()) {
        Value first = lowering.readTable(b, Role::ViewMask, FirstView);
        assign(b, views, layer ? b.add(first, layer) : first);
      }
    }
    lowering.check(propagateTypes(lowering));
  }
};
} // namespace
