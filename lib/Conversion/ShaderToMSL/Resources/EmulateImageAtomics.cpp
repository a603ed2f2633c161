//===- EmulateImageAtomics.cpp - Images as buffers of texels --------------===//
//
// Below MSL 3.1 textures have no atomics, so the host also binds the memory of
// a linear texture as a buffer. Neither view sees what a running stage writes
// through the other, so all accesses take the buffer.
//
//===----------------------------------------------------------------------===//

#include "Lowering.h"

namespace mlir::shader::msl {
#define GEN_PASS_DEF_EMULATEIMAGEATOMICSPASS
#include "ShaderDialect/Conversion/ShaderToMSL/Passes.h.inc"
} // namespace mlir::shader::msl

using namespace mlir;
using namespace mlir::shader;
using namespace mlir::shader::msl;

namespace {
/// The buffer that the host lays over one texture.
class TexelBuffer {
public:
  TexelBuffer(Lowering &lowering, ResourceOp image, SpecConstantOp &alignment);

  void redirect(AddressOfOp address);

private:
  Value getRowLength(ShaderBuilder &b);
  Value getTexel(ShaderBuilder &b, Value coordinate);
  /// Calls `access` with the texel, if the image has one at `coordinate`.
  void ifInside(ShaderBuilder &b, Value coordinate,
                function_ref<void(Value)> access);
  void redirect(ImageLoadOp load);
  void redirect(ImageStoreOp store);

  Lowering &lowering;
  ResourceOp image, buffer;
  Type texelType;
  /// All images share it.
  SpecConstantOp &alignment;
};
} // namespace

/// Whether `user` of an image can do without the texture's texels.
static bool canRedirect(Operation *user) {
  return TypeSwitch<Operation *, bool>(user)
      .Case([](ImageLoadOp load) {
        return !load.getLod() && !load.getOffset() && !load.getResidency();
      })
      .Case([](ImageStoreOp store) { return !store.getLod(); })
      .Default(llvm::IsaPred<IntrinsicOp>);
}

bool msl::canEmulateAtomics(ResourceOp image, ArrayRef<AddressOfOp> addresses) {
  auto type = dyn_cast<ImageType>(image.getType());
  if (!type || type.has(ImageFlags::Arrayed | ImageFlags::Multisampled) ||
      (type.getDim() != Dim::D2 && type.getDim() != Dim::Buffer))
    return false;
  return llvm::all_of(addresses, [](AddressOfOp address) {
    return llvm::all_of(address->getUsers(), [](Operation *user) {
      return isa<TexelPointerOp>(user) ||
             (isa<LoadOp>(user) && llvm::all_of(user->getUsers(), canRedirect));
    });
  });
}

TexelBuffer::TexelBuffer(Lowering &lowering, ResourceOp image,
                         SpecConstantOp &alignment)
    : lowering(lowering), image(image),
      texelType(cast<ImageType>(image.getType()).getElementType()),
      alignment(alignment) {
  MLIRContext *context = image.getContext();
  StructMember texels{StringAttr::get(context, "texels"),
                      ArrayType::get(texelType, 0, 4), 0};
  buffer = lowering.createVariable<ResourceOp>(
      image, Space::Storage, image.getSourceName() + "_atomic",
      StructType::get(context, "Texels", texels));
  SlotsAttr slots = getSlots(image);
  buffer->setAttr(
      MSLDialect::kSlots,
      SlotsAttr::get(context, slots.getBuffer(), slots.getArgumentBuffer()));
}

/// Rows are aligned to a number of bytes that the host gives as a constant.
Value TexelBuffer::getRowLength(ShaderBuilder &b) {
  Type uint = b.getUIntType();
  if (!alignment) {
    ShaderBuilder top(lowering.getEntryPoint());
    alignment = lowering.adopt(SpecConstantOp::create(
        top, top.getStringAttr("spvLinearTextureAlignment"),
        TypeAttr::get(uint),
        top.getI32IntegerAttr(lowering.options.texelAlignmentId),
        top.getIntegerAttr(uint, lowering.options.texelAlignment), StringAttr(),
        IntegerAttr()));
  }
  Value width =
      syntax::callMethod(b, "get_width", uint, b.load(b.address(image)))
          .getResult();
  Value bytes = SpecValueOp::create(b, uint, alignment.getSymName());
  Value mask = b.sub(b.div(bytes, b.u32(4)), b.u32(1));
  return b.bitAnd(b.add(width, mask), b.bitNot(mask));
}

