//===- LowerImages.cpp - Image ops as texture methods ---------------------===//

#include "Lowering.h"
#include "ShaderDialect/Dialect/Shader/Analysis/Queries.h"
#include "ShaderDialect/Dialect/Shader/ValueNames.h"

namespace mlir::shader::msl {
#define GEN_PASS_DEF_LOWERIMAGESPASS
#include "ShaderDialect/Conversion/ShaderToMSL/Passes.h.inc"
} // namespace mlir::shader::msl

using namespace mlir;
using namespace mlir::shader;
using namespace mlir::shader::msl;

constexpr StringLiteral kAxes[] = {"get_width", "get_height", "get_depth"};

static Value query(ShaderBuilder &b, StringRef method, ValueRange arguments) {
  return syntax::callMethod(b, method, b.getUIntType(), arguments).getResult();
}

static bool isEmulatedBuffer(Lowering &lowering, ImageType image) {
  return image.getDim() == Dim::Buffer && !lowering.options.textureBufferNative;
}

void msl::appendTexelAddress(Lowering &lowering, ShaderBuilder &b,
                             ImageType image, Value coordinate,
                             SmallVectorImpl<Value> &arguments) {
  coordinate = b.toUInt(coordinate);
  if (isEmulatedBuffer(lowering, image)) {
    Value width = b.u32(lowering.options.texelBufferWidth);
    arguments.push_back(
        b.construct(b.getUIntType(2),
                    {b.rem(coordinate, width), b.div(coordinate, width)}));
    return;
  }
  bool isCube = image.getDim() == Dim::Cube;
  if (isCube)
    lowering.require(Feature::CubeTexels, b.getLoc());
  unsigned rank = image.getRank() - isCube;
  arguments.push_back(b.slice(coordinate, 0, rank));
  if (getWidth(coordinate.getType()) == rank)
    return;
  Value layer = b.extract(coordinate, rank);
  if (isCube && image.isArrayed())
    arguments.append({b.rem(layer, b.u32(6)), b.div(layer, b.u32(6))});
  else
    arguments.push_back(layer);
}

/// Whether `texture` will be a parameter of its function, as `fence` needs,
/// rather than a part of a constant array or an argument buffer.
static bool isMutable(Lowering &lowering, Value texture) {
  auto load = texture.getDefiningOp<LoadOp>();
  Value source = load ? load.getPointer() : texture;
  auto address = source.getDefiningOp<AddressOfOp>();
  SlotsAttr slots = address ? getSlots(lowering.getVariable(address)) : nullptr;
  return isa<BlockArgument>(source) || (slots && !slots.getArgumentBuffer());
}

void msl::fenceTexture(Lowering &lowering, ShaderBuilder &b, Value texture) {
  if (!isMutable(lowering, texture))
    texture = b.var(texture.getType(), texture, "fenced");
  syntax::callMethod(b, "fence", nullptr, texture, Effect::Write);
}

namespace {
class ImageLowering {
public:
  ImageLowering(Lowering &lowering, ShaderBuilder &b, Operation *op)
      : lowering(lowering), b(b), op(op) {}

  Rewritten lower(SampleOp sample);
  Rewritten lower(GatherOp gather);
  Rewritten lower(ImageLoadOp load);
  Rewritten lower(ImageStoreOp store);
  Rewritten lower(IntrinsicOp query);

private:
  /// Starts `arguments` with the texture and any sampler.
  bool start(Value source, Value reference = {});
  void appendCoordinate(Value coordinate, Value reference);
  /// Gradients that choose the level `lod` of a 2D image.
  Value getGradients(Value lod);
  void appendLevel(SampleOp sample);
  Rewritten refuse(const Twine &message) {
    lowering.refuse(op->getLoc()) << message;
    return {};
  }
  Rewritten replaceBy(Value value, Value residency = {}) {
    return (op->getNumResults() == 2 ? Rewritten(value, residency) : value)
        .consuming(op->getOperand(0).getDefiningOp<CombineOp>());
  }
  void moveCoordinate(Value offset);
  Value getSize(Value lod);
  /// Calls `method`, and replaces the op with the texel and any residency.
  Rewritten finishRead(StringRef method, bool givesScalar);

