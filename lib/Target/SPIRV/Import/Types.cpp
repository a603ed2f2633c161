//===- Types.cpp - Builds the types of the spirv dialect ------------------===//

#include "Importer.h"

using namespace mlir;
using namespace mlir::shader;
using namespace mlir::shader::import;
using spirv::StructType;
using spv::Decoration;

/// The struct decoration that holds what `spirv` has no place for.
static constexpr auto kExtra = spirv::Decoration::UserTypeGOOGLE;

bool import::isPhysicalPointer(Type type) {
  auto pointer = dyn_cast<spirv::PointerType>(type);
  return pointer && pointer.getStorageClass() ==
                        spirv::StorageClass::PhysicalStorageBuffer;
}

bool import::holdsPhysicalPointers(Type type) {
  auto pointer = dyn_cast<spirv::PointerType>(type);
  if (!pointer)
    return false;
  auto array = dyn_cast<spirv::ArrayType>(pointer.getPointeeType());
  return isPhysicalPointer(array ? array.getElementType()
                                 : pointer.getPointeeType());
}

/// MLIR hashes the kinds of a struct's decorations but not their values, so
/// thousands of structs with the same members would take quadratic time. Past
/// the first few, decorations that nothing reads spell the struct's number.
Type Importer::createStruct(
    ArrayRef<Type> members, ArrayRef<uint32_t> offsets,
    ArrayRef<StructType::MemberDecorationInfo> decorations,
    SmallVector<StructType::StructDecorationInfo> own) {
  constexpr uint32_t kStructsPerHash = 256;
  constexpr auto kFirst = uint32_t(spirv::Decoration::RegisterINTEL),
                 kLast = uint32_t(spirv::Decoration::ForcePow2DepthINTEL);
  for (uint32_t bits = numStructs++ / kStructsPerHash, kind = kFirst;
       bits && kind <= kLast; bits >>= 1, ++kind)
    if (bits & 1)
      own.emplace_back(spirv::Decoration(kind), builder.getUnitAttr());
  return StructType::get(members, offsets, decorations, own);
}

Type Importer::makeStruct(const DataType &type, Location loc) {
  SmallVector<Type, 16> members;
  SmallVector<uint32_t, 16> offsets;
  SmallVector<StringAttr, 16> names;
  SmallVector<StructType::MemberDecorationInfo, 16> decorations;
  for (auto [index, member] : llvm::enumerate(type.members)) {
    if (!members.emplace_back(getType(*member.type, loc)))
      return nullptr;
    names.push_back(builder.getStringAttr(member.name));
    for (decoded::Decoration each : member.decorations)
      if (each.kind == Decoration::Offset)
        offsets.push_back(each.argument.value_or(0));
      else if (each.kind != Decoration::Binding &&
               each.kind != Decoration::DescriptorSet)
        decorations.emplace_back(index, spirv::Decoration(each.kind),
                                 getArgumentAttr(each));
  }
  // Only transform feedback gives offsets to some members and not to others.
  if (offsets.size() != members.size())
    offsets.clear();
  SmallVector<StructType::StructDecorationInfo> own;
  if (type.block)
    own.emplace_back(spirv::Decoration(*type.block), builder.getUnitAttr());
  own.emplace_back(
      kExtra, spirv_ext::StructInfoAttr::get(
                  context, builder.getStringAttr(type.name), type.id, names));
  if (members.empty())
    members.push_back(builder.getI1Type());
  return createStruct(members, offsets, decorations, std::move(own));
}

Type Importer::makeType(const DataType &type, Type element, Location loc) {
  using enum spv::Op;
  switch (type.kind) {
  case OpTypeMatrix:
    return spirv::MatrixType::get(element, type.number);
  case OpTypeImage: {
    auto [dim, depth, arrayed, multisampled, sampled, format] = type.image;
    return spirv::ImageType::get(
        element, spirv::Dim(dim), spirv::ImageDepthInfo(depth),
        spirv::ImageArrayedInfo(arrayed),
        spirv::ImageSamplingInfo(multisampled),
        spirv::ImageSamplerUseInfo(sampled), spirv::ImageFormat(format));
  }
  case OpTypeSampledImage:
    return spirv::SampledImageType::get(element);
  case OpTypeRuntimeArray:
    return spirv::RuntimeArrayType::get(element, type.stride);
  case OpTypeArray:
    if (!type.extents[0])
      return spirv::ArrayType::get(element, type.number, type.stride);
    return createStruct(spirv::RuntimeArrayType::get(element, type.stride), {},
                        {}, {{kExtra, type.extents[0]}});
  case OpTypeCooperativeMatrixKHR: {
    auto getSize = [](Attribute extent) {
      auto number = dyn_cast<IntegerAttr>(extent);
      return number ? number.getInt() : 1;
    };
    Type matrix = spirv::CooperativeMatrixType::get(
        element, getSize(type.extents[0]), getSize(type.extents[1]),
        spirv::Scope::Subgroup, spirv::CooperativeMatrixUseKHR(type.number));
    if (llvm::all_of(type.extents, llvm::IsaPred<IntegerAttr>))
      return matrix;
    return createStruct(matrix, {}, {},
                        {{kExtra, builder.getArrayAttr(type.extents)}});
  }
  case OpTypeStruct:
    return makeStruct(type, loc);
  case OpTypePointer:
    if (std::optional<spirv::StorageClass> storage =
            spirv::symbolizeStorageClass(type.number))
      return spirv::PointerType::get(
          element ? element
                  : StructType::getEmpty(context, spirv_ext::kUntyped),
          *storage);
    emitError(loc) << "the storage class "
                   << describeEnumerant(grammar::Kind::StorageClass,
                                        type.number)
                   << " is not supported";
    return nullptr;
  default:
    return StructType::getEmpty(context,
                                type.is(OpTypeSampler) ? spirv_ext::kSampler
                                : type.is(OpTypeRayQueryKHR)
                                    ? spirv_ext::kRayQuery
                                    : spirv_ext::kAccelerationStructure);
  }
}

Type Importer::getType(const DataType &type, Location loc) {
  if (type.builtin || type.made)
    return type.builtin ? type.builtin : type.made;
  Type element;
  if (type.element && !(element = getType(*type.element, loc)))
    return nullptr;
  type.made = makeType(type, element, loc);
  if (type.made && type.isIrregular)
    irregular.insert(type.made);
  return type.made;
}
