//===- Types.cpp - Decodes types ------------------------------------------===//

#include "Decoder.h"

using namespace mlir;
using namespace mlir::shader;
using namespace mlir::shader::decoding;
using spv::Decoration;
using enum spv::Op;

constexpr auto kPhysical = uint32_t(spv::StorageClass::PhysicalStorageBuffer);

static bool isNumber(const DataType &type) {
  return type.is(OpTypeInt) || type.is(OpTypeFloat);
}

bool decoding::isSameType(const DataType *a, const DataType *b) {
  if (a == b || !a || !b)
    return a == b;
  return a->kind == b->kind && !a->is(OpTypeStruct) &&
         a->builtin == b->builtin && a->number == b->number &&
         a->stride == b->stride && a->image == b->image &&
         llvm::equal(a->extents, b->extents) &&
         isSameType(a->element, b->element);
}

const DataType *Decoder::getWordType() {
  if (!wordType)
    wordType =
        keep({OpTypeInt, builder.getIntegerType(32, /*isSigned=*/false)});
  return wordType;
}

const DataType *Decoder::getPointer(const DataType *pointee, uint32_t storage) {
  return keep({.kind = OpTypePointer,
               .element = pointee,
               .number = storage,
               .isIrregular = !pointee || pointee->isIrregular});
}

const DataType *Decoder::getDataType(uint32_t id) {
  if (Definition *known = find(id);
      known && known->kind == Definition::ValueType)
    return known->type;
  Definition *definition = resolve(id);
  if (!definition)
    return nullptr;
  if (definition->kind != Definition::ValueType)
    return null(error() << "%" << id << " is not the type of a value");
  return definition->type;
}

bool Decoder::isVoid(uint32_t id) {
  Definition *definition = find(id);
  return definition && getInstruction(*definition).getOp() == OpTypeVoid;
}