  Lowering &lowering;
  ShaderBuilder &b;
  Operation *op;
  ImageType image;
  SmallVector<Value, 8> arguments;
};
} // namespace

bool ImageLowering::start(Value source, Value reference) {
  if (auto combine = source.getDefiningOp<CombineOp>())
    arguments = {combine.getImage(), combine.getSampler()};
  else
    arguments = {source};
  image = dyn_cast<ImageType>(arguments[0].getType());
  if (!image)
    lowering.refuse(op->getLoc()) << "run --shader-split-samplers first";
  else if (reference && !image.has(ImageFlags::Depth))
    lowering.refuse(op->getLoc())
        << "Metal compares depth only in 2D and cube images of 32-bit floats";
  else
    return true;
  return false;
}

void ImageLowering::appendCoordinate(Value coordinate, Value reference) {
  coordinate = b.toFloat(coordinate);
  arguments.push_back(b.slice(coordinate, 0, image.getRank()));
  if (image.isArrayed()) {
    // A negative layer means the first, and has no value as a uint.
    Value layer = b.intrinsic(Intrinsic::RoundEven,
                              b.extract(coordinate, image.getRank()));
    arguments.push_back(b.toUInt(
        b.intrinsic(Intrinsic::Max, {layer, b.real(b.getF32Type(), 0)})));
  }
  if (reference)
    arguments.push_back(b.toFloat(reference));
}

Value ImageLowering::getGradients(Value lod) {
  Value texels = b.intrinsic(Intrinsic::Exp2, lod),
        zero = b.zero(lod.getType());
  auto along = [&](unsigned axis) {
    Value step = b.div(texels, b.toFloat(query(b, kAxes[axis], arguments[0])));
    return b.construct(VectorType::get(2, lod.getType()),
                       {axis ? zero : step, axis ? step : zero});
  };
  return construct(b, "gradient2d", {along(0), along(1)});
}

void ImageLowering::appendLevel(SampleOp sample) {
  if (sample.getReference() && (sample.getBias() || sample.getDx() ||
                                (sample.getLod() && !isZero(sample.getLod()))))
    lowering.require(Feature::CompareWithLevel, op->getLoc());
  Value minLod = sample.getMinLod();
  if (Value bias = sample.getBias()) {
    arguments.push_back(construct(b, "bias", b.toFloat(bias)));
  } else if (Value lod = sample.getLod()) {
    lod = b.toFloat(lod);
    if (minLod)
      lod = b.intrinsic(Intrinsic::Max,
                        {lod, b.toFloat(std::exchange(minLod, {}))});
    if (lowering.options.compareLevelAsGradient && sample.getReference() &&
        image.isArrayed() && image.getDim() == Dim::D2 &&
        lowering.targets(Feature::CompareWithLevel))
      arguments.push_back(getGradients(lod));
    else
      arguments.push_back(construct(b, "level", lod));
  } else if (sample.getDx()) {
    StringRef gradient = image.getDim() == Dim::Cube ? "gradientcube"
                         : image.getDim() == Dim::D3 ? "gradient3d"
                                                     : "gradient2d";
    arguments.push_back(construct(
        b, gradient, {b.toFloat(sample.getDx()), b.toFloat(sample.getDy())}));
  }
  if (minLod) {
    lowering.require(Feature::MinLod, op->getLoc());
    arguments.push_back(construct(b, "min_lod_clamp", b.toFloat(minLod)));
  }
}

