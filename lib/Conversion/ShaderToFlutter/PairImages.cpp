//===- PairImages.cpp - Sample each image with Flutter's sampler ----------===//
//
// Dart chooses the filter when it sets an image, so a separate sampler says
// nothing.
//
//===----------------------------------------------------------------------===//

#include "ShaderDialect/Conversion/ShaderToFlutter/Contract.h"
#include "ShaderDialect/Conversion/ShaderToFlutter/Passes.h"
#include "ShaderDialect/Dialect/Shader/Transforms/ProgramPass.h"
#include "ShaderDialect/Dialect/Shader/Transforms/Transforms.h"

namespace mlir::shader::flutter {
#define GEN_PASS_DEF_PAIRIMAGESPASS
#include "ShaderDialect/Conversion/ShaderToFlutter/Passes.h.inc"
} // namespace mlir::shader::flutter

using namespace mlir;
using namespace mlir::shader;
using namespace mlir::shader::flutter;

/// Lets `pointer`, and all that comes of it, lead to a `pair` of its image.
static void retype(Value pointer, Type pair) {
  pointer.setType(PointerType::get(withInnermost(getPointee(pointer), pair),
                                   getSpace(pointer)));
  for (Operation *user : llvm::to_vector(pointer.getUsers())) {
    if (isa<ElementOp>(user)) {
      retype(user->getResult(0), pair);
      continue;
    }
    ShaderBuilder b(user);
    Value both = b.load(pointer);
    Type image = cast<SampledImageType>(pair).getImage();
    replaceOp(user, ImageOfOp::create(b, image, both).getResult());
  }
}

/// The sampled image that `image` was taken from, or null.
static Value findPair(Value image) {
  auto half = image.getDefiningOp<ImageOfOp>();
  return half ? half->getOperand(0) : nullptr;
}

namespace {
struct PairImages : ProgramPass<flutter::impl::PairImagesPassBase<PairImages>> {
  LogicalResult run(Program &program) override {
    ModuleOp module = program.getModule();
    simplify(module);
    AddressMap addresses = collectAddresses(module);
    MLIRContext *context = &getContext();
    auto plain = ImageType::get(context, Float32Type::get(context), Dim::D2,
                                ImageFlags::None, ImageFormat::Unknown);
    for (ResourceOp resource : module.getOps<ResourceOp>()) {
      Type type = stripArrays(resource.getType());
      auto uses = addresses.lookup(resource.getSymNameAttr());
      // An unused image of any kind only keeps its place.
      if (!isa<ImageType>(type) && !(isImage(type) && uses.empty()))
        continue;
      Type pair = SampledImageType::get(
          context, uses.empty() ? plain : cast<ImageType>(type));
      resource.setType(withInnermost(resource.getType(), pair));
      for (AddressOfOp address : uses)
        retype(address, pair);
    }
    for (CombineOp combine : collectOps<CombineOp>(module)) {
      Value pair = findPair(combine->getOperand(0));
      if (!pair)
        return emitError(combine.getLoc(),
                         "expected an image that is a uniform of its own");
      replaceOp(combine, pair);
    }
    simplify(module);
    return success();
  }
};
} // namespace
