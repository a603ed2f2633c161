//===- Globals.cpp - Decodes constants and global variables ---------------===//

#include "Decoder.h"

using namespace mlir;
using namespace mlir::shader;
using namespace mlir::shader::decoding;
using spv::Decoration;

Definition *Decoder::resolve(uint32_t id) {
  Definition *definition = get(id);
  if (!definition || definition->kind > Definition::Reading)
    return definition;
  if (definition->kind == Definition::Reading) {
    foundCycle = allowsCycle;
    return foundCycle ? nullptr
                      : null(error() << "%" << id << " depends on itself");
  }
  // Only what a forward pointer leads to is read before its turn.
  if (definition->instruction != current && !allowsCycle)
    return null(error() << "%" << id << " is used before its definition");
  if (resolveDepth > limits::kTypeDepth)
    return null(error() << "types nest deeper than the limit of "
                        << limits::kTypeDepth);

  llvm::SaveAndRestore deeper(resolveDepth, resolveDepth + 1);
  llvm::SaveAndRestore place(current, definition->instruction);
  Definition unread = *definition;
  definition->kind = Definition::Reading;
  if (succeeded(readGlobal(instructions[current], *definition)))
    return definition;
  // After a cycle, it is read again from outside the cycle.
  *definition = unread;
  if (foundCycle && failed(grow(instructions[current].operands.size())))
    foundCycle = false;
  return nullptr;
}

FailureOr<uint64_t> Decoder::getConstantInt(uint32_t id) {
  Definition *constant = find(id);
  if (!constant || constant->kind != Definition::Constant ||
      !isa<IntegerAttr>(constant->attribute))
    return error() << "%" << id << " is not an integer constant";
  return cast<IntegerAttr>(constant->attribute).getValue().getZExtValue();
}

Attribute Decoder::readScalar(const Instruction &instruction,
                              const DataType &type) {
  spv::Op op = instruction.getOp();
  if (op != spv::Op::OpConstant && op != spv::Op::OpSpecConstant) {
    if (!type.is(spv::Op::OpTypeBool))
      return null(error() << "expected a boolean, found %" << instruction.type);
    return builder.getBoolAttr(op == spv::Op::OpConstantTrue ||
                               op == spv::Op::OpSpecConstantTrue);
  }
  if (!type.is(spv::Op::OpTypeInt) && !type.is(spv::Op::OpTypeFloat))
    return null(error() << "expected a number, found %" << instruction.type);
  Words words = instruction.operands;
  unsigned width = type.builtin.getIntOrFloatBitWidth();
  if (words.size() != llvm::divideCeil(width, 32))
    return null(error() << words.size() << " words are not a value of "
                        << type.builtin);
  return internNumber(type.builtin,
                      llvm::Make_64(width > 32 ? words[1] : 0, words[0]));
}

/// The ids of the parts of a constant that repeats one.
FailureOr<SmallVector<uint32_t>>
Decoder::getReplicas(const Instruction &instruction) {
  const Instruction &type = getInstruction(*find(instruction.type));
  FailureOr<uint64_t> count = type.operands.size();
  if (type.getOp() == spv::Op::OpTypeArray)
    count = getConstantInt(type.operands[1]);
  else if (type.getOp() == spv::Op::OpTypeVector ||
           type.getOp() == spv::Op::OpTypeMatrix)
    count = type.operands[1];
  else if (type.getOp() == spv::Op::OpTypeCooperativeMatrixKHR)
    count = 1;
  if (failed(count) || failed(grow(*count)))
    return failure();
  return SmallVector<uint32_t>(*count, instruction.operands[0]);
}

