//===- Types.cpp - Converts types, constants and decorations --------------===//

#include "Converter.h"

using namespace mlir;
using namespace mlir::shader;
using namespace mlir::shader::from_spirv;
using spv::Decoration;

//===----------------------------------------------------------------------===//
// Decorations
//===----------------------------------------------------------------------===//

static constexpr std::pair<Decoration, Qualifiers> kQualifiers[] = {
    {Decoration::NonWritable, Qualifiers::ReadOnly},
    {Decoration::NonReadable, Qualifiers::WriteOnly},
    {Decoration::Coherent, Qualifiers::Coherent},
    {Decoration::Volatile, Qualifiers::Volatile},
    {Decoration::Restrict, Qualifiers::Restrict},
    {Decoration::Aliased, Qualifiers::Aliased},
    {Decoration::RelaxedPrecision, Qualifiers::Relaxed},
    {Decoration::RowMajor, Qualifiers::RowMajor}};

static constexpr std::pair<Decoration, IOFlags> kIOFlags[] = {
    {Decoration::Flat, IOFlags::Flat},
    {Decoration::NoPerspective, IOFlags::NoPerspective},
    {Decoration::Centroid, IOFlags::Centroid},
    {Decoration::Sample, IOFlags::Sample},
    {Decoration::Patch, IOFlags::Patch},
    {Decoration::Invariant, IOFlags::Invariant},
    {Decoration::PerPrimitiveEXT, IOFlags::PerPrimitive},
    {Decoration::PerVertexKHR, IOFlags::PerVertex}};

Decorations::Decorations(decoded::Decorations list) {
  for (auto [kind, number] : list) {
    if (!number) {
      for (auto [candidate, qualifier] : kQualifiers)
        if (candidate == kind)
          qualifiers = qualifiers | qualifier;
      for (auto [candidate, flag] : kIOFlags)
        if (candidate == kind)
          flags = flags | flag;
    } else if (kind == Decoration::Offset) {
      offset = number;
    } else if (kind == Decoration::BuiltIn) {
      builtin = number;
    } else if (kind == Decoration::Location) {
      location = number;
    } else if (kind == Decoration::Component) {
      component = *number;
    } else if (kind == Decoration::Index) {
      index = number;
    } else if (kind == Decoration::InputAttachmentIndex) {
      attachment = number;
    } else if (kind == Decoration::MatrixStride) {
      matrixStride = *number;
    }
  }
}

/// The shader dialect has one builtin for each of these pairs.
static uint32_t getModernBuiltin(uint32_t number) {
  if (number == uint32_t(spv::BuiltIn::VertexId))
    return uint32_t(Builtin::VertexIndex);
  if (number == uint32_t(spv::BuiltIn::HitTNV))
    return uint32_t(Builtin::RayTmax);
  return number;
}

FailureOr<IOAttr> Converter::getIO(const Decorations &from) {
  if (!from.builtin && !from.location && !from.component && !from.index &&
      from.flags == IOFlags::None)
    return IOAttr();
  std::optional<Builtin> builtin;
  if (from.builtin &&
      !(builtin = symbolizeBuiltin(getModernBuiltin(*from.builtin))))
    return error() << "the builtin "
                   << describeEnumerant(grammar::Kind::BuiltIn, *from.builtin)
                   << " is not supported";
  auto create = [&] {
    return IOAttr::getChecked([&] { return error(); }, b.getContext(), builtin,
                              builtin ? std::nullopt : from.location,
                              from.component, from.index, from.flags);
  };
  bool isPlain = !builtin && from.location && !from.component && !from.index &&
                 from.flags == IOFlags::None;
  IOAttr io =
      isPlain ? intern(b.getContext(), *from.location, create) : create();
  if (!io)
    return failure();
  return io;
}

//===----------------------------------------------------------------------===//
// Types
//===----------------------------------------------------------------------===//

