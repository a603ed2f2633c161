//===- Globals.cpp - Imports constants and global variables ---------------===//

#include "Importer.h"

using namespace mlir;
using namespace mlir::shader;
using namespace mlir::shader::import;
using spv::Decoration;

Definition *Importer::resolve(uint32_t id) {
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
  if (succeeded(importGlobal(instructions[current], *definition)))
    return definition;
  // After a cycle, it is read again from outside the cycle.
  *definition = unread;
  if (foundCycle && failed(grow(instructions[current].operands.size())))
    foundCycle = false;
  return nullptr;
}

FailureOr<uint64_t> Importer::getConstantInt(uint32_t id) {
  Definition *constant = find(id);
  if (!constant || constant->kind != Definition::Constant ||
      !isa<IntegerAttr>(constant->attribute))
    return error() << "%" << id << " is not an integer constant";
  return cast<IntegerAttr>(constant->attribute).getValue().getZExtValue();
}

Attribute Importer::importScalar(const Instruction &instruction, Type type) {
  spv::Op op = instruction.getOp();
  if (op != spv::Op::OpConstant && op != spv::Op::OpSpecConstant) {
    if (!type.isInteger(1))
      return null(error() << "expected a boolean, found " << type);
    return builder.getBoolAttr(op == spv::Op::OpConstantTrue ||
                               op == spv::Op::OpSpecConstantTrue);
  }
  if (!type.isIntOrFloat() || type.isInteger(1))
    return null(error() << "expected a number, found " << type);
  Words words = instruction.operands;
  unsigned width = type.getIntOrFloatBitWidth();
  if (words.size() != llvm::divideCeil(width, 32))
    return null(error() << words.size() << " words are not a value of "
                        << type);
  return internNumber(type, llvm::Make_64(width > 32 ? words[1] : 0, words[0]));
}

static Attribute getNull(Type type) {
  Builder builder(type.getContext());
  if (type.isIntOrFloat() || isa<VectorType>(type))
    return builder.getZeroAttr(type);
  return builder.getUnitAttr();
}

