//===- LowerImages.cpp - Image ops as GLSL's functions --------------------===//

#include "Lowering.h"
#include "ShaderDialect/Dialect/Shader/Analysis/Queries.h"

namespace mlir::shader::glsl {
#define GEN_PASS_DEF_LOWERIMAGESPASS
#include "ShaderDialect/Conversion/ShaderToGLSL/Passes.h.inc"
} // namespace mlir::shader::glsl

using namespace mlir;
using namespace mlir::shader;
using namespace mlir::shader::glsl;

/// No driver takes an offset further than this.
constexpr int64_t kMaxOffset = 32;

/// GLSL reads a texture through its sampler.
static Value getHandle(Value image) {
  auto part = image.getDefiningOp<ImageOfOp>();
  return part ? part.getPair() : image;
}

static bool hasLevels(ImageType image) {
  return !isStorage(image) && !image.has(ImageFlags::Multisampled) &&
         image.getDim() != Dim::Rect && image.getDim() != Dim::Buffer;
}

/// GLSL's image functions take floats of 32 bits. `value` may be null.
static Value getFloats(ShaderBuilder &b, Value value) {
  return value ? b.toFloat(value) : value;
}

/// Calls a function that gives `op`'s texel in the type of the image.
static Value callForTexel(ShaderBuilder &b, const Twine &name, Operation *op,
                          ValueRange arguments, Effect effect) {
  Type type = op->getResult(0).getType();
  Type texel = withScalar(
      type, getImageType(op->getOperand(0).getType()).getElementType());
  return b.convert(
      syntax::call(b, name.str(), texel, arguments, effect).getResult(), type);
}

static bool isLiteralOffset(Value offset) {
  auto constant = offset.getDefiningOp<ConstantOp>();
  return constant && !holdsNumber(constant.getValue(), [](Attribute part) {
           int64_t number = cast<IntegerAttr>(part).getValue().getSExtValue();
           return number < -kMaxOffset || number >= kMaxOffset;
         });
}

/// As `toSInt`, as a literal if it is one.
static Value getOffset(ShaderBuilder &b, Value offset) {
  auto constant = offset.getDefiningOp<ConstantOp>();
  auto vector =
      constant ? dyn_cast<DenseElementsAttr>(constant.getValue()) : nullptr;
  if (!vector)
    return b.toSInt(offset);
  return b.constant(b.getSIntType(vector.size()),
                    vector.mapValues(b.getSIntType(), [&](const APInt &number) {
                      return number.sextOrTrunc(32);
                    }));
}

/// ES 100 has a function for each shape and stage.
static std::string getES100Name(Lowering &lowering, SampleOp op,
                                StringRef kind) {
  Dim dim = op.getImage().getType().getImage().getDim();
  bool isFragment = lowering.getStage() == Stage::Fragment;
  bool isExtended = !kind.empty() && (isFragment || kind == "Grad");
  if (op.getOffset() || (isExtended && dim == Dim::D3) ||
      (op.getReference() && (dim != Dim::D2 || !kind.empty() || op.getBias())))
    lowering.require(Feature::Texels, op.getLoc());
  else if (isExtended)
    lowering.require(Feature::FragmentLod, op.getLoc());
  if (op.getReference())
    return "shadow2DEXT";
  StringRef shape = dim == Dim::Cube ? "Cube" : dim == Dim::D3 ? "3D" : "2D";
  return ("texture" + shape + kind + (isExtended ? "EXT" : "")).str();
}

static Rewritten lower(Lowering &lowering, ShaderBuilder &b, SampleOp op) {
  ImageType image = op.getImage().getType().getImage();
  if (op.getMinLod())
    lowering.refuse(op.getLoc(),
                    "GLSL for OpenGL cannot clamp the level of detail");
  if (op.getOffset() && !isLiteralOffset(op.getOffset()))
    lowering.refuse(op.getLoc(),
                    "GLSL samples only at a constant offset from -32 to 31");
  Value coordinate = getFloats(b, op.getCoordinate());
  SmallVector<Value, 6> arguments{op.getImage(), coordinate};
  Value lod = hasLevels(image) ? getFloats(b, op.getLod()) : Value(),
        dx = getFloats(b, op.getDx()), dy = getFloats(b, op.getDy());
  if (Value reference = getFloats(b, op.getReference())) {
    lowering.require(Feature::Shadows, op.getLoc());
    unsigned width = getWidth(op.getCoordinate().getType());
    SmallVector<Value, 3> parts{coordinate, reference};
    if (width == 1)
      parts.insert(parts.begin() + 1, b.zero(reference.getType()));
    if (width == 4)
      arguments.push_back(reference);
    else
      arguments[1] = b.construct(
          getVectorOrScalar(reference.getType(), std::max(width + 1, 3u)),
          parts);
    // Layers and cubes leave no room for more, and the first level has a way
    // round.
    if (width == 3 && lod && isZero(lod))
      dx = dy = b.zero(
          getVectorOrScalar(std::exchange(lod, {}).getType(), image.getRank()));
    if (image.getDim() == Dim::D3 || (width == 4 && dx))
      lowering.refuse(op.getLoc(), "GLSL has no depth comparison of this kind");
    else if (width >= 3 && !dx &&
             (lod || (image.isArrayed() && (op.getBias() || op.getOffset()))))
      lowering.require(Feature::ShadowLod, op.getLoc());
  }
  for (Value argument :
       {lod, dx, dy, op.getOffset() ? getOffset(b, op.getOffset()) : Value(),
        getFloats(b, op.getBias())})
    if (argument)
      arguments.push_back(argument);
  StringRef kind = lod ? "Lod" : dx ? "Grad" : "";
  std::string name =
      lowering.version.isES100()
          ? getES100Name(lowering, op, kind)
          : ("texture" + kind + (op.getOffset() ? "Offset" : "")).str();
  return callForTexel(b, name, op, arguments,
                      takesDerivatives(op) ? Effect::Convergent : Effect::Pure);
}

