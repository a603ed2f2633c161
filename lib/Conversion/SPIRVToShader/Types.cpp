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

void Decorations::add(Decoration decoration, Attribute value) {
  auto integer = dyn_cast_or_null<IntegerAttr>(value);
  if (!integer) {
    for (auto [candidate, qualifier] : kQualifiers)
      if (candidate == decoration)
        qualifiers = qualifiers | qualifier;
    for (auto [candidate, flag] : kIOFlags)
      if (candidate == decoration)
        flags = flags | flag;
    return;
  }
  uint32_t number = integer.getValue().getLimitedValue();
  if (decoration == Decoration::BuiltIn)
    builtin = number;
  else if (decoration == Decoration::Location)
    location = number;
  else if (decoration == Decoration::Component)
    component = number;
  else if (decoration == Decoration::Index)
    index = number;
  else if (decoration == Decoration::InputAttachmentIndex)
    attachment = number;
  else if (decoration == Decoration::MatrixStride)
    matrixStride = number;
}

void Decorations::add(Operation *op) {
  for (NamedAttribute attribute : op->getRawDictionaryAttrs())
    if (auto decoration = spirv_ext::getDecoration(attribute.getName()))
      add(*decoration, attribute.getValue());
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
    return IOAttr::getChecked([&] { return error(); }, getContext(), builtin,
                              builtin ? std::nullopt : from.location,
                              from.component, from.index, from.flags);
  };
  bool isPlain = !builtin && from.location && !from.component && !from.index &&
                 from.flags == IOFlags::None;
  IOAttr io = isPlain ? intern(getContext(), *from.location, create) : create();
  if (!io)
    return failure();
  return io;
}

DictionaryAttr Converter::convertDecorations(Operation *op) {
  DictionaryAttr source = op->getRawDictionaryAttrs();
  if (source.empty())
    return nullptr;
  auto [entry, isNew] = decorationCache.try_emplace(source);
  if (!isNew)
    return entry->second;
  NamedAttrList list;
  for (auto [decoration, name] :
       {std::pair(Decoration::NoContraction, ShaderDialect::kPrecise),
        std::pair(Decoration::FPRoundingMode, ShaderDialect::kRoundToEven),
        std::pair(Decoration::RelaxedPrecision, ShaderDialect::kRelaxed),
        std::pair(Decoration::NonUniform, ShaderDialect::kNonUniform)})
    if (source.contains(spirv_ext::getDecorationName(decoration)))
      list.append(name, getUnitAttr());
  return entry->second =
             list.empty() ? nullptr : list.getDictionary(getContext());
}

//===----------------------------------------------------------------------===//
// Types
//===----------------------------------------------------------------------===//

/// Gives signless integers, other than booleans, their sign.
static Type convertPrimitive(Type type) {
  auto integer = dyn_cast<IntegerType>(getScalarType(type));
  if (!integer || !integer.isSignless() || integer.getWidth() == 1)
    return type;
  auto scalar = IntegerType::get(type.getContext(), integer.getWidth(),
                                 IntegerType::Unsigned);
  auto vector = dyn_cast<VectorType>(type);
  return vector ? Type(vector.clone(scalar)) : scalar;
}

static ImageFlags getImageFlags(spirv::ImageType image, bool ignoresDepth) {
  ImageFlags flags = ImageFlags::None;
  if (image.getArrayedInfo() == spirv::ImageArrayedInfo::Arrayed)
    flags = flags | ImageFlags::Arrayed;
  if (image.getSamplingInfo() == spirv::ImageSamplingInfo::MultiSampled)
    flags = flags | ImageFlags::Multisampled;
  if (image.getDepthInfo() == spirv::ImageDepthInfo::IsDepth && !ignoresDepth)
    flags = flags | ImageFlags::Depth;
  if (image.getSamplerUseInfo() == spirv::ImageSamplerUseInfo::NoSampler)
    flags = flags | ImageFlags::Storage;
  return flags;
}

Type Converter::convertArray(Type element, uint32_t count, uint32_t stride,
                             FlatSymbolRefAttr symbol) {
  if (!(element = convertType(element)))
    return nullptr;
  return ArrayType::getChecked([&] { return error(); }, getContext(), element,
                               count, stride, symbol);
}

/// What the importer keeps in a struct's `UserTypeGOOGLE` decoration.
static Attribute getExtra(spirv::StructType type) {
  SmallVector<spirv::StructType::StructDecorationInfo> decorations;
  type.getStructDecorations(decorations);
  for (const auto &each : decorations)
    if (each.decoration == spirv::Decoration::UserTypeGOOGLE)
      return each.decorationValue;
  return nullptr;
}