/// The ids of the parts of a constant that repeats one.
FailureOr<SmallVector<uint32_t>>
Importer::getReplicas(const Instruction &instruction) {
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

LogicalResult Importer::importComposite(const Instruction &instruction,
                                        Words ids, Definition &composite) {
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
    return error() << "the parts do not make " << composite.type;
  if (isSpec) {
    composite.weight = 1;
    return computeSpecConstant(composite, spv::Op::OpCompositeConstruct, ids);
  }

  composite.kind = Definition::Constant;
  auto vector = dyn_cast<VectorType>(composite.type);
  if (!vector && !isa<spirv::CompositeType>(composite.type))
    return error() << composite.type << " has no parts";
  if (!vector) {
    composite.attribute = internArray(context, parts);
    return success();
  }
  if (int64_t(parts.size()) != vector.getNumElements() ||
      llvm::any_of(ids, [&](uint32_t id) {
        return find(id)->type != vector.getElementType();
      }))
    return error() << "the parts do not make " << vector;
  composite.attribute =
      intern(internArray(context, parts).getAsOpaquePointer(), 0,
             [&] { return Attribute(DenseElementsAttr::get(vector, parts)); });
  composite.weight = 1;
  return success();
}

/// An array of integers, packed into `words` from the lowest bit on.
LogicalResult Importer::importData(Words words, Definition &constant) {
  auto array = dyn_cast<spirv::ArrayType>(constant.type);
  Type element = array ? array.getElementType() : nullptr;
  if (!element || !element.isInteger() || element.isInteger(1))
    return error() << "expected an array of integers with a fixed length";
  uint64_t count = array.getNumElements();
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

LogicalResult Importer::computeSpecConstant(Definition &definition, spv::Op op,
                                            Words words) {
  const auto *info = grammar::findInstruction(grammar::getOpcode(op));
  if (!info || !info->hasType)
    return error() << grammar::getInstructionName(grammar::getOpcode(op))
                   << " cannot compute a constant";
  auto constant = spirv_ext::SpecConstantOp::create(
      builder, getLoc(), createSymbol(definition), definition.type, nullptr);
  identify(constant, definition);

  OpBuilder::InsertionGuard guard(builder);
  llvm::SaveAndRestore inner(
      scope, Scope{++scopeCount, builder.createBlock(&constant.getBody())});
  Operands operands;
  if (failed(decodeAll(*info, words, operands))) {
    constant.erase();
    return failure();
  }
  Operation *result = createExt(*info, operands, definition.type);
  spirv_ext::YieldOp::create(builder, getLoc(), result->getResult(0));
  definition.kind = Definition::SpecConstant;
  return success();
}

LogicalResult Importer::importLocalSize(Words ids, Definition &size) {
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
  size.attribute =
      DenseElementsAttr::get(cast<VectorType>(size.type), ArrayRef(numbers));
  return success();
}

/// Upstream's name of a builtin, or its number if upstream has none.
static std::string getBuiltinName(uint32_t number) {
  std::optional<spirv::BuiltIn> builtin = spirv::symbolizeBuiltIn(number);
  return builtin ? stringifyBuiltIn(*builtin).str() : std::to_string(number);
}

LogicalResult Importer::importVariable(const Instruction &instruction,
                                       Definition &variable) {
  auto pointer = dyn_cast<spirv::PointerType>(variable.type);
  if (!pointer ||
      uint32_t(pointer.getStorageClass()) != instruction.operands[0])
    return error() << "expected a pointer to its storage class, found "
                   << variable.type;
  Words rest = instruction.operands.drop_front();
  uint32_t typeId = instruction.type;
  // An untyped variable gets its data type, and its address a cast.
  if (instruction.getOp() == spv::Op::OpUntypedVariableKHR) {
    if (rest.empty())
      return importHeap(variable);
    Type data = getDataType(typeId = rest.consume_front());
    if (!data)
      return failure();
    variable.type = pointer =
        spirv::PointerType::get(data, pointer.getStorageClass());
  }
  // Later stages walk through the whole type of each variable.
  if (failed(checkDecorated(instruction, variable)) ||
      failed(grow(find(typeId)->weight / 8)))
    return failure();
  spirv::GlobalVariableOp::Properties properties;
  properties.type = internTypeAttr(pointer);
  properties.sym_name = createSymbol(variable);
  auto op = spirv::GlobalVariableOp::create(builder, getLoc(), TypeRange(),
                                            ValueRange(), properties);
  identify(op, variable);
  variable.kind = Definition::Variable;
  // Without that capability, all blocks of workgroup memory share their bytes.
  if (hasUntypedPointers &&
      pointer.getStorageClass() == spirv::StorageClass::Workgroup &&
      !findAnnotation(variable, Decoration::Aliased))
    op->setDiscardableAttr(spirv_ext::getDecorationName(Decoration::Restrict),
                           builder.getUnitAttr());

  for (const auto *each = variable.annotations; each; each = each->next) {
    if (each->decoration == Decoration::Location)
      op.setLocationAttr(dialect->getNumberAttr(each->arguments[0]));
    else if (each->decoration == Decoration::Binding)
      op.setBindingAttr(dialect->getNumberAttr(each->arguments[0]));
    else if (each->decoration == Decoration::DescriptorSet)
      op.setDescriptorSetAttr(dialect->getNumberAttr(each->arguments[0]));
    else if (each->decoration == Decoration::BuiltIn)
      op.setBuiltInAttr(intern(context, each->arguments[0], [&] {
        return getStringAttr(getBuiltinName(each->arguments[0]));
      }));
  }

  if (rest.empty())
    return success();
  Definition *first = resolve(rest[0]);
  if (!first)
    return failure();
  if (first->kind < Definition::Constant ||
      first->kind > Definition::SpecConstant ||
      first->type != pointer.getPointeeType())
    return error() << "%" << rest[0]
                   << " is not a constant of the variable's type";
  if (first->kind != Definition::Undefined)
    op->setDiscardableAttr(spirv_ext::SPIRVExtDialect::kInitializer,
                           first->attribute);
  return grow(first->weight - 1);
}

LogicalResult Importer::importConstant(const Instruction &instruction,
                                       Definition &constant) {
  switch (spv::Op op = instruction.getOp()) {
  case spv::Op::OpUndef:
  case spv::Op::OpConstantNull:
    constant.kind =
        op == spv::Op::OpUndef ? Definition::Undefined : Definition::Constant;
    constant.attribute = getNull(constant.type);
    return success();
  case spv::Op::OpConstantTrue:
  case spv::Op::OpConstantFalse:
  case spv::Op::OpConstant:
    constant.kind = Definition::Constant;
    constant.attribute = importScalar(instruction, constant.type);
    return success(constant.attribute != nullptr);
  case spv::Op::OpSpecConstantTrue:
  case spv::Op::OpSpecConstantFalse:
  case spv::Op::OpSpecConstant: {
    Attribute value = importScalar(instruction, constant.type);
    if (!value)
      return failure();
    constant.kind = Definition::SpecConstant;
    identify(spirv_ext::SpecConstantOp::create(builder, getLoc(),
                                               createSymbol(constant),
                                               constant.type, value),
             constant);
    return success();
  }
  case spv::Op::OpConstantComposite:
  case spv::Op::OpSpecConstantComposite:
    return importComposite(instruction, instruction.operands, constant);
  case spv::Op::OpConstantCompositeReplicateEXT:
  case spv::Op::OpSpecConstantCompositeReplicateEXT: {
    FailureOr<SmallVector<uint32_t>> ids = getReplicas(instruction);
    return failed(ids) ? failure()
                       : importComposite(instruction, *ids, constant);
  }
  case spv::Op::OpConstantDataKHR:
    return importData(instruction.operands, constant);
  case spv::Op::OpSpecConstantOp:
    return computeSpecConstant(constant,
                               spv::Op(instruction.operands[0] & 0xffff),
                               instruction.operands.drop_front());
  case spv::Op::OpConstantSizeOfEXT:
    return computeSpecConstant(constant, op, instruction.operands);
  default:
    return emitError(getExactLoc())
           << grammar::describeInstruction(instruction.info->opcode)
           << " is not supported"
           << (instruction.info->name.contains("Constant")
                   ? ""
                   : " outside a function");
  }
}

LogicalResult Importer::importGlobal(const Instruction &instruction,
                                     Definition &definition) {
  if (!instruction.info->hasType) {
    definition.type = importType(instruction, definition);
    if (!definition.type)
      return failure();
    definition.kind = isa<NoneType, FunctionType>(definition.type)
                          ? Definition::OtherType
                          : Definition::DataType;
    return success();
  }

  definition.type = getDataType(instruction.type);
  if (!definition.type)
    return failure();
  if (instruction.getOp() == spv::Op::OpVariable ||
      instruction.getOp() == spv::Op::OpUntypedVariableKHR)
    return importVariable(instruction, definition);
  if (failed(importConstant(instruction, definition)))
    return failure();
  if (getArgument(definition, Decoration::BuiltIn) ==
      uint32_t(spv::BuiltIn::WorkgroupSize))
    builtinSize = definition.attribute;
  return success();
}