LogicalResult Decoder::readComposite(const Instruction &instruction, Words ids,
                                     Definition &composite) {
  SmallVector<Attribute> parts;
  bool isSpec = false;
  for (uint32_t id : ids) {
    Definition *part = resolve(id);
    if (!part)
      return failure();
    if (part->kind < Definition::Constant ||
        part->kind > Definition::SpecConstant)
      return error() << "%" << id << " is not a constant";
    isSpec |= part->kind == Definition::SpecConstant;
    parts.push_back(part->attribute);
    composite.depth = std::max<uint16_t>(composite.depth, part->depth + 1);
    if ((composite.weight += part->weight) > limits::kConstantWeight)
      return error() << "the constant has more than the limit of "
                     << limits::kConstantWeight << " parts";
  }
  // A constant is no deeper than its type, with two levels for a matrix.
  if (composite.depth > find(instruction.type)->depth + 2)
    return error() << "the parts do not make %" << instruction.type;
  if (isSpec) {
    composite.weight = 1;
    return computeSpecConstant(composite, spv::Op::OpCompositeConstruct, ids);
  }

  composite.kind = Definition::Constant;
  const DataType &type = *composite.type;
  auto vector = dyn_cast_or_null<VectorType>(type.builtin);
  if (!vector && !type.isArray() &&
      !llvm::is_contained({spv::Op::OpTypeMatrix, spv::Op::OpTypeStruct,
                           spv::Op::OpTypeCooperativeMatrixKHR},
                          type.kind))
    return error() << "%" << instruction.type << " has no parts";
  if (!vector) {
    composite.attribute = internArray(context, parts);
    return success();
  }
  if (int64_t(parts.size()) != vector.getNumElements() ||
      llvm::any_of(ids, [&](uint32_t id) {
        return find(id)->type->builtin != vector.getElementType();
      }))
    return error() << "the parts do not make " << vector;
  composite.attribute =
      intern(internArray(context, parts).getAsOpaquePointer(), 0,
             [&] { return Attribute(DenseElementsAttr::get(vector, parts)); });
  composite.weight = 1;
  return success();
}

/// An array of integers, packed into `words` from the lowest bit on.
LogicalResult Decoder::readData(Words words, Definition &constant) {
  const DataType &array = *constant.type;
  if (!array.is(spv::Op::OpTypeArray) || !array.number ||
      !array.element->is(spv::Op::OpTypeInt))
    return error() << "expected an array of integers with a fixed length";
  Type element = array.element->builtin;
  uint64_t count = array.number;
  unsigned bits = element.getIntOrFloatBitWidth();
  if (words.size() != llvm::divideCeil(count * bits, 32))
    return error() << words.size() << " words are not " << count
                   << " integers of " << bits << " bits";
  SmallVector<Attribute> parts;
  for (uint64_t at = 0; at < count * bits; at += bits) {
    uint64_t chunk =
        llvm::Make_64(bits > 32 ? words[at / 32 + 1] : 0, words[at / 32]);
    parts.push_back(
        internNumber(element, chunk >> at % 32 & llvm::maxUIntN(bits)));
  }
  constant.kind = Definition::Constant;
  constant.attribute = internArray(context, parts);
  constant.depth = 1;
  constant.weight += count;
  return success();
}

LogicalResult Decoder::computeSpecConstant(Definition &definition, spv::Op op,
                                           Words words) {
  const auto *info = grammar::findInstruction(grammar::getOpcode(op));
  if (!info || !info->hasType)
    return error() << grammar::getInstructionName(grammar::getOpcode(op))
                   << " cannot compute a constant";
  createSymbol(definition);
  llvm::SaveAndRestore inner(scope, Scope{++scopeCount});
  if (failed(consumer.addSpecConstant(
          identify(definition), *definition.type, nullptr, [&] {
            Operands operands;
            return failed(decodeAll(*info, words, operands))
                       ? Value()
                       : add(op, definition.type, operands).value_or(Value());
          })))
    return failure();
  definition.kind = Definition::SpecConstant;
  return success();
}

LogicalResult Decoder::readLocalSize(Words ids, Definition &size) {
  if (ids.size() != 3)
    return error() << "expected 3 sizes, found " << ids.size();
  SmallVector<uint32_t, 3> numbers;
  for (uint32_t id : ids) {
    Definition *part = get(id);
    if (!part)
      return failure();
    if (part->kind == Definition::SpecConstant)
      return computeSpecConstant(size, spv::Op::OpCompositeConstruct, ids);
    FailureOr<uint64_t> number = getConstantInt(id);
    if (failed(number))
      return failure();
    numbers.push_back(*number);
  }
  size.attribute = DenseElementsAttr::get(cast<VectorType>(size.type->builtin),
                                          ArrayRef(numbers));
  return success();
}