Rewritten ImageLowering::finishRead(StringRef method, bool givesScalar) {
  Type element = image.getElementType();
  Type type = getVectorOrScalar(element, givesScalar ? 1 : 4);
  Value texel, residency;
  if (op->getNumResults() == 1 || op->getResult(1).use_empty()) {
    texel = syntax::callMethod(b, method, type, arguments, Effect::Convergent)
                .getResult();
  } else {
    lowering.require(Feature::SparseTextures, op->getLoc());
    if (image.getRank() == 1)
      lowering.refuse(op->getLoc()) << "Metal has no sparse 1D images";
    std::string color;
    llvm::raw_string_ostream os(color);
    printNumericType(os << "sparse_color<", type);
    Value sparse = syntax::callMethod(b, ("sparse_" + method).str(),
                                      getNamedType(b, color + ">"), arguments,
                                      Effect::Convergent)
                       .getResult();
    texel = syntax::callMethod(b, "value", type, sparse).getResult();
    Value resident =
        syntax::callMethod(b, "resident", b.getI1Type(), sparse).getResult();
    residency = b.convert(resident, op->getResult(1).getType());
  }
  Value result = op->getResult(0);
  // Vulkan reads a depth format as (d, 0, 0, 1).
  if (givesScalar && getWidth(result.getType()) == 4)
    texel = b.construct(
        VectorType::get(4, element),
        {texel, b.real(element, 0), b.real(element, 0), b.real(element, 1)});
  return replaceBy(inheritName(b.convert(texel, result.getType()), op),
                   residency);
}

namespace {
/// How an offset compares with the -8 to 7 that Metal takes.
enum class Distance { Near, Unknown, Far };
} // namespace

/// A specialisation constant is far if its default is, and else unknown.
static Distance measure(Lowering &lowering, Value offset, unsigned depth = 0) {
  constexpr unsigned kMaxDepth = 8;
  auto judge = [](bool isNear) {
    return isNear ? Distance::Near : Distance::Far;
  };
  Operation *op = offset.getDefiningOp();
  if (auto constant = dyn_cast_or_null<ConstantOp>(op)) {
    auto texels = dyn_cast<DenseIntElementsAttr>(constant.getValue());
    auto isNear = [](const APInt &n) { return n.isSignedIntN(4); };
    return judge(texels ? llvm::all_of(texels, isNear)
                        : llvm::isInt<4>(getConstantInt(offset).value_or(0)));
  }
  if (depth == kMaxDepth)
    return Distance::Unknown;
  if (auto use = dyn_cast_or_null<SpecValueOp>(op)) {
    Region &body =
        lowering.lookup<SpecConstantOp>(use.getConstantAttr()).getBody();
    if (isa<VectorType>(offset.getType()) && !body.empty())
      return measure(lowering, getYielded(body), depth + 1);
    return std::max(
        Distance::Unknown,
        judge(llvm::isInt<4>(lowering.getDefault(use.getConstantAttr()))));
  }
  if (!isa_and_nonnull<ConstructOp>(op))
    return Distance::Unknown;
  Distance furthest = Distance::Near;
  for (Value part : op->getOperands())
    furthest = std::max(furthest, measure(lowering, part, depth + 1));
  return furthest;
}

/// Adds `offset`, in texels of the first level, to the coordinate.
void ImageLowering::moveCoordinate(Value offset) {
  SmallVector<Value, 3> sizes;
  for (unsigned axis : llvm::seq(image.getRank()))
    sizes.push_back(query(b, kAxes[axis], arguments[0]));
  Value size = sizes.size() == 1
                   ? sizes[0]
                   : b.construct(b.getUIntType(sizes.size()), sizes);
  size = b.toFloat(size);
  arguments[2] = b.add(arguments[2], b.div(b.toFloat(b.toSInt(offset)), size));
}

Rewritten ImageLowering::lower(SampleOp sample) {
  if (!start(sample.getImage(), sample.getReference()))
    return {};
  appendCoordinate(sample.getCoordinate(), sample.getReference());
  Value offset = sample.getOffset();
  Distance distance = offset ? measure(lowering, offset) : Distance::Near;
  bool isFirstLevel =
      sample.getLod() && isZero(sample.getLod()) && !sample.getMinLod();
  // Metal's 1D textures have one level, and take no offset.
  if (offset && (image.getDim() == Dim::D1 ||
                 (isFirstLevel && distance != Distance::Near)))
    moveCoordinate(std::exchange(offset, {}));
  else if (distance == Distance::Far)
    lowering.refuse(op->getLoc())
        << "beyond an image's first level, Metal takes offsets from -8 to 7";
  if (image.getDim() != Dim::D1)
    appendLevel(sample);
  if (offset)
    arguments.push_back(b.toSInt(offset));
  return finishRead(sample.getReference() ? "sample_compare" : "sample",
                    image.has(ImageFlags::Depth));
}