Type from_spirv::convertPrimitive(Type type) {
  auto integer = dyn_cast<IntegerType>(getScalarType(type));
  if (!integer || !integer.isSignless() || integer.getWidth() == 1)
    return type;
  auto scalar = IntegerType::get(type.getContext(), integer.getWidth(),
                                 IntegerType::Unsigned);
  auto vector = dyn_cast<VectorType>(type);
  return vector ? Type(vector.clone(scalar)) : scalar;
}

static ImageFlags getImageFlags(const decoded::ImageShape &image) {
  ImageFlags flags = ImageFlags::None;
  if (image.arrayed)
    flags = flags | ImageFlags::Arrayed;
  if (image.multisampled)
    flags = flags | ImageFlags::Multisampled;
  if (image.depth == 1)
    flags = flags | ImageFlags::Depth;
  if (image.sampled == 2)
    flags = flags | ImageFlags::Storage;
  return flags;
}

static bool isBufferBlock(const DataType *type) {
  while (type->isArray())
    type = type->element;
  return type->block == Decoration::BufferBlock;
}

Type Converter::convertPointer(const DataType &type) {
  std::optional<Space> space = symbolizeSpace(type.number);
  if (!space)
    return null(
        error() << "the storage class "
                << describeEnumerant(grammar::Kind::StorageClass, type.number)
                << " is not supported");
  // Whoever uses such a pointer casts it.
  if (type.isUntypedPointer()) {
    hasUntypedPointers = true;
    return PointerType::get(b.getUIntType(), *space);
  }
  Type pointee = convertType(*type.element);
  if (!pointee)
    return nullptr;
  if (space == Space::Uniform && isBufferBlock(type.element))
    space = Space::Storage;
  return PointerType::get(pointee, *space);
}

Type Converter::convertCooperativeMatrix(const DataType &type, Type element) {
  Attribute sides[] = {type.extents[0], type.extents[1]};
  for (Attribute &side : sides)
    if (auto symbol = dyn_cast<FlatSymbolRefAttr>(side);
        symbol && !(side = getLengthSymbol(symbol)))
      return nullptr;
  return CooperativeMatrixType::getChecked([&] { return error(); },
                                           b.getContext(), sides[0], sides[1],
                                           element, MatrixUse(type.number));
}

Type Converter::convertStruct(const DataType &type) {
  // Only transform feedback gives offsets to some members and not to others.
  bool hasOffsets =
      llvm::all_of(type.members, [](const decoded::Member &member) {
        return member.decorations.has(Decoration::Offset);
      });
  SmallVector<StructMember, 8> members(type.members.size());
  for (auto [source, member] : llvm::zip_equal(type.members, members)) {
    Decorations decorations(source.decorations);
    FailureOr<IOAttr> io = getIO(decorations);
    if (failed(io) || !(member.type = convertType(*source.type)))
      return nullptr;
    member.name = b.getStringAttr(source.name);
    if (hasOffsets)
      member.offset = decorations.offset.value_or(0);
    member.matrixStride = decorations.matrixStride;
    member.qualifiers = decorations.qualifiers;
    member.io = *io;
  }
  return StructType::getChecked(
      [&] { return error(); }, b.getContext(), b.getStringAttr(type.name),
      ArrayRef<StructMember>(members), type.block.has_value(), type.id);
}