Value TexelBuffer::getTexel(ShaderBuilder &b, Value coordinate) {
  Value index = b.toUInt(coordinate);
  if (getWidth(index.getType()) == 2) {
    Value row = b.extract(index, 1), start = b.mul(row, getRowLength(b));
    index = b.add(start, b.extract(index, 0));
  }
  return b.element(b.part(b.address(buffer), 0), index);
}

/// A texture lets an access beyond its edge pass, and a buffer does not.
void TexelBuffer::ifInside(ShaderBuilder &b, Value coordinate,
                           function_ref<void(Value)> access) {
  coordinate = b.toUInt(coordinate);
  Value size = b.intrinsic(Intrinsic::ImageSize, b.load(b.address(image)),
                           coordinate.getType());
  Value inside = b.compare(Predicate::LT, coordinate, size);
  if (isa<VectorType>(inside.getType()))
    inside = b.intrinsic(Intrinsic::All, inside, b.getI1Type());
  b.ifThen(inside, [&] { access(getTexel(b, coordinate)); });
}

void TexelBuffer::redirect(ImageLoadOp load) {
  ShaderBuilder b(load);
  Value found = b.var(texelType, b.zero(texelType), "texel");
  ifInside(b, load.getCoordinate(), [&](Value texel) {
    b.store(found,
            AtomicOp::create(b, texelType, AtomicKind::Load, texel,
                             ValueRange(), Scope::Device, Semantics::None)
                .getResult());
  });
  Type type = load.getTexel().getType(), scalar = getScalarType(type);
  Value red = b.convert(b.load(found), scalar), zero = b.zero(scalar);
  Value one = isFloatLike(scalar) ? b.real(scalar, 1) : b.integer(scalar, 1);
  replaceOp(load, b.construct(type, {red, zero, zero, one}));
}

void TexelBuffer::redirect(ImageStoreOp store) {
  ShaderBuilder b(store);
  ifInside(b, store.getCoordinate(), [&](Value texel) {
    Value red = b.convert(b.extract(store.getTexel(), 0), texelType);
    AtomicOp::create(b, Type(), AtomicKind::Store, texel, red, Scope::Device,
                     Semantics::None);
  });
  store.erase();
}

void TexelBuffer::redirect(AddressOfOp address) {
  for (Operation *user : llvm::to_vector(address->getUsers())) {
    if (auto texel = dyn_cast<TexelPointerOp>(user)) {
      ShaderBuilder b(texel);
      replaceOp(texel, getTexel(b, texel.getCoordinate()));
      continue;
    }
    for (Operation *access : llvm::to_vector(user->getUsers()))
      TypeSwitch<Operation *>(access).Case<ImageLoadOp, ImageStoreOp>(
          [&](auto op) { redirect(op); });
  }
}

/// What orders images must now order buffers too.
static void orderBuffersWithImages(ModuleOp module) {
  forEachOpOf<AtomicOp, BarrierOp, FenceOp>(module, [](Operation *op) {
    TypeSwitch<Operation *>(op).Case<AtomicOp, BarrierOp, FenceOp>(
        [](auto order) {
          if (bitEnumContainsAny(order.getSemantics(), Semantics::Images))
            order.setSemantics(order.getSemantics() | Semantics::Buffers);
        });
  });
}

namespace {
struct EmulateImageAtomics
    : LoweringPass<
          msl::impl::EmulateImageAtomicsPassBase<EmulateImageAtomics>> {
  void runOn(Lowering &lowering) override {
    ModuleOp module = lowering.getModule();
    SmallVector<ResourceOp> images;
    for (ResourceOp resource : module.getOps<ResourceOp>())
      if (isa<ImageType>(resource.getType()))
        if (SlotsAttr slots = getSlots(resource);
            slots && slots.getBuffer() && slots.getTexture())
          images.push_back(resource);
    if (images.empty())
      return;

    AddressMap addresses = collectAddresses(module);
    SpecConstantOp alignment;
    for (ResourceOp image : images) {
      TexelBuffer buffer(lowering, image, alignment);
      for (AddressOfOp address : addresses.lookup(image.getSymNameAttr()))
        buffer.redirect(address);
    }
    orderBuffersWithImages(module);
  }
};
} // namespace
