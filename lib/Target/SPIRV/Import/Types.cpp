//===- Types.cpp - Imports types ------------------------------------------===//

#include "Importer.h"

using namespace mlir;
using namespace mlir::shader;
using namespace mlir::shader::import;
using spirv::StructType;
using spv::Decoration;

/// The struct decoration that holds what `spirv` has no place for.
static constexpr auto kExtra = spirv::Decoration::UserTypeGOOGLE;

static bool isNumber(Type type) {
  return type.isIntOrFloat() && !type.isInteger(1);
}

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

Type Importer::getDataType(uint32_t id) {
  if (Definition *known = find(id);
      known && known->kind == Definition::DataType)
    return known->type;
  Definition *definition = resolve(id);
  if (!definition)
    return nullptr;
  if (definition->kind != Definition::DataType)
    return null(error() << "%" << id << " is not the type of a value");
  return definition->type;
}

bool Importer::isVoid(uint32_t id) {
  Definition *definition = find(id);
  return definition &&
         getInstruction(*definition).getOp() == spv::Op::OpTypeVoid;
}

Type Importer::getResultType(uint32_t id) {
  return isVoid(id) ? builder.getNoneType() : getDataType(id);
}

Type Importer::getPartType(uint32_t id, Definition &whole) {
  // A struct that points to its own kind holds a pointer to a word instead.
  Definition *part = find(id);
  bool isPhysical = part &&
                    getInstruction(*part).getOp() == spv::Op::OpTypePointer &&
                    getInstruction(*part).operands[0] ==
                        uint32_t(spv::StorageClass::PhysicalStorageBuffer);
  llvm::SaveAndRestore expectCycle(allowsCycle, allowsCycle || isPhysical);
  Type type = getDataType(id);
  if (!type && isPhysical && std::exchange(foundCycle, false)) {
    whole.isIrregular = true;
    return spirv::PointerType::get(builder.getIntegerType(32, false),
                                   spirv::StorageClass::PhysicalStorageBuffer);
  }
  if (!type)
    return nullptr;

  whole.isIrregular |= part->isIrregular;
  whole.depth = std::max<uint16_t>(whole.depth, part->depth + 1);
  whole.weight += part->weight;
  if (whole.depth > limits::kTypeDepth)
    return null(error() << "types nest deeper than the limit of "
                        << limits::kTypeDepth);
  if (whole.weight > limits::kTypeWeight)
    return null(error() << "the type has more than the limit of "
                        << limits::kTypeWeight << " parts");
  return type;
}

Type Importer::importNumberType(const Instruction &instruction) {
  Words operands = instruction.operands;
  uint32_t bits = operands[0];
  if (instruction.getOp() == spv::Op::OpTypeInt) {
    if (llvm::is_contained({8u, 16u, 32u, 64u}, bits))
      return builder.getIntegerType(bits, operands[1] != 0);
  } else if (operands.size() > 1) {
    if (operands[1] == uint32_t(spv::FPEncoding::BFloat16KHR) && bits == 16)
      return builder.getBF16Type();
    return null(
        error() << "the encoding "
                << describeEnumerant(grammar::Kind::FPEncoding, operands[1])
                << " is not supported");
  } else if (llvm::is_contained({16u, 32u, 64u}, bits)) {
    return bits == 32   ? builder.getF32Type()
           : bits == 16 ? builder.getF16Type()
                        : builder.getF64Type();
  }
  return null(error() << "a width of " << bits << " bits is not supported");
}

Type Importer::importVectorOrMatrixType(const Instruction &instruction) {
  Type part = getDataType(instruction.operands[0]);
  if (!part)
    return nullptr;
  uint32_t count = instruction.operands[1];
  if (count > 4 && instruction.getOp() == spv::Op::OpTypeVector)
    return null(
        error()
        << "vectors of more than 4 components are not supported, and this has "
        << count);
  if (count < 2 || count > 4)
    return null(error() << "expected 2 to 4 parts, found " << count);
  if (instruction.getOp() == spv::Op::OpTypeVector && part.isIntOrFloat())
    return internVector(part, count);
  if (instruction.getOp() == spv::Op::OpTypeMatrix &&
      spirv::MatrixType::isValidColumnType(part) &&
      !cast<VectorType>(part).getElementType().isBF16())
    return spirv::MatrixType::get(part, count);
  return null(error() << "cannot be made of " << part);
}