/// The length of the array that `type` stands in for, if it does.
static FlatSymbolRefAttr getLength(spirv::StructType type) {
  if (type.getNumElements() != 1 ||
      !isa<spirv::RuntimeArrayType>(type.getElementType(0)))
    return nullptr;
  return dyn_cast_or_null<FlatSymbolRefAttr>(getExtra(type));
}

static bool isBufferBlock(Type type) {
  while (true) {
    if (auto array = dyn_cast<spirv::ArrayType>(type)) {
      type = array.getElementType();
    } else if (auto runtime = dyn_cast<spirv::RuntimeArrayType>(type)) {
      type = runtime.getElementType();
    } else if (auto block = dyn_cast<spirv::StructType>(type);
               block && getLength(block)) {
      type = block.getElementType(0);
    } else {
      return block && block.hasDecoration(spirv::Decoration::BufferBlock);
    }
  }
}

Type Converter::convertPointer(spirv::PointerType type) {
  std::optional<Space> space = symbolizeSpace(uint32_t(type.getStorageClass()));
  if (!space)
    return null(error() << "the storage class "
                        << describeEnumerant(grammar::Kind::StorageClass,
                                             uint32_t(type.getStorageClass()))
                        << " is not supported");
  Type pointee = convertType(type.getPointeeType());
  if (!pointee)
    return nullptr;
  if (space == Space::Uniform && isBufferBlock(type.getPointeeType()))
    space = Space::Storage;
  return PointerType::get(pointee, *space);
}

/// `extents` is null unless one of them is a symbol.
Type Converter::convertMatrix(spirv::CooperativeMatrixType type,
                              ArrayAttr extents) {
  if (type.getScope() != spirv::Scope::Subgroup)
    return null(error() << "a cooperative matrix is supported for the Subgroup "
                           "scope only");
  Attribute sides[] = {getI32IntegerAttr(type.getRows()),
                       getI32IntegerAttr(type.getColumns())};
  for (auto [side, extent] :
       llvm::zip(sides, extents ? extents.getValue() : ArrayRef<Attribute>()))
    if (auto symbol = dyn_cast<FlatSymbolRefAttr>(extent);
        symbol && !(side = getLengthSymbol(symbol)))
      return nullptr;
  return CooperativeMatrixType::getChecked(
      [&] { return error(); }, getContext(), sides[0], sides[1],
      convertPrimitive(type.getElementType()), MatrixUse(type.getUse()));
}

Type Converter::convertMembers(spirv::StructType type,
                               spirv_ext::StructInfoAttr info) {
  size_t count = info ? info.getMembers().size() : type.getNumElements();
  if (count && count != type.getNumElements())
    return null(error() << "expected a name for each member of " << type);
  SmallVector<Decorations, 8> decorations(type.getNumElements());
  SmallVector<spirv::StructType::MemberDecorationInfo, 16> list;
  type.getMemberDecorations(list);
  for (const auto &each : list)
    decorations[each.memberIndex].add(Decoration(each.decoration),
                                      each.decorationValue);

  SmallVector<StructMember, 8> members(count);
  for (auto [index, member] : llvm::enumerate(members)) {
    FailureOr<IOAttr> io = getIO(decorations[index]);
    if (failed(io) || !(member.type = convertType(type.getElementType(index))))
      return nullptr;
    member.name = info ? info.getMembers()[index] : getStringAttr("");
    if (type.hasOffset())
      member.offset = type.getMemberOffset(index);
    member.matrixStride = decorations[index].matrixStride;
    member.qualifiers = decorations[index].qualifiers;
    member.io = *io;
  }
  bool isBlock = type.hasDecoration(spirv::Decoration::Block) ||
                 type.hasDecoration(spirv::Decoration::BufferBlock);
  return StructType::getChecked(
      [&] { return error(); }, getContext(),
      info ? info.getName() : getStringAttr(type.getIdentifier()),
      ArrayRef<StructMember>(members), isBlock, info ? info.getId() : 0u);
}