const DataType *Decoder::getPartType(uint32_t id, Definition &whole) {
  // A struct that points to its own kind holds a pointer to a word instead.
  Definition *part = find(id);
  bool isPhysical = part && getInstruction(*part).getOp() == OpTypePointer &&
                    getInstruction(*part).operands[0] == kPhysical;
  llvm::SaveAndRestore expectCycle(allowsCycle, allowsCycle || isPhysical);
  const DataType *type = getDataType(id);
  if (!type && isPhysical && std::exchange(foundCycle, false))
    return keep({.kind = OpTypePointer,
                 .element = getWordType(),
                 .number = kPhysical,
                 .isIrregular = true});
  if (!type)
    return nullptr;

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

const DataType *Decoder::readNumberType(const Instruction &instruction) {
  Words operands = instruction.operands;
  uint32_t bits = operands[0];
  if (instruction.getOp() == OpTypeInt) {
    if (llvm::is_contained({8u, 16u, 32u, 64u}, bits))
      return keep(
          {OpTypeInt, intern(context, 2 * bits + (operands[1] != 0), [&] {
             return builder.getIntegerType(bits, operands[1] != 0);
           })});
  } else if (operands.size() > 1) {
    if (operands[1] == uint32_t(spv::FPEncoding::BFloat16KHR) && bits == 16)
      return keep({OpTypeFloat, builder.getBF16Type()});
    return null(
        error() << "the encoding "
                << describeEnumerant(grammar::Kind::FPEncoding, operands[1])
                << " is not supported");
  } else if (llvm::is_contained({16u, 32u, 64u}, bits)) {
    return keep({OpTypeFloat, bits == 32   ? builder.getF32Type()
                              : bits == 16 ? builder.getF16Type()
                                           : builder.getF64Type()});
  }
  return null(error() << "a width of " << bits << " bits is not supported");
}

const DataType *
Decoder::readVectorOrMatrixType(const Instruction &instruction) {
  const DataType *part = getDataType(instruction.operands[0]);
  if (!part)
    return nullptr;
  uint32_t count = instruction.operands[1];
  bool isVector = instruction.getOp() == OpTypeVector;
  if (count > 4 && isVector)
    return null(
        error()
        << "vectors of more than 4 components are not supported, and this has "
        << count);
  if (count < 2 || count > 4)
    return null(error() << "expected 2 to 4 parts, found " << count);
  if (isVector && (isNumber(*part) || part->is(OpTypeBool)))
    return keep({.kind = OpTypeVector,
                 .builtin = internVector(part->builtin, count),
                 .element = part,
                 .number = count});
  if (!isVector && part->is(OpTypeVector) && part->element->is(OpTypeFloat) &&
      !part->element->builtin.isBF16())
    return keep({.kind = OpTypeMatrix, .element = part, .number = count});
  return null(error() << "cannot be made of %" << instruction.operands[0]);
}

/// glslang passes a plain image for a parameter that it declares as a depth
/// image. Vulkan ignores that flag, so such a module does without it.
bool Decoder::confusesDepth() {
  auto findOperands = [&](uint32_t id, spv::Op op) {
    const Definition *definition = find(id);
    return definition && getInstruction(*definition).getOp() == op
               ? getInstruction(*definition).operands
               : Words();
  };
  auto getDepth = [&](uint32_t pointerId) -> std::optional<uint32_t> {
    Words pointer = findOperands(pointerId, OpTypePointer);
    Words image =
        pointer.empty() ? pointer : findOperands(pointer[1], OpTypeImage);
    return image.empty() ? std::nullopt : std::optional(image[2]);
  };
  return llvm::any_of(instructions, [&](const Instruction &call) {
    Words callee = call.getOp() == OpFunctionCall
                       ? findOperands(call.operands[0], OpFunction)
                       : Words();
    Words signature =
        callee.empty() ? callee : findOperands(callee[1], OpTypeFunction);
    if (signature.empty())
      return false;
    return llvm::any_of(
        llvm::zip(signature.drop_front(), call.operands.drop_front()),
        [&](auto pair) {
          const Definition *argument = find(std::get<1>(pair));
          return argument && getDepth(std::get<0>(pair)) !=
                                 getDepth(getInstruction(*argument).type);
        });
  });
}

const DataType *Decoder::readImageType(const Instruction &instruction) {
  Words words = instruction.operands;
  const DataType *element =
      isVoid(words[0]) ? keep({OpTypeVoid}) : getDataType(words[0]);
  if (!element)
    return nullptr;
  if (instruction.getOp() == OpTypeSampledImage) {
    if (!element->is(OpTypeImage) ||
        spv::Dim(element->image.dim) == spv::Dim::SubpassData)
      return null(error() << "%" << words[0] << " cannot be sampled");
    // No sampler applies to a texel buffer.
    if (spv::Dim(element->image.dim) == spv::Dim::Buffer)
      return element;
    return keep({.kind = OpTypeSampledImage, .element = element});
  }
  decoded::ImageShape shape{words[1], words[2], words[3],
                            words[4], words[5], words[6]};
  if (shape.dim > uint32_t(spv::Dim::SubpassData))
    return null(error() << "the dimension "
                        << describeEnumerant(grammar::Kind::Dim, shape.dim)
                        << " is not supported");
  if (!isNumber(*element) || shape.depth > 2 || shape.arrayed > 1 ||
      shape.multisampled > 1 || shape.sampled > 2 ||
      shape.format > uint32_t(spv::ImageFormat::R64i))
    return null(error() << "this kind of image is not supported");
  if (shape.depth == 1 && !ignoresDepth)
    ignoresDepth = confusesDepth();
  if (shape.depth == 1 && *ignoresDepth)
    shape.depth = 0;
  return keep({.kind = OpTypeImage, .element = element, .image = shape});
}

const DataType *Decoder::readArrayType(const Instruction &instruction,
                                       Definition &array) {
  DataType type{.kind = instruction.getOp(),
                .element = getPartType(instruction.operands[0], array),
                .stride = getArgument(array, Decoration::ArrayStride)};
  if (!type.element)
    return nullptr;
  type.isIrregular = type.element->isIrregular;
  if (type.is(OpTypeRuntimeArray))
    return keep(type);

  Definition *length = resolve(instruction.operands[1]);
  if (!length)
    return nullptr;
  if (length->kind == Definition::SpecConstant) {
    type.isIrregular = true;
    type.extents[0] = length->attribute;
    return keep(type);
  }
  FailureOr<uint64_t> count = getConstantInt(instruction.operands[1]);
  if (failed(count))
    return nullptr;
  if (!*count || *count > INT32_MAX)
    return null(error() << "expected a length from 1 to " << INT32_MAX
                        << ", found " << *count);
  type.number = *count;
  return keep(type);
}

const DataType *
Decoder::readCooperativeMatrixType(const Instruction &instruction) {
  Words words = instruction.operands;
  DataType type{.kind = OpTypeCooperativeMatrixKHR,
                .element = getDataType(words[0]),
                .isIrregular = true};
  if (!type.element)
    return nullptr;
  if (!isNumber(*type.element))
    return null(error() << "cannot be made of %" << words[0]);
  FailureOr<uint64_t> holders = getConstantInt(words[1]);
  FailureOr<uint64_t> use =
      failed(holders) ? holders : getConstantInt(words[4]);
  if (failed(use))
    return nullptr;
  if (*holders != uint32_t(spv::Scope::Subgroup) ||
      *use > uint32_t(spv::CooperativeMatrixUse::MatrixAccumulatorKHR))
    return null(error() << "is supported for the Subgroup scope only, as A, B "
                           "or an accumulator");
  type.number = *use;
  for (auto [id, extent] : llvm::zip(words.drop_front(2), type.extents)) {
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
    extent = builder.getI32IntegerAttr(*count);
  }
  return keep(type);
}

const DataType *Decoder::readStructType(const Instruction &instruction,
                                        Definition &definition) {
  DataType type{.kind = OpTypeStruct,
                .name = getName(definition),
                .id = instruction.result};
  SmallVector<decoded::Member, 16> members;
  for (uint32_t id : instruction.operands) {
    const DataType *member =
        members
            .emplace_back(decoded::Member{getPartType(id, definition), {}, {}})
            .type;
    if (!member)
      return nullptr;
    type.isIrregular |= member->isIrregular;
  }
  type.isIrregular |= members.empty();

  // The list starts with what was given last. The last name counts, and the
  // first decoration of each kind.
  SmallVector<SmallVector<decoded::Decoration, 3>, 16> decorations(
      members.size());
  for (const auto *each = definition.annotations; each; each = each->next) {
    Words words = each->arguments;
    if (each->member == Annotation::kWhole) {
      if (!type.block && (each->decoration == Decoration::Block ||
                          each->decoration == Decoration::BufferBlock))
        type.block = each->decoration;
    } else if (each->member >= members.size()) {
      if (each->decoration != Annotation::kName)
        return null(error()
                    << "has no member " << each->member << " to decorate");
    } else if (each->decoration == Annotation::kName) {
      if (members[each->member].name.empty())
        members[each->member].name = takeString(words);
    } else if (isPassedOn(each->decoration)) {
      auto &list = decorations[each->member];
      llvm::erase_if(list, [&](decoded::Decoration later) {
        return later.kind == each->decoration;
      });
      list.push_back(each->decode());
    }
  }
  for (auto [member, list] : llvm::zip_equal(members, decorations))
    member.decorations = ArrayRef(list).copy(allocator);
  type.members = ArrayRef(members).copy(allocator);
  return keep(type);
}

const DataType *Decoder::readPointerType(const Instruction &instruction,
                                         Definition &pointer) {
  uint32_t storage = instruction.operands[0];
  if (!findEnumerant(grammar::Kind::StorageClass, storage))
    return null(error() << "the storage class " << storage
                        << " is not supported");
  if (instruction.getOp() != OpTypePointer) {
    hasUntypedTypes = true;
    return getPointer(nullptr, storage);
  }
  // Producers leave unused pointers to void. Like void, they are no data type.
  if (isVoid(instruction.operands[1]))
    return keep({OpTypeVoid});
  const DataType *pointee = getPartType(instruction.operands[1], pointer);
  return pointee ? getPointer(pointee, storage) : nullptr;
}

const DataType *Decoder::readFunctionType(const Instruction &instruction) {
  DataType type{OpTypeFunction};
  if (!isVoid(instruction.operands[0]) &&
      !(type.element = getDataType(instruction.operands[0])))
    return nullptr;
  SmallVector<decoded::Member, 4> parameters;
  for (uint32_t id : instruction.operands.drop_front())
    if (!parameters.emplace_back(decoded::Member{getDataType(id), {}, {}}).type)
      return nullptr;
  type.members = ArrayRef(parameters).copy(allocator);
  return keep(type);
}

const DataType *Decoder::readType(const Instruction &instruction,
                                  Definition &definition) {
  switch (spv::Op op = instruction.getOp()) {
  case OpTypeVoid:
  case OpTypeSampler:
  case OpTypeAccelerationStructureKHR:
  case OpTypeRayQueryKHR:
    return keep({op});
  case OpTypeBool:
    return keep({op, builder.getI1Type()});
  case OpTypeInt:
  case OpTypeFloat:
    return readNumberType(instruction);
  case OpTypeVector:
  case OpTypeMatrix:
    return readVectorOrMatrixType(instruction);
  case OpTypeImage:
  case OpTypeSampledImage:
    return readImageType(instruction);
  case OpTypeArray:
  case OpTypeRuntimeArray:
    return readArrayType(instruction, definition);
  case OpTypeCooperativeMatrixKHR:
    return readCooperativeMatrixType(instruction);
  case OpTypeStruct:
    return readStructType(instruction, definition);
  case OpTypePointer:
  case OpTypeUntypedPointerKHR:
  case OpTypeBufferEXT:
    return readPointerType(instruction, definition);
  case OpTypeFunction:
    return readFunctionType(instruction);
  default:
    return null(
        emitError(getLoc())
        << grammar::describeInstruction(instruction.info->opcode)
        << " is not supported"
        << (instruction.info->name.starts_with("OpType") ? "" : " here"));
  }
}