Rewritten ImageLowering::lower(GatherOp gather) {
  if (!start(gather.getImage(), gather.getReference()))
    return {};
  std::optional<int64_t> component =
      gather.getComponent() ? getConstantInt(gather.getComponent()) : 0;
  if (!component || uint64_t(*component) > 3)
    return refuse("Metal gathers only a literal component from 0 to 3");
  if (*component && image.has(ImageFlags::Depth) && !gather.getResidency())
    return replaceBy(b.real(gather.getTexel().getType(), *component == 3));

  appendCoordinate(gather.getCoordinate(), gather.getReference());
  Value offset = gather.getOffset();
  if (offset && measure(lowering, offset) != Distance::Near)
    moveCoordinate(std::exchange(offset, {}));
  if (offset)
    arguments.push_back(b.toSInt(offset));
  else if (*component && image.getDim() != Dim::Cube)
    arguments.push_back(b.zero(b.getSIntType(2)));
  if (*component)
    arguments.push_back(
        getWord(b, std::string("component::") + "xyzw"[*component]));
  return finishRead(gather.getReference() ? "gather_compare" : "gather", false);
}

Rewritten ImageLowering::lower(ImageLoadOp load) {
  if (!start(load.getImage()))
    return {};
  Value coordinate = load.getCoordinate();
  Value offset = load.getOffset();
  if (image.getDim() == Dim::Subpass) {
    // `retypeForMetal` makes the operand the colour itself.
    if (lowering.options.framebufferFetch)
      return {};
    Value position = lowering.readBuiltin(b, Builtin::FragCoord,
                                          VectorType::get(4, b.getF32Type()));
    offset = isZero(coordinate) ? Value() : coordinate;
    coordinate = b.toUInt(b.slice(position, 0, 2));
  }
  if (offset) {
    offset = b.toUInt(offset);
    if (offset.getType() != b.getUIntType(getWidth(coordinate.getType())))
      offset =
          b.construct(b.getUIntType(image.getRank() + 1), {offset, b.u32(0)});
    coordinate = b.add(b.toUInt(coordinate), offset);
  }
  if (image.has(ImageFlags::Storage) && !image.has(ImageFlags::ReadOnly) &&
      !lowering.options.noTextureFences)
    fenceTexture(lowering, b, arguments[0]);
  appendTexelAddress(lowering, b, image, coordinate, arguments);
  if (Value sample = load.getSample())
    arguments.push_back(b.toUInt(sample));
  else if (Value lod = load.getLod();
           lod && image.getRank() > 1 && !isZero(lod))
    arguments.push_back(b.toUInt(lod));
  return finishRead("read", image.has(ImageFlags::Depth));
}

Rewritten ImageLowering::lower(ImageStoreOp store) {
  start(store.getImage());
  if (store.getSample())
    return refuse("Metal cannot write to a multisampled image");
  arguments.push_back(
      b.convert(store.getTexel(), VectorType::get(4, image.getElementType())));
  appendTexelAddress(lowering, b, image, store.getCoordinate(), arguments);
  if (Value lod = store.getLod(); lod && image.getRank() > 1)
    arguments.push_back(b.toUInt(lod));
  syntax::callMethod(b, "write", nullptr, arguments, Effect::Write);
  return Rewritten::erased();
}

Value ImageLowering::getSize(Value lod) {
  Value texture = arguments[0];
  if (isEmulatedBuffer(lowering, image))
    return b.mul(query(b, "get_width", texture),
                 query(b, "get_height", texture));
  if (lod && !isZero(lod) && image.getRank() > 1 &&
      !image.has(ImageFlags::Multisampled))
    arguments.push_back(b.toUInt(lod));
  SmallVector<Value, 4> sizes;
  for (unsigned axis :
       llvm::seq(image.getRank() - (image.getDim() == Dim::Cube)))
    sizes.push_back(query(b, kAxes[axis], arguments));
  if (image.isArrayed())
    sizes.push_back(query(b, "get_array_size", texture));
  return sizes.size() == 1 ? sizes[0]
                           : b.construct(b.getUIntType(sizes.size()), sizes);
}