LogicalResult Decoder::readVariable(const Instruction &instruction,
                                    Definition &variable) {
  uint32_t storage = instruction.operands[0];
  if (!variable.type->is(spv::Op::OpTypePointer) ||
      variable.type->number != storage)
    return error() << "expected a pointer to its storage class, found %"
                   << instruction.type;
  Words rest = instruction.operands.drop_front();
  uint32_t typeId = instruction.type;
  // An untyped variable gets its data type, and its address a cast.
  if (instruction.getOp() == spv::Op::OpUntypedVariableKHR) {
    if (rest.empty())
      return readHeap(variable);
    const DataType *data = getDataType(typeId = rest.consume_front());
    if (!data)
      return failure();
    variable.type = getPointer(data, storage);
  }
  // Later stages walk through the whole type of each variable.
  if (failed(checkDecorated(instruction, variable)) ||
      failed(grow(find(typeId)->weight / 8)))
    return failure();

  Attribute initializer;
  if (!rest.empty()) {
    Definition *first = resolve(rest[0]);
    if (!first)
      return failure();
    if (first->kind < Definition::Constant ||
        first->kind > Definition::SpecConstant ||
        !isSameType(first->type, variable.type->element))
      return error() << "%" << rest[0]
                     << " is not a constant of the variable's type";
    if (failed(grow(first->weight - 1)))
      return failure();
    if (first->kind != Definition::Undefined)
      initializer = first->attribute;
  }
  createSymbol(variable);
  decoded::Variable record{identify(variable), variable.type, initializer};
  // Without that capability, all blocks of workgroup memory share their bytes.
  if (hasUntypedPointers &&
      spv::StorageClass(storage) == spv::StorageClass::Workgroup &&
      !findAnnotation(variable, Decoration::Aliased))
    record.decorations = getDecorations(variable, Decoration::Restrict);
  variable.kind = Definition::Variable;
  return consumer.addVariable(record);
}

LogicalResult Decoder::readConstant(const Instruction &instruction,
                                    Definition &constant) {
  switch (spv::Op op = instruction.getOp()) {
  case spv::Op::OpUndef:
  case spv::Op::OpConstantNull:
    constant.kind =
        op == spv::Op::OpUndef ? Definition::Undefined : Definition::Constant;
    constant.attribute =
        constant.type->builtin
            ? Attribute(builder.getZeroAttr(constant.type->builtin))
            : builder.getUnitAttr();
    return success();
  case spv::Op::OpConstantTrue:
  case spv::Op::OpConstantFalse:
  case spv::Op::OpConstant:
    constant.kind = Definition::Constant;
    constant.attribute = readScalar(instruction, *constant.type);
    return success(constant.attribute != nullptr);
  case spv::Op::OpSpecConstantTrue:
  case spv::Op::OpSpecConstantFalse:
  case spv::Op::OpSpecConstant: {
    Attribute value = readScalar(instruction, *constant.type);
    if (!value)
      return failure();
    constant.kind = Definition::SpecConstant;
    createSymbol(constant);
    return consumer.addSpecConstant(identify(constant), *constant.type, value,
                                    nullptr);
  }
  case spv::Op::OpConstantComposite:
  case spv::Op::OpSpecConstantComposite:
    return readComposite(instruction, instruction.operands, constant);
  case spv::Op::OpConstantCompositeReplicateEXT:
  case spv::Op::OpSpecConstantCompositeReplicateEXT: {
    FailureOr<SmallVector<uint32_t>> ids = getReplicas(instruction);
    return failed(ids) ? failure() : readComposite(instruction, *ids, constant);
  }
  case spv::Op::OpConstantDataKHR:
    return readData(instruction.operands, constant);
  case spv::Op::OpSpecConstantOp:
    return computeSpecConstant(constant,
                               spv::Op(instruction.operands[0] & 0xffff),
                               instruction.operands.drop_front());
  case spv::Op::OpConstantSizeOfEXT:
    return computeSpecConstant(constant, op, instruction.operands);
  default:
    return emitError(getLoc())
           << grammar::describeInstruction(instruction.info->opcode)
           << " is not supported"
           << (instruction.info->name.contains("Constant")
                   ? ""
                   : " outside a function");
  }
}

LogicalResult Decoder::readGlobal(const Instruction &instruction,
                                  Definition &definition) {
  if (!instruction.info->hasType) {
    definition.type = readType(instruction, definition);
    if (!definition.type)
      return failure();
    definition.kind = definition.type->is(spv::Op::OpTypeVoid) ||
                              definition.type->is(spv::Op::OpTypeFunction)
                          ? Definition::OtherType
                          : Definition::ValueType;
    return success();
  }

  definition.type = getDataType(instruction.type);
  if (!definition.type)
    return failure();
  if (instruction.getOp() == spv::Op::OpVariable ||
      instruction.getOp() == spv::Op::OpUntypedVariableKHR)
    return readVariable(instruction, definition);
  if (failed(readConstant(instruction, definition)))
    return failure();
  if (getArgument(definition, Decoration::BuiltIn) ==
      uint32_t(spv::BuiltIn::WorkgroupSize))
    builtinSize = definition.attribute;
  return success();
}