static Rewritten lower(Lowering &lowering, ShaderBuilder &b, GatherOp op) {
  lowering.require(Feature::Gather, op.getLoc());
  SmallVector<Value, 5> arguments{op.getImage(),
                                  getFloats(b, op.getCoordinate())};
  if (op.getReference())
    arguments.push_back(getFloats(b, op.getReference()));
  if (Value offset = op.getOffset()) {
    if (!isLiteralOffset(offset))
      lowering.require(Feature::GatherOffsets, op.getLoc());
    arguments.push_back(getOffset(b, offset));
  }
  if (Value component = op.getComponent()) {
    if (uint64_t(getConstantInt(component).value_or(-1)) > 3)
      lowering.refuse(op.getLoc(),
                      "GLSL gathers only a constant component from 0 to 3");
    arguments.push_back(b.toSInt(component));
  }
  return callForTexel(b,
                      op.getOffset() ? "textureGatherOffset" : "textureGather",
                      op, arguments, Effect::Pure);
}

static Rewritten lower(Lowering &lowering, ShaderBuilder &b, ImageLoadOp op) {
  ImageType image = op.getImage().getType();
  lowering.require(Feature::Texels, op.getLoc());
  Value coordinate = b.toSInt(op.getCoordinate());
  if (op.getOffset()) {
    Value offset = b.toSInt(op.getOffset());
    if (image.isArrayed())
      offset =
          b.construct(coordinate.getType(), {offset, b.zero(b.getSIntType())});
    coordinate = b.add(coordinate, offset);
  }
  if (image.getDim() == Dim::Subpass) {
    Value position = lowering.readBuiltin(b, Builtin::FragCoord,
                                          getVectorOrScalar(b.getF32Type(), 4));
    position = b.toSInt(b.slice(position, 0, 2));
    coordinate =
        isZero(op.getCoordinate()) ? position : b.add(position, coordinate);
  }
  SmallVector<Value, 3> arguments{getHandle(op.getImage()), coordinate};
  if (op.getSample())
    arguments.push_back(b.toSInt(op.getSample()));
  else if (hasLevels(image))
    arguments.push_back(op.getLod() ? b.toSInt(op.getLod())
                                    : b.zero(b.getSIntType()));
  else if (op.getLod() && !isZero(op.getLod()))
    lowering.refuse(op.getLoc(),
                    "GLSL reads only the bound level of this image");
  if (isStorage(image))
    return callForTexel(b, "imageLoad", op, arguments, Effect::Read);
  if (image.getDim() == Dim::Cube)
    lowering.refuse(op.getLoc(), "GLSL cannot fetch a texel of a cube");
  return callForTexel(b, "texelFetch", op, arguments, Effect::Pure);
}

static Rewritten lower(Lowering &lowering, ShaderBuilder &b, ImageStoreOp op) {
  if (op.getLod() && !isZero(op.getLod()))
    lowering.refuse(op.getLoc(),
                    "GLSL writes only the bound level of an image");
  SmallVector<Value, 4> arguments{op.getImage(), b.toSInt(op.getCoordinate())};
  if (op.getSample())
    arguments.push_back(b.toSInt(op.getSample()));
  Type scalar = op.getImage().getType().getElementType();
  Value texel =
      b.convert(op.getTexel(), withScalar(op.getTexel().getType(), scalar));
  arguments.push_back(texel);
  syntax::call(b, "imageStore", {}, arguments, Effect::Write);
  return Rewritten::erased();
}

