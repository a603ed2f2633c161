//===- Types.cpp - Types and constants ------------------------------------===//

#include "Exporter.h"

using namespace mlir;
using namespace mlir::shader;
using namespace mlir::shader::spirv_export;

/// SPIR-V's universal limit.
static constexpr unsigned kMaxMembers = 16383;

std::string spirv_export::quote(Type type) {
  std::string text;
  llvm::raw_string_ostream(text) << "'" << type << "'";
  return text;
}

bool spirv_export::isConstant(Value value) {
  return isa_and_nonnull<ConstantOp, SpecValueOp>(value.getDefiningOp());
}

//===----------------------------------------------------------------------===//
// Types
//===----------------------------------------------------------------------===//

Id Exporter::writeScalarType(Type type) {
  unsigned bits = type.getIntOrFloatBitWidth();
  if (bits == 1)
    return intern(OpTypeBool, 0, {});
  if (type.isBF16()) {
    require(Capability::BFloat16TypeKHR);
    return intern(OpTypeFloat, 0, {bits, word(spv::FPEncoding::BFloat16KHR)});
  }
  if (isa<FloatType>(type)) {
    if (bits != 32)
      require(bits == 16 ? Capability::Float16 : Capability::Float64);
    return intern(OpTypeFloat, 0, bits);
  }
  if (bits != 32)
    require(bits == 8    ? Capability::Int8
            : bits == 16 ? Capability::Int16
                         : Capability::Int64);
  // OpenCL's integers have no sign.
  return intern(OpTypeInt, 0, {bits, type.isSignedInteger() && !isKernel});
}

Id Exporter::writeArrayType(ArrayType type) {
  Words operands = {getType(type.getElementType())};
  if (FlatSymbolRefAttr symbol = type.getCountSymbol()) {
    auto length = symbols.lookup<SpecConstantOp>(symbol.getAttr());
    if (!length || !length.getType().isInteger(32))
      return fail("the length of " + quote(type) +
                  " is not a specialisation constant of 32 bits");
    operands.push_back(getSpecConstant(symbol));
  } else if (type.getCount()) {
    operands.push_back(getUInt(type.getCount()));
  }
  Id firstNew = getBound();
  Id id = intern(type.isRuntime() ? OpTypeRuntimeArray : OpTypeArray, 0,
                 operands, type.getStride());
  if (id >= firstNew && type.getStride())
    decorate(id, Decoration::ArrayStride, type.getStride());
  return id;
}

Id Exporter::writeStructType(StructType type) {
  if (type.size() > kMaxMembers)
    return fail("a SPIR-V struct has " + Twine(kMaxMembers) +
                " members at most");
  Words members;
  for (const StructMember &member : type.getMembers())
    members.push_back(getType(member.type));
  Id id = define(Section::Globals, OpTypeStruct, 0, members);
  name(id, type.getSourceName());
  if (type.getIsBlock())
    decorate(id, Decoration::Block);
  for (auto [index, member] : llvm::enumerate(type.getMembers())) {
    name(id, member.name, index);
    if (member.offset)
      decorate(id, Decoration::Offset, *member.offset, index);
    if (member.matrixStride && isa<MatrixType>(stripArrays(member.type))) {
      decorate(
          id, member.isRowMajor() ? Decoration::RowMajor : Decoration::ColMajor,
          {}, index);
      decorate(id, Decoration::MatrixStride, member.matrixStride, index);
    }
    decorateQualifiers(id, member.qualifiers, index);
    decorateIO(id, member.io, index);
  }
  return id;
}

Id Exporter::writeImageType(ImageType type) {
  Dim dim = type.getDim();
  bool isStorage = type.has(ImageFlags::Storage) && dim != Dim::Subpass;
  bool isMultisampled = type.has(ImageFlags::Multisampled);
  auto requireIf = [&](bool condition, Capability sampled, Capability storage) {
    if (condition)
      require(isStorage ? storage : sampled);
  };
  using enum spv::Capability;
  require(Shader);
  requireIf(dim == Dim::D1, Sampled1D, Image1D);
  requireIf(dim == Dim::Rect, SampledRect, ImageRect);
  requireIf(dim == Dim::Buffer, SampledBuffer, ImageBuffer);
  requireIf(dim == Dim::Subpass, InputAttachment, InputAttachment);
  requireIf(dim == Dim::Cube && type.isArrayed(), SampledCubeArray,
            ImageCubeArray);
  requireIf(isMultisampled, Shader, StorageImageMultisample);
  requireIf(isMultisampled && type.isArrayed(), Shader, ImageMSArray);
  requireIf(type.getElementType().isInteger(64), Int64ImageEXT, Int64ImageEXT);
  requireIf(type.getElementType().isF16(), Float16ImageAMD, Float16ImageAMD);
  requireEnumerant(grammar::Kind::ImageFormat, word(type.getFormat()));
  uint32_t sampled = isStorage || dim == Dim::Subpass ? 2 : 1;
  return intern(OpTypeImage, 0,
                {getType(type.getElementType()), word(dim),
                 type.has(ImageFlags::Depth), type.isArrayed(), isMultisampled,
                 sampled, word(type.getFormat())});
}