Type Converter::convertStruct(spirv::StructType type) {
  if (!type.getNumElements()) {
    if (type.getIdentifier() == spirv_ext::kSampler)
      return SamplerType::get(getContext());
    if (type.getIdentifier() == spirv_ext::kAccelerationStructure)
      return AccelerationStructureType::get(getContext());
    if (type.getIdentifier() == spirv_ext::kRayQuery)
      return RayQueryType::get(getContext());
    // Whoever uses such a pointer casts it.
    if (type.getIdentifier() == spirv_ext::kUntyped) {
      hasUntypedPointers = true;
      return b.getUIntType();
    }
  } else if (auto matrix = dyn_cast<spirv::CooperativeMatrixType>(
                 type.getElementType(0))) {
    if (auto extents = dyn_cast_or_null<ArrayAttr>(getExtra(type)))
      return convertMatrix(matrix, extents);
  }
  FlatSymbolRefAttr length = getLength(type);
  if (!length)
    return convertMembers(
        type, dyn_cast_or_null<spirv_ext::StructInfoAttr>(getExtra(type)));
  auto array = cast<spirv::RuntimeArrayType>(type.getElementType(0));
  if (!(length = getLengthSymbol(length)))
    return nullptr;
  return convertArray(array.getElementType(), 0, array.getArrayStride(),
                      length);
}

Type Converter::convertNewType(Type type) {
  if (Type primitive = convertPrimitive(type); isScalarOrVector(primitive))
    return primitive;
  if (auto pointer = dyn_cast<spirv::PointerType>(type))
    return convertPointer(pointer);
  if (auto structType = dyn_cast<spirv::StructType>(type))
    return convertStruct(structType);
  if (auto array = dyn_cast<spirv::ArrayType>(type))
    return convertArray(array.getElementType(), array.getNumElements(),
                        array.getArrayStride());
  if (auto array = dyn_cast<spirv::RuntimeArrayType>(type))
    return convertArray(array.getElementType(), 0, array.getArrayStride());
  if (auto matrix = dyn_cast<spirv::MatrixType>(type))
    return MatrixType::getChecked([&] { return error(); }, getContext(),
                                  matrix.getNumColumns(),
                                  cast<VectorType>(matrix.getColumnType()));
  if (auto matrix = dyn_cast<spirv::CooperativeMatrixType>(type))
    return convertMatrix(matrix, nullptr);
  if (auto image = dyn_cast<spirv::ImageType>(type))
    return ImageType::getChecked([&] { return error(); }, getContext(),
                                 convertPrimitive(image.getElementType()),
                                 Dim(image.getDim()),
                                 getImageFlags(image, ignoresDepth),
                                 ImageFormat(image.getImageFormat()));
  if (auto pair = dyn_cast<spirv::SampledImageType>(type)) {
    auto image = cast_or_null<ImageType>(convertType(pair.getImageType()));
    return image ? SampledImageType::get(getContext(), image) : nullptr;
  }
  return null(error() << "the type " << type << " is not supported");
}

Type Converter::convertType(Type type) {
  if (auto known = types.find(type);
      known != types.end() && known->second.type && !whole)
    return known->second.type;
  auto [entry, isNew] = types.try_emplace(type);
  ConvertedType converted = entry->second;
  if (!isNew && !converted.type)
    return null(error() << "the recursive type " << type
                        << " is not supported");
  // The limits leave room for the image of a sampled image and the word that a
  // cyclic pointer points to, which the importer does not count.
  if (isNew && typeDepth <= limits::kTypeDepth + 2) {
    llvm::SaveAndRestore deeper(typeDepth, typeDepth + 1);
    llvm::SaveAndRestore measure(whole, &converted);
    if (!(converted.type = convertNewType(type)))
      return nullptr;
    types[type] = converted;
  }
  if (!converted.type || converted.depth > limits::kTypeDepth + 2 ||
      converted.weight > 2 * limits::kTypeWeight)
    return null(error() << "a type is beyond the limit of "
                        << limits::kTypeDepth << " levels or "
                        << limits::kTypeWeight << " parts");
  if (whole) {
    whole->depth = std::max(whole->depth, converted.depth + 1);
    whole->weight = llvm::SaturatingAdd(whole->weight, converted.weight);
  }
  return converted.type;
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
      return scalar ? getArrayAttr(scalar) : nullptr;
    }
    return null(error() << "expected one scalar for a constant of type "
                        << type);
  }
  if (auto list = dyn_cast<ArrayAttr>(value);
      list && !isa<VectorType>(type) && list.size() == getPartCount(type)) {
    SmallVector<Attribute> parts;
    for (auto [index, part] : llvm::enumerate(list))
      if (!parts.emplace_back(convertConstant(part, getPartType(type, index))))
        return nullptr;
    return llvm::equal(parts, list) ? list : getArrayAttr(parts);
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