static Rewritten lower(Lowering &lowering, ShaderBuilder &b, IntrinsicOp op) {
  using enum Intrinsic;
  ImageType image =
      op.getNumOperands() ? getImageType(op.getOperand(0).getType()) : nullptr;
  if (!image)
    return {};
  Type type = op.getResult(0).getType();
  SmallVector<Value, 2> arguments{getHandle(op.getOperand(0))};
  auto query = [&](Feature feature, StringRef name) {
    lowering.require(feature, op.getLoc());
    return b.convert(
        syntax::call(b, name, withSign(type, true), arguments).getResult(),
        type);
  };
  if (op.getKind() == ImageLod) {
    lowering.require(Feature::QueryLod, op.getLoc());
    return syntax::call(b, "textureQueryLod", type,
                        {op.getOperand(0), getFloats(b, op.getOperand(1))},
                        Effect::Convergent)
        .getResult();
  }
  if (op.getKind() == ImageSamples
          ? !image.has(ImageFlags::Multisampled)
          : op.getKind() == ImageLevels && !hasLevels(image))
    return b.integer(type, 1);
  if (op.getKind() == ImageSamples)
    return query(Feature::QuerySamples,
                 isStorage(image) ? "imageSamples" : "textureSamples");
  if (op.getKind() == ImageLevels)
    return query(Feature::QueryLevels, "textureQueryLevels");
  if (isStorage(image))
    return query(Feature::ImageSize, "imageSize");
  if (hasLevels(image))
    arguments.push_back(op.getKind() == ImageLevelSize
                            ? b.toSInt(op.getOperand(1))
                            : b.zero(b.getSIntType()));
  return query(Feature::Texels, "textureSize");
}

/// Clears the qualifiers that deny what is done to an image through `value`.
static void noteUses(Value value, Qualifiers &access) {
  for (Operation *user : value.getUsers()) {
    if (isa<ElementOp, LoadOp>(user))
      noteUses(user->getResult(0), access);
    if (isa<ImageLoadOp, TexelPointerOp>(user))
      access = bitEnumClear(access, Qualifiers::WriteOnly);
    if (isa<ImageStoreOp, TexelPointerOp>(user))
      access = bitEnumClear(access, Qualifiers::ReadOnly);
  }
}

/// Says whether `resource` is read and written, which decides its formats.
static void qualify(Lowering &lowering, ResourceOp resource,
                    ArrayRef<AddressOfOp> addresses) {
  using enum ImageFormat;
  constexpr Qualifiers kUnused = Qualifiers::ReadOnly | Qualifiers::WriteOnly;
  if (addresses.empty())
    return lowering.erase(resource);
  Qualifiers access = kUnused;
  for (AddressOfOp address : addresses)
    noteUses(address, access);
  resource.setQualifiers(bitEnumClear(resource.getQualifiers(), kUnused) |
                         access);

  ImageType image = getImageType(stripArrays(resource.getType()));
  ImageFormat format = image.getFormat();
  Location loc = resource.getLoc();
  StringRef name = stringifyImageFormat(format);
  auto integer = dyn_cast<IntegerType>(image.getElementType());
  if (format != Unknown &&
      getSign(format) !=
          (integer ? std::optional(integer.getSignedness()) : std::nullopt))
    lowering.refuse(loc, "the format " + name +
                             " does not hold this image's kind of numbers");
  if (format == Unknown || image.has(ImageFlags::Multisampled) ||
      (access == Qualifiers::None &&
       !llvm::is_contained({R32F, R32I, R32UI}, format)))
    lowering.require(Feature::FreeImages, loc);
  else if (!llvm::is_contained({RGBA32F, RGBA16F, R32F, RGBA8, RGBA8_SNORM,
                                RGBA32I, RGBA16I, RGBA8I, R32I, RGBA32UI,
                                RGBA16UI, RGBA8UI, R32UI},
                               format))
    lowering.require(Feature::ImageFormats, loc);
  if (format == Unknown && !bitEnumContainsAny(access, Qualifiers::WriteOnly))
    lowering.require(Feature::FormatlessLoads, loc);
}

namespace {
struct LowerImages
    : LoweringPass<glsl::impl::LowerImagesPassBase<LowerImages>> {
  void runOn(Lowering &lowering) override {
    ModuleOp module = lowering.getModule();
    if (!hasHandles(module))
      return;
    std::optional<AddressMap> addresses;
    for (ResourceOp resource :
         llvm::make_early_inc_range(module.getOps<ResourceOp>())) {
      if (getResourceKind(resource) != ResourceKind::Image)
        continue;
      if (!addresses)
        addresses = collectAddresses(module);
      qualify(lowering, resource, (*addresses)[resource.getSymNameAttr()]);
    }
    walk.apply(module, lowering, [](auto &patterns, auto state) {
      addRule<SampleOp, GatherOp, ImageLoadOp, ImageStoreOp, IntrinsicOp>(
          patterns, [=](ShaderBuilder &b, auto op) -> Rewritten {
            if (isa<IntrinsicOp>(*op) || op->getNumResults() < 2)
              return lower(*state, b, op);
            state->refuse(op.getLoc(), "GLSL for OpenGL has no sparse images");
            return {};
          });
    });
  }

  PatternWalkWith<Lowering> walk;
};
} // namespace
