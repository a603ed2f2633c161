//===- Images.cpp - Sampling, reading and writing images ------------------===//

#include "Exporter.h"
#include "llvm/Support/SaveAndRestore.h"

using namespace mlir;
using namespace mlir::shader;
using namespace mlir::shader::spirv_export;

using Mask = spv::ImageOperandsMask;

/// The operands of an image instruction. Optional ones must be added in the
/// order of their bits.
class Exporter::ImageOperands {
public:
  /// Null values among `required` are left out.
  ImageOperands(Exporter &exporter, ArrayRef<Value> required)
      : exporter(exporter) {
    for (Value value : required)
      if (value)
        addRequired(exporter.getImageOperand(value));
  }

  void addRequired(Id id) {
    words.push_back(id);
    maskIndex = words.size();
  }

  void add(Mask bit, Value value) {
    if (!value)
      return;
    setBit(bit);
    words.push_back(exporter.getImageOperand(value));
    exporter.requireEnumerant(grammar::Kind::ImageOperands, word(bit));
  }
  void addOffset(Value offset) {
    add(offset && isConstant(offset) ? Mask::ConstOffset : Mask::Offset,
        offset);
  }
  /// `access` makes a texel available or visible.
  void addSharing(Mask access) {
    Qualifiers shared = exporter.getSharing(Space::Image);
    if (shared == Qualifiers::None)
      return;
    setBit(access);
    words.push_back(exporter.getScope(Scope::QueueFamily));
    setBit(Mask::NonPrivateTexel);
    if (bitEnumContainsAny(shared, Qualifiers::Volatile))
      setBit(Mask::VolatileTexel);
  }
  operator ArrayRef<uint32_t>() const { return words; }

private:
  void setBit(Mask bit) {
    if (words.size() == maskIndex)
      words.push_back(0);
    words[maskIndex] |= word(bit);
  }

  Exporter &exporter;
  Words words;
  size_t maskIndex = 0;
};

/// `value`, with 32 bits if it is made of numbers: images take no others.
Id Exporter::getImageOperand(Value value) {
  Type type = value.getType();
  if (!isNumericLike(type) || getScalarBits(type) == 32)
    return getId(value);
  Type scalar = isFloatLike(type) ? Float32Type::get(type.getContext())
                                  : withSign(uintType, isSignedLike(type));
  // A constant has to stay one.
  llvm::SaveAndRestore inSpecConstant(isInSpecConstant,
                                      isConstant(value) && isIntegerLike(type));
  return convert(getId(value), type, withScalar(type, scalar));
}

/// Emits a read whose texel has the image's own numbers, and converts those.
Id Exporter::emitTexel(Operation *op, ImageType image, spv::Op plain,
                       spv::Op sparse, ArrayRef<uint32_t> operands) {
  Type wanted = op->getResult(0).getType();
  Type texel = withScalar(wanted, image.getElementType());
  if (op->getNumResults() == 1)
    return convert(emit(plain, texel, operands), texel, wanted);
  Value residency = op->getResult(1);
  auto unnamed = StringAttr::get(op->getContext());
  Id pair =
      emit(sparse,
           StructType::get(op->getContext(), "",
                           {{unnamed, residency.getType()}, {unnamed, texel}}),
           operands);
  values[residency] = emit(OpCompositeExtract, residency.getType(), {pair, 0});
  return convert(emit(OpCompositeExtract, texel, {pair, 1}), texel, wanted);
}

Id Exporter::visit(SampleOp op) {
  ImageOperands operands(
      *this, {op.getImage(), op.getCoordinate(), op.getReference()});
  operands.add(Mask::Bias, op.getBias());
  operands.add(Mask::Lod, op.getLod());
  operands.add(Mask::Grad, op.getDx());
  operands.add(Mask::Grad, op.getDy());
  operands.addOffset(op.getOffset());
  operands.add(Mask::MinLod, op.getMinLod());
  if (op.getLod() && op.getMinLod())
    return fail("SPIR-V cannot sample with both a level and a least level");
  // Both families run: implicit, explicit, then the same with a reference.
  uint32_t variant = (op.getLod() || op.getDx()) + 2 * bool(op.getReference());
  return emitTexel(
      op, op.getImage().getType().getImage(),
      static_cast<spv::Op>(word(OpImageSampleImplicitLod) + variant),
      static_cast<spv::Op>(word(OpImageSparseSampleImplicitLod) + variant),
      operands);
}