Id Exporter::getPointerType(PointerType type, uint32_t stride) {
  if (type.getSpace() == Space::Storage)
    requireExtension("SPV_KHR_storage_buffer_storage_class",
                     getSPIRVVersionWord(3));
  if (type.getSpace() == Space::Private)
    require(Capability::Shader);
  requireEnumerant(grammar::Kind::StorageClass, word(type.getSpace()));
  if (type.getSpace() == Space::Physical)
    requireStorage(type.getPointee(), Space::Physical);
  if (untypedSpaces.contains(type.getSpace()))
    return getUntypedPointerType(type.getSpace());
  Id pointee = getType(type.getPointee()), firstNew = getBound();
  Id id = intern(OpTypePointer, 0, {word(type.getSpace()), pointee}, stride);
  if (id >= firstNew && stride)
    decorate(id, Decoration::ArrayStride, stride);
  return id;
}

Id Exporter::writeType(Type type) {
  return TypeSwitch<Type, Id>(type)
      .Case<IntegerType, FloatType>([&](Type) { return writeScalarType(type); })
      .Case([&](VectorType vector) {
        return intern(OpTypeVector, 0,
                      {getType(vector.getElementType()), getWidth(vector)});
      })
      .Case([&](MatrixType matrix) {
        return intern(OpTypeMatrix, 0,
                      {getType(matrix.getColumnType()), matrix.getColumns()});
      })
      .Case(
          [&](CooperativeMatrixType matrix) { return writeMatrixType(matrix); })
      .Case([&](ArrayType array) { return writeArrayType(array); })
      .Case([&](StructType structType) { return writeStructType(structType); })
      .Case([&](PointerType pointer) { return getPointerType(pointer); })
      .Case([&](ImageType image) { return writeImageType(image); })
      .Case([&](SampledImageType pair) {
        return intern(OpTypeSampledImage, 0, getType(pair.getImage()));
      })
      .Case([&](SamplerType) { return intern(OpTypeSampler, 0, {}); })
      .Case([&](AccelerationStructureType) {
        return intern(OpTypeAccelerationStructureKHR, 0, {});
      })
      .Case([&](RayQueryType) { return intern(OpTypeRayQueryKHR, 0, {}); })
      .Default([&](Type) { return fail("SPIR-V has no type " + quote(type)); });
}

/// Only a buffer or a descriptor array can hold a runtime array.
void Exporter::checkSized(Type type) {
  for (Type last = type; isa<ArrayType, StructType>(last);) {
    auto array = dyn_cast<ArrayType>(last);
    if (array && array.isRuntime())
      fail("SPIR-V has no values of type " + quote(type));
    if (!array && !getPartCount(last))
      return;
    last = getPartType(last, array ? 0 : getPartCount(last) - 1);
  }
}

Id Exporter::getType(Type type) {
  if (!type)
    return intern(OpTypeVoid, 0, {});
  if (Id known = types.lookup(type))
    return known;
  Id id = writeType(type);
  return types[type] = id;
}

//===----------------------------------------------------------------------===//
// Constants
//===----------------------------------------------------------------------===//

Id Exporter::writeConstant(Attribute value, Type type, bool isSpec) {
  // Each specialisation constant is one of its own.
  auto create = [&](spv::Op op, ArrayRef<uint32_t> operands) {
    return isSpec ? define(Section::Globals, op, getType(type), operands)
                  : intern(op, getType(type), operands);
  };
  if (isa<UnitAttr>(value)) {
    if (holds(type, isPhysicalPointer))
      return fail("SPIR-V has no constant of a type with a physical pointer");
    return intern(OpConstantNull, getType(type), {});
  }
  if (!type.isIntOrFloat()) {
    Words parts;
    for (unsigned index :
         llvm::seq(isa<CooperativeMatrixType>(type) ? 1 : getPartCount(type)))
      parts.push_back(getConstant(getConstantPart(value, type, index),
                                  getPartType(type, index)));
    return intern(OpConstantComposite, getType(type), parts);
  }

  APInt bits = isa<FloatAttr>(value)
                   ? cast<FloatAttr>(value).getValue().bitcastToAPInt()
                   : cast<IntegerAttr>(value).getValue();
  if (bits.getBitWidth() == 1)
    return bits.isOne()
               ? create(isSpec ? OpSpecConstantTrue : OpConstantTrue, {})
               : create(isSpec ? OpSpecConstantFalse : OpConstantFalse, {});
  uint64_t number = type.isSignedInteger() && !isKernel ? bits.getSExtValue()
                                                        : bits.getZExtValue();
  uint32_t words[] = {llvm::Lo_32(number), llvm::Hi_32(number)};
  return create(isSpec ? OpSpecConstant : OpConstant,
                ArrayRef(words, bits.getBitWidth() == 64 ? 2 : 1));
}

Id Exporter::getConstant(Attribute value, Type type) {
  if (Id known = constants.lookup({value, type}))
    return known;
  Id id = writeConstant(value, type, /*isSpec=*/false);
  return constants[{value, type}] = id;
}

Id Exporter::getNumber(Type type, int64_t value) {
  Type scalar = getScalarType(type);
  Attribute number;
  if (isa<FloatType>(scalar))
    number = FloatAttr::get(scalar, static_cast<double>(value));
  else
    number = IntegerAttr::get(scalar, APInt(getScalarBits(type), value,
                                            /*isSigned=*/true,
                                            /*implicitTrunc=*/true));
  if (auto vector = dyn_cast<VectorType>(type))
    number = DenseElementsAttr::get(vector, number);
  return getConstant(number, type);
}