Type Converter::convertNewType(const DataType &type) {
  using enum spv::Op;
  if (type.builtin) {
    Type primitive = convertPrimitive(type.builtin);
    return isScalarOrVector(primitive)
               ? primitive
               : null(error()
                      << "the type " << type.builtin << " is not supported");
  }
  if (type.is(OpTypePointer))
    return convertPointer(type);
  Type element;
  if (type.element && !(element = convertType(*type.element)))
    return nullptr;
  MLIRContext *context = b.getContext();
  auto report = [&] { return error(); };
  switch (type.kind) {
  case OpTypeStruct:
    return convertStruct(type);
  case OpTypeArray:
  case OpTypeRuntimeArray: {
    auto length = cast_or_null<FlatSymbolRefAttr>(type.extents[0]);
    if (length && !(length = getLengthSymbol(length)))
      return nullptr;
    return ArrayType::getChecked(report, context, element,
                                 length ? 0u : type.number, type.stride,
                                 length);
  }
  case OpTypeMatrix:
    return MatrixType::getChecked(report, context, type.number,
                                  cast<VectorType>(element));
  case OpTypeCooperativeMatrixKHR:
    return convertCooperativeMatrix(type, element);
  case OpTypeImage:
    return ImageType::getChecked(report, context, element, Dim(type.image.dim),
                                 getImageFlags(type.image),
                                 ImageFormat(type.image.format));
  case OpTypeSampledImage:
    return SampledImageType::get(context, cast<ImageType>(element));
  case OpTypeSampler:
    return SamplerType::get(context);
  case OpTypeRayQueryKHR:
    return RayQueryType::get(context);
  default:
    return AccelerationStructureType::get(context);
  }
}

//===----------------------------------------------------------------------===//
// Constants
//===----------------------------------------------------------------------===//

/// Takes a constant of `type` off the front of a tensor's `scalars`.
static Attribute takeConstant(ArrayRef<Attribute> &scalars, Type type) {
  if (scalars.size() < std::max(getPartCount(type), 1u))
    return nullptr;
  if (type.isIntOrFloat()) {
    Attribute scalar = scalars.consume_front();
    auto integer = dyn_cast<IntegerAttr>(scalar);
    if (integer && convertPrimitive(integer.getType()) == type)
      return IntegerAttr::get(type, integer.getValue());
    return cast<TypedAttr>(scalar).getType() == type ? scalar : nullptr;
  }
  SmallVector<Attribute> parts;
  for (unsigned index : llvm::seq(getPartCount(type)))
    if (!parts.emplace_back(takeConstant(scalars, getPartType(type, index))))
      return nullptr;
  if (auto vector = dyn_cast<VectorType>(type))
    return DenseElementsAttr::get(vector, parts);
  return ArrayAttr::get(type.getContext(), parts);
}

Attribute Converter::convertConstant(Attribute value, Type type) {
  auto typed = dyn_cast<TypedAttr>(value);
  if (typed ? typed.getType() == type : isa<UnitAttr>(value))
    return value;
  if (auto matrix = dyn_cast<CooperativeMatrixType>(type)) {
    auto list = dyn_cast<ArrayAttr>(value);
    auto dense = dyn_cast<SplatElementsAttr>(value);
    if (dense || (list && list.size() == 1)) {
      Attribute scalar =
          convertConstant(dense ? dense.getSplatValue<Attribute>() : list[0],
                          matrix.getElementType());
      return scalar ? b.getArrayAttr(scalar) : nullptr;
    }
    return null(error() << "expected one scalar for a constant of type "
                        << type);
  }
  if (auto list = dyn_cast<ArrayAttr>(value);
      list && !isa<VectorType>(type) && list.size() == getPartCount(type) &&
      (!list.empty() || isa<StructType>(type))) {
    SmallVector<Attribute> parts;
    for (auto [index, part] : llvm::enumerate(list))
      if (!parts.emplace_back(convertConstant(part, getPartType(type, index))))
        return nullptr;
    return llvm::equal(parts, list) ? list : b.getArrayAttr(parts);
  }

  SmallVector<Attribute> scalars;
  if (auto dense = dyn_cast<DenseIntOrFPElementsAttr>(value);
      dense && dense.getElementType().isIntOrFloat() &&
      dense.size() <= limits::kConstantWeight)
    llvm::append_range(scalars, dense.getValues<Attribute>());
  else if (isa<IntegerAttr, FloatAttr>(value))
    scalars.push_back(value);
  ArrayRef<Attribute> rest = scalars;
  if (Attribute constant = takeConstant(rest, type); constant && rest.empty())
    return constant;
  return null(error() << "expected a constant of type " << type);
}