Type Importer::importImageType(const Instruction &instruction) {
  Words words = instruction.operands;
  Type element = getResultType(words[0]);
  if (!element)
    return nullptr;
  if (instruction.getOp() == spv::Op::OpTypeSampledImage) {
    auto image = dyn_cast<spirv::ImageType>(element);
    if (!image || image.getDim() == spirv::Dim::SubpassData)
      return null(error() << element << " cannot be sampled");
    // No sampler applies to a texel buffer.
    if (image.getDim() == spirv::Dim::Buffer)
      return image;
    return spirv::SampledImageType::get(image);
  }
  auto dim = spirv::symbolizeDim(words[1]);
  auto depth = spirv::symbolizeImageDepthInfo(words[2]);
  auto arrayed = spirv::symbolizeImageArrayedInfo(words[3]);
  auto samples = spirv::symbolizeImageSamplingInfo(words[4]);
  auto use = spirv::symbolizeImageSamplerUseInfo(words[5]);
  auto format = spirv::symbolizeImageFormat(words[6]);
  if (!dim)
    return null(error() << "the dimension "
                        << describeEnumerant(grammar::Kind::Dim, words[1])
                        << " is not supported");
  if (!isNumber(element) || !depth || !arrayed || !samples || !use || !format)
    return null(error() << "this kind of image is not supported");
  return spirv::ImageType::get(element, *dim, *depth, *arrayed, *samples, *use,
                               *format);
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

Type Importer::importArrayType(const Instruction &instruction,
                               Definition &array) {
  Type element = getPartType(instruction.operands[0], array);
  if (!element)
    return nullptr;
  uint32_t stride = getArgument(array, Decoration::ArrayStride);
  if (instruction.getOp() == spv::Op::OpTypeRuntimeArray)
    return spirv::RuntimeArrayType::get(element, stride);

  Definition *length = resolve(instruction.operands[1]);
  if (!length)
    return nullptr;
  if (length->kind == Definition::SpecConstant) {
    array.isIrregular = true;
    return createStruct(spirv::RuntimeArrayType::get(element, stride), {}, {},
                        {{kExtra, length->attribute}});
  }
  FailureOr<uint64_t> count = getConstantInt(instruction.operands[1]);
  if (failed(count))
    return nullptr;
  if (!*count || *count > INT32_MAX)
    return null(error() << "expected a length from 1 to " << INT32_MAX
                        << ", found " << *count);
  return spirv::ArrayType::get(element, *count, stride);
}

Type Importer::importCooperativeMatrixType(const Instruction &instruction,
                                           Definition &matrix) {
  Words words = instruction.operands;
  Type element = getDataType(words[0]);
  if (!element)
    return nullptr;
  if (!isNumber(element))
    return null(error() << "cannot be made of " << element);
  FailureOr<uint64_t> holders = getConstantInt(words[1]);
  FailureOr<uint64_t> place =
      failed(holders) ? holders : getConstantInt(words[4]);
  if (failed(place))
    return nullptr;
  auto use = spirv::symbolizeCooperativeMatrixUseKHR(*place);
  if (*holders != uint32_t(spirv::Scope::Subgroup) || !use)
    return null(error() << "is supported for the Subgroup scope only, as A, B "
                           "or an accumulator");
  Attribute extents[2];
  uint32_t sizes[2] = {1, 1};
  for (auto [id, extent, size] :
       llvm::zip(words.drop_front(2), extents, sizes)) {
    if (Definition *constant = find(id);
        constant && constant->kind == Definition::SpecConstant) {
      extent = constant->attribute;
      continue;
    }
    FailureOr<uint64_t> count = getConstantInt(id);
    if (failed(count))
      return nullptr;
    if (!*count || *count > UINT16_MAX)
      return null(error() << "expected an extent from 1 to " << UINT16_MAX
                          << ", found " << *count);
    extent = dialect->getNumberAttr(size = *count);
  }
  matrix.isIrregular = true;
  Type type = spirv::CooperativeMatrixType::get(element, sizes[0], sizes[1],
                                                spirv::Scope::Subgroup, *use);
  if (llvm::all_of(extents, llvm::IsaPred<IntegerAttr>))
    return type;
  return createStruct(type, {}, {}, {{kExtra, builder.getArrayAttr(extents)}});
}

/// Whether the conversion to the shader dialect reads a member's decoration.
static bool matters(Decoration decoration) {
  return llvm::is_contained({Decoration::MatrixStride, Decoration::RowMajor,
                             Decoration::ColMajor, Decoration::BuiltIn,
                             Decoration::Location},
                            decoration) ||
         !spirv_ext::getDecorationName(decoration).empty();
}

Type Importer::importStructType(const Instruction &instruction,
                                Definition &definition) {
  SmallVector<Type, 16> members;
  for (uint32_t id : instruction.operands)
    if (!members.emplace_back(getPartType(id, definition)))
      return nullptr;

  constexpr uint32_t kNoOffset = ~0u;
  SmallVector<uint32_t, 16> offsets(members.size(), kNoOffset);
  SmallVector<StringAttr, 16> names(members.size(), getStringAttr(""));
  SmallVector<StructType::MemberDecorationInfo, 16> decorations;
  SmallVector<StructType::StructDecorationInfo> own;
  for (const auto *each = definition.annotations; each; each = each->next) {
    auto decoration = static_cast<spirv::Decoration>(each->decoration);
    Words words = each->arguments;
    if (each->member == Annotation::kWhole) {
      if (own.empty() && (each->decoration == Decoration::Block ||
                          each->decoration == Decoration::BufferBlock))
        own.emplace_back(decoration, builder.getUnitAttr());
    } else if (each->member >= members.size()) {
      if (each->decoration != Annotation::kName)
        return null(error()
                    << "has no member " << each->member << " to decorate");
    } else if (each->decoration == Annotation::kName) {
      // The list starts with the last name given, which is the one to count.
      if (names[each->member].empty())
        names[each->member] = getStringAttr(takeString(words));
    } else if (each->decoration == Decoration::Offset) {
      offsets[each->member] = words[0];
    } else if (matters(each->decoration)) {
      decorations.emplace_back(each->member, decoration,
                               getDecorationValue(*each));
    }
  }
  // Only transform feedback gives offsets to some members and not to others.
  if (llvm::is_contained(offsets, kNoOffset))
    offsets.clear();
  own.emplace_back(kExtra, spirv_ext::StructInfoAttr::get(
                               context, getStringAttr(getName(definition)),
                               instruction.result, names));
  if (members.empty()) {
    definition.isIrregular = true;
    members.push_back(builder.getI1Type());
  }
  return createStruct(members, offsets, decorations, std::move(own));
}

Type Importer::importPointerType(const Instruction &instruction,
                                 Definition &pointer) {
  uint32_t number = instruction.operands[0];
  auto storage = spirv::symbolizeStorageClass(number);
  if (!storage)
    return null(
        error() << "the storage class "
                << describeEnumerant(grammar::Kind::StorageClass, number)
                << " is not supported");
  if (instruction.getOp() != spv::Op::OpTypePointer) {
    pointer.isIrregular = true;
    return spirv::PointerType::get(
        StructType::getEmpty(context, spirv_ext::kUntyped), *storage);
  }
  // Producers leave unused pointers to void. Like void, they are no data type.
  if (isVoid(instruction.operands[1]))
    return builder.getNoneType();
  Type pointee = getPartType(instruction.operands[1], pointer);
  if (!pointee)
    return nullptr;
  return intern(pointee.getAsOpaquePointer(), number, [&] {
    return Type(spirv::PointerType::get(pointee, *storage));
  });
}

Type Importer::importFunctionType(const Instruction &instruction) {
  Type result = getResultType(instruction.operands[0]);
  if (!result)
    return nullptr;
  SmallVector<Type> parameters;
  for (uint32_t id : instruction.operands.drop_front())
    if (!parameters.emplace_back(getDataType(id)))
      return nullptr;
  return internFunction(context, parameters,
                        ArrayRef(&result, isa<NoneType>(result) ? 0 : 1));
}

Type Importer::importType(const Instruction &instruction,
                          Definition &definition) {
  switch (instruction.getOp()) {
  case spv::Op::OpTypeVoid:
    return builder.getNoneType();
  case spv::Op::OpTypeBool:
    return builder.getI1Type();
  case spv::Op::OpTypeInt:
  case spv::Op::OpTypeFloat:
    return importNumberType(instruction);
  case spv::Op::OpTypeVector:
  case spv::Op::OpTypeMatrix:
    return importVectorOrMatrixType(instruction);
  case spv::Op::OpTypeImage:
  case spv::Op::OpTypeSampledImage:
    return importImageType(instruction);
  case spv::Op::OpTypeArray:
  case spv::Op::OpTypeRuntimeArray:
    return importArrayType(instruction, definition);
  case spv::Op::OpTypeCooperativeMatrixKHR:
    return importCooperativeMatrixType(instruction, definition);
  case spv::Op::OpTypeStruct:
    return importStructType(instruction, definition);
  case spv::Op::OpTypePointer:
  case spv::Op::OpTypeUntypedPointerKHR:
  case spv::Op::OpTypeBufferEXT:
    return importPointerType(instruction, definition);
  case spv::Op::OpTypeFunction:
    return importFunctionType(instruction);
  case spv::Op::OpTypeSampler:
    return StructType::getEmpty(context, spirv_ext::kSampler);
  case spv::Op::OpTypeAccelerationStructureKHR:
    return StructType::getEmpty(context, spirv_ext::kAccelerationStructure);
  case spv::Op::OpTypeRayQueryKHR:
    return StructType::getEmpty(context, spirv_ext::kRayQuery);
  default:
    return null(
        emitError(getExactLoc())
        << grammar::describeInstruction(instruction.info->opcode)
        << " is not supported"
        << (instruction.info->name.starts_with("OpType") ? "" : " here"));
  }
}