Id Exporter::visit(GatherOp op) {
  Value component = op.getComponent();
  if (component && !isConstant(component))
    return fail("SPIR-V gathers only a constant component");
  ImageOperands operands(
      *this, {op.getImage(), op.getCoordinate(), component, op.getReference()});
  operands.addOffset(op.getOffset());
  return emitTexel(op, op.getImage().getType().getImage(),
                   component ? OpImageGather : OpImageDrefGather,
                   component ? OpImageSparseGather : OpImageSparseDrefGather,
                   operands);
}

static bool isAbsentOrZero(Value level) {
  return !level || getConstantInt(level) == 0;
}

/// Whether the image is sampled and can have more than one level.
static bool hasLevels(ImageType image) {
  return image.getDim() <= Dim::Cube &&
         !image.has(ImageFlags::Storage | ImageFlags::Multisampled);
}

Id Exporter::visit(ImageLoadOp op) {
  ImageType image = op.getImage().getType();
  bool isSubpass = image.getDim() == Dim::Subpass;
  bool isFetch = !isSubpass && !image.has(ImageFlags::Storage);
  if (!hasLevels(image) && !isAbsentOrZero(op.getLod()))
    return fail("SPIR-V reads only the first level of " + quote(image));
  if (isSubpass && !isAbsentOrZero(op.getCoordinate()))
    return fail("SPIR-V reads a subpass input only at the constant (0, 0)");
  if (isFetch && image.getDim() == Dim::Cube)
    return fail("SPIR-V cannot fetch from a cube");
  if (!isFetch && !isSubpass && image.getFormat() == ImageFormat::Unknown)
    require(Capability::StorageImageReadWithoutFormat);
  ImageOperands operands(*this, {op.getImage(), op.getCoordinate()});
  operands.add(Mask::Lod, hasLevels(image) ? op.getLod() : Value());
  operands.addOffset(op.getOffset());
  operands.add(Mask::Sample, op.getSample());
  if (!isFetch && !isSubpass)
    operands.addSharing(Mask::MakeTexelVisible);
  return emitTexel(op, image, isFetch ? OpImageFetch : OpImageRead,
                   isFetch ? OpImageSparseFetch : OpImageSparseRead, operands);
}

Id Exporter::visit(ImageStoreOp op) {
  ImageType image = op.getImage().getType();
  if (!isAbsentOrZero(op.getLod()))
    return fail("SPIR-V writes only the first level of an image");
  if (image.getFormat() == ImageFormat::Unknown)
    require(Capability::StorageImageWriteWithoutFormat);
  ImageOperands operands(*this, {op.getImage(), op.getCoordinate()});
  Type texel = op.getTexel().getType();
  operands.addRequired(convert(getId(op.getTexel()), texel,
                               withScalar(texel, image.getElementType())));
  operands.add(Mask::Sample, op.getSample());
  operands.addSharing(Mask::MakeTexelAvailable);
  emitVoid(OpImageWrite, operands);
  return 0;
}

Id Exporter::visit(TexelPointerOp op) {
  Words operands = {getId(op.getImage()), getId(op.getCoordinate()),
                    op.getSample() ? getId(op.getSample()) : getUInt(0)};
  if (!isHeapElement(op.getImage()))
    return emit(OpImageTexelPointer, op.getType(), operands);
  operands.insert(operands.begin(), getType(getPointee(op.getImage())));
  return define(Section::Body, OpUntypedImageTexelPointerEXT,
                getUntypedPointerType(Space::Image), operands);
}

Id Exporter::visitImageQuery(IntrinsicOp op) {
  auto type = cast<ImageType>(op.getOperand(0).getType());
  Id image = getId(op.getOperand(0));
  Value level = op.getNumOperands() > 1 ? op.getOperand(1) : Value();
  if (type.getDim() == Dim::Subpass)
    return fail("SPIR-V cannot measure a subpass input");
  if (op.getKind() == Intrinsic::ImageLevels)
    return hasLevels(type) ? emit(OpImageQueryLevels, op.getType(0), image)
                           : getNumber(op.getType(0), 1);
  if (op.getKind() == Intrinsic::ImageSamples)
    return type.has(ImageFlags::Multisampled)
               ? emit(OpImageQuerySamples, op.getType(0), image)
               : getNumber(op.getType(0), 1);
  // Which instruction gives the size depends on the image alone.
  if (hasLevels(type))
    return emit(OpImageQuerySizeLod, op.getType(0),
                {image, level ? getImageOperand(level) : getUInt(0)});
  if (!isAbsentOrZero(level))
    return fail("SPIR-V measures only the first level of " + quote(type));
  return emit(OpImageQuerySize, op.getType(0), image);
}