Rewritten ImageLowering::lower(IntrinsicOp intrinsic) {
  Intrinsic kind = intrinsic.getKind();
  if (kind == Intrinsic::TexelsResident) {
    Value code = op->getOperand(0);
    return b.compare(Predicate::NE, code, b.zero(code.getType()));
  }
  if (intrinsic.getInfo().family != Family::Image || !start(op->getOperand(0)))
    return {};
  Type type = op->getResult(0).getType();
  Value result;
  if (kind == Intrinsic::ImageLevels) {
    bool hasLevels =
        image.getDim() != Dim::Buffer && !image.has(ImageFlags::Multisampled);
    result = hasLevels ? query(b, "get_num_mip_levels", arguments) : b.u32(1);
  } else if (kind == Intrinsic::ImageSamples) {
    result = image.has(ImageFlags::Multisampled)
                 ? query(b, "get_num_samples", arguments)
                 : b.u32(1);
  } else if (kind != Intrinsic::ImageLod) {
    result = getSize(op->getNumOperands() > 1 ? op->getOperand(1) : Value());
  } else if (image.getRank() == 1 || image.has(ImageFlags::Multisampled)) {
    lowering.refuse(op->getLoc())
        << "Metal has no levels of detail in " << image;
    return {};
  } else {
    lowering.require(Feature::LodQuery, op->getLoc());
    arguments.push_back(b.toFloat(op->getOperand(1)));
    auto calculate = [&](StringRef method) {
      return syntax::callMethod(b, method, b.getF32Type(), arguments,
                                Effect::Convergent)
          .getResult();
    };
    result = b.construct(type, {calculate("calculate_clamped_lod"),
                                calculate("calculate_unclamped_lod")});
  }
  return replaceBy(inheritName(b.convert(result, type), op));
}

/// Changes the types that only the ops' meaning kept from being Metal's.
static void retypeForMetal(Lowering &lowering) {
  bool changed = false;
  for (ResourceOp resource : lowering.getModule().getOps<ResourceOp>()) {
    ImageType image = resource.getImage();
    if (!image)
      continue;
    Type type = image;
    if (isEmulatedBuffer(lowering, image)) {
      type = ImageType::get(image.getContext(), image.getElementType(), Dim::D2,
                            image.getFlags(), image.getFormat());
    } else if (image.getDim() == Dim::Buffer) {
      lowering.require(Feature::TextureBuffers, resource.getLoc());
    } else if (image.getDim() == Dim::Subpass &&
               lowering.options.framebufferFetch) {
      lowering.require(Feature::FramebufferFetch, resource.getLoc());
      type = VectorType::get(4, image.getElementType());
    }
    changed |= type != image;
    resource.setType(withInnermost(resource.getType(), type));
  }
  if (!changed)
    return;
  lowering.check(propagateTypes(lowering));
  forEachOpOf<ImageLoadOp>(lowering.getModule(), [](Operation *load) {
    if (!isa<VectorType>(load->getOperand(0).getType()))
      return;
    ShaderBuilder b(load);
    SmallVector<Value, 2> results{
        b.convert(load->getOperand(0), load->getResult(0).getType())};
    if (load->getNumResults() == 2)
      results.push_back(b.integer(load->getResult(1).getType(), 1));
    replaceOp(load, results);
  });
}

void msl::populateImagePatterns(RewritePatternSet &patterns,
                                ModuleState<Lowering> lowering) {
  addRule<SampleOp, GatherOp, ImageLoadOp, ImageStoreOp, IntrinsicOp>(
      patterns, [=](ShaderBuilder &b, auto op) {
        return ImageLowering(*lowering, b, op).lower(op);
      });
}

namespace {
struct LowerImages
    : LoweringPatternPass<msl::impl::LowerImagesPassBase<LowerImages>,
                          populateImagePatterns> {
  void runOn(Lowering &lowering) override {
    if (!hasHandles(lowering.getModule()))
      return;
    LoweringPatternPass::runOn(lowering);
    retypeForMetal(lowering);
  }
};
} // namespace
