//===- Instructions.cpp - Imports the instructions of a block -------------===//
//
// The grammar sorts an instruction's words into values and literals. Those make
// an upstream op if there is one that takes them, and else a
// `spirv_ext.instruction`.
//
//===----------------------------------------------------------------------===//

#include "Importer.h"

using namespace mlir;
using namespace mlir::shader;
using namespace mlir::shader::import;
using grammar::InstructionSet;
using grammar::Kind;

//===----------------------------------------------------------------------===//
// Values
//===----------------------------------------------------------------------===//

void Importer::define(uint32_t id, Value value) {
  Definition &definition = *find(id);
  definition.kind = Definition::Local;
  definition.scope = scope.number;
  definition.block = scope.block;
  definition.value = value;
}

Value Importer::materialize(Definition &definition) {
  if (failed(grow(definition.weight - 1)))
    return nullptr;
  OpBuilder top = OpBuilder::atBlockBegin(scope.entry);
  if (scope.lastConstant)
    top.setInsertionPointAfter(scope.lastConstant);
  Location loc = locations == ImportLocations::All
                     ? dialect->getInstructionLoc(definition.instruction + 1)
                     : builder.getUnknownLoc();
  Type type = definition.type;
  Attribute value = definition.attribute;

  Operation *&op = scope.lastConstant;
  if (definition.kind == Definition::Variable) {
    op = spirv_ext::AddressOfOp::create(top, loc, type,
                                        cast<FlatSymbolRefAttr>(value));
    if (const Instruction &variable = getInstruction(definition);
        variable.getOp() == spv::Op::OpUntypedVariableKHR)
      op = spirv_ext::InstructionOp::create(top, loc, find(variable.type)->type,
                                            uint32_t(spv::Op::OpBitcast),
                                            op->getResults(), nullptr, nullptr);
  } else if (definition.kind == Definition::SpecConstant) {
    op = spirv_ext::SpecValueOp::create(top, loc, type,
                                        cast<FlatSymbolRefAttr>(value));
  } else if (definition.kind == Definition::Undefined) {
    op = spirv::UndefOp::create(top, loc, type);
  } else if (isa<ArrayAttr, UnitAttr>(value)) {
    op = spirv_ext::ConstantOp::create(top, loc, type, value);
  } else {
    op = spirv::ConstantOp::create(top, loc, type, value);
  }
  definition.scope = scope.number;
  return definition.value = op->getResult(0);
}

Value Importer::getValue(uint32_t id) {
  Definition *definition = find(id);
  if (!definition)
    return null(error() << "%" << id << " is not defined");
  if (definition->kind == Definition::Local) {
    if (definition->scope == scope.number &&
        (definition->block == scope.block ||
         graph.dominates(definition->block, scope.block)))
      return definition->value;
    return null(error() << "the definition of %" << id
                        << " does not dominate this use");
  }
  if (definition->kind >= Definition::Constant &&
      definition->kind <= Definition::Variable)
    return definition->scope == scope.number ? definition->value
                                             : materialize(*definition);
  if (definition->kind == Definition::Heap ||
      leadsIntoHeap(getInstruction(*definition)))
    return null(error() << "%" << id
                        << " points into a descriptor heap, so it can only be "
                           "loaded, or made a pointer to a buffer or a texel");
  return null(error() << "%" << id << " is not a value at this point");
}

const Definition &Importer::getTypeOf(uint32_t id) {
  return *find(getInstruction(*find(id)).type);
}

//===----------------------------------------------------------------------===//
// Operands
//===----------------------------------------------------------------------===//

LogicalResult Importer::decodeOne(Kind kind, Words &words, Operands &operands) {
  uint32_t word = words.consume_front();
  if (kind == Kind::IdRef)
    return success(operands.values.emplace_back(getValue(word)) != nullptr);
  const grammar::KindInfo &info = getKindInfo(kind);
  if (info.category == grammar::Category::Id) {
    FailureOr<uint64_t> number = getConstantInt(word);
    if (succeeded(number))
      operands.literals.push_back(*number);
    return number;
  }
  operands.literals.push_back(word);
  if (info.category != grammar::Category::BitEnum)
    return success();
  for (; word; word &= word - 1) {
    const grammar::Enumerant *bit = findEnumerant(kind, word & -word);
    if (!bit)
      return error() << "bit " << llvm::countr_zero(word) << " of " << info.name
                     << " is not supported";
    if (failed(decode(bit->parameters, words, operands)))
      return failure();
  }
  return success();
}

LogicalResult Importer::decode(ArrayRef<grammar::Operand> shape, Words &words,
                               Operands &operands) {
  for (auto [kind, quantifier] : shape) {
    // Nearly all operands are of this kind.
    if (kind == Kind::IdRef && quantifier == grammar::Quantifier::One &&
        !words.empty()) {
      if (!operands.values.emplace_back(getValue(words.consume_front())))
        return failure();
      continue;
    }
    if (words.empty() && quantifier == grammar::Quantifier::One)
      return error() << "expected a further operand of kind "
                     << getKindInfo(kind).name;
    while (!words.empty()) {
      if (failed(decodeOne(kind, words, operands)))
        return failure();
      if (quantifier != grammar::Quantifier::Any)
        break;
    }
  }
  return success();
}

/// Whether the first operand of `op` is a type.
static bool startsWithType(spv::Op op) {
  using enum spv::Op;
  return op >= OpUntypedAccessChainKHR &&
         llvm::is_contained(
             {OpUntypedAccessChainKHR, OpUntypedInBoundsAccessChainKHR,
              OpUntypedPtrAccessChainKHR, OpUntypedInBoundsPtrAccessChainKHR,
              OpUntypedArrayLengthKHR, OpCooperativeMatrixLengthKHR,
              OpConstantSizeOfEXT, OpAbortKHR},
             op);
}

LogicalResult Importer::decodeAll(const grammar::Instruction &info, Words words,
                                  Operands &operands) {
  ArrayRef<grammar::Operand> shape = info.operands;
  if (startsWithType(spv::Op(info.opcode)) && !words.empty()) {
    Type type = getDataType(words.consume_front());
    if (!type)
      return failure();
    operands.values.push_back(spirv::UndefOp::create(builder, getLoc(), type));
    shape = shape.drop_front();
  }
  if (failed(decode(shape, words, operands)))
    return failure();
  if (!words.empty())
    return error() << "has " << words.size() << " words too many";
  return success();
}

//===----------------------------------------------------------------------===//
// Ops
//===----------------------------------------------------------------------===//

Operation *Importer::createExt(const grammar::Instruction &info,
                               const Operands &operands, Type type,
                               StringAttr text) {
  return spirv_ext::InstructionOp::create(
      builder, getLoc(), type, info.opcode, operands.values,
      operands.literals.empty() ? DenseI32ArrayAttr()
                                : internI32Array(context, operands.literals),
      text);
}

ArrayAttr Importer::getIndices(ArrayRef<int32_t> indices) {
  ArrayAttr other;
  bool isSingle =
      indices.size() == 1 && uint32_t(indices[0]) < singleIndices.size();
  ArrayAttr &known = isSingle ? singleIndices[indices[0]] : other;
  if (!known)
    known = internArray(context, llvm::map_to_vector<4>(
                                     indices, [&](uint32_t index) -> Attribute {
                                       return dialect->getNumberAttr(index);
                                     }));
  return known;
}

/// Whether an upstream op of `opcode` takes only values, and takes all valid
/// ones whose integers have one type.
static bool isUniform(grammar::Opcode opcode) {
  auto isIn = [op = spv::Op(opcode)](spv::Op first, spv::Op last) {
    return op >= first && op <= last;
  };
  // The others are about bits, and take only signless integers.
  if (grammar::getSet(opcode) == InstructionSet::GLSL)
    return grammar::getNumber(opcode) < GLSLstd450Frexp ||
           (grammar::getNumber(opcode) >= GLSLstd450Length &&
            grammar::getNumber(opcode) <= GLSLstd450Refract);
  return grammar::getSet(opcode) == InstructionSet::OpenCL ||
         isIn(spv::Op::OpConvertFToU, spv::Op::OpFConvert) ||
         isIn(spv::Op::OpSNegate, spv::Op::OpDot) ||
         isIn(spv::Op::OpIsNan, spv::Op::OpBitCount) ||
         isIn(spv::Op::OpVectorExtractDynamic,
              spv::Op::OpVectorInsertDynamic) ||
         isIn(spv::Op::OpEmitVertex, spv::Op::OpEndPrimitive) ||
         spv::Op(opcode) == spv::Op::OpTranspose;
}

/// Whether the types are scalars, vectors and matrices that upstream's ops
/// take: integers of one type, and no doubles in extended instructions.
static bool haveUniformTypes(grammar::Opcode opcode, ArrayRef<Value> values,
                             Type result) {
  Type integer;
  auto suits = [&](Type type) {
    if (isa<spirv::MatrixType>(type))
      return spv::Op(opcode) != spv::Op::OpSelect;
    auto vector = dyn_cast<VectorType>(type);
    Type scalar = vector ? vector.getElementType() : type;
    if (isa<Float32Type>(scalar))
      return true;
    bool isCore = grammar::getSet(opcode) == InstructionSet::Core;
    if (!scalar.isIntOrFloat() || scalar.isBF16() ||
        (!isCore && scalar.getIntOrFloatBitWidth() != 32))
      return false;
    if (!scalar.isInteger() || scalar.isInteger(1))
      return true;
    Type previous = std::exchange(integer, scalar);
    return !previous || previous == scalar;
  };
  return (!result || suits(result)) && llvm::all_of(values, [&](Value value) {
           return suits(value.getType());
         });
}

Operation *Importer::createUniform(const grammar::Instruction &info,
                                   const Operands &operands, Type type) {
  if (!isUniform(info.opcode) ||
      !haveUniformTypes(info.opcode, operands.values, type))
    return nullptr;
  std::optional<RegisteredOperationName> name = dialect->getUpstreamOp(info);
  if (!name)
    return nullptr;
  OperationState state(getLoc(), *name);
  state.addOperands(operands.values);
  if (type)
    state.addTypes(type);
  return builder.create(state);
}

Operation *Importer::createUpstream(const Instruction &instruction,
                                    const grammar::Instruction &info,
                                    const Operands &operands, Type type) {
  ArrayRef<Value> values = operands.values;
  ArrayRef<int32_t> literals = operands.literals;
  // The assembly of extraction and insertion has no place for decorations.
  auto isPlain = [&](unsigned composite) {
    return !getTypeOf(instruction.operands[composite]).isIrregular &&
           !find(instruction.result)->annotations;
  };
  auto isPlainAccess = [&] {
    return (literals.empty() || !literals[0]) &&
           !spirv_ext::isUntypedPointer(values[0].getType());
  };
  switch (spv::Op(info.opcode)) {
  case spv::Op::OpLoad:
    if (!isPlainAccess())
      return nullptr;
    return spirv::LoadOp::create(builder, getLoc(), TypeRange(type), values);
  case spv::Op::OpStore:
    if (!isPlainAccess())
      return nullptr;
    return spirv::StoreOp::create(builder, getLoc(), TypeRange(), values);
  case spv::Op::OpAccessChain:
  case spv::Op::OpInBoundsAccessChain:
    if (values.size() < 2 || getTypeOf(instruction.operands[0]).isIrregular)
      return nullptr;
    return spirv::AccessChainOp::create(builder, getLoc(), TypeRange(type),
                                        values);
  case spv::Op::OpCompositeConstruct:
    if (find(instruction.type)->isIrregular)
      return nullptr;
    return spirv::CompositeConstructOp::create(builder, getLoc(),
                                               TypeRange(type), values);
  case spv::Op::OpCompositeExtract: {
    if (literals.empty() || !isPlain(0))
      return nullptr;
    return spirv::CompositeExtractOp::create(builder, getLoc(), type, values[0],
                                             getIndices(literals));
  }
  case spv::Op::OpCompositeInsert:
    if (literals.empty() || !isPlain(1))
      return nullptr;
    return spirv::CompositeInsertOp::create(builder, getLoc(), type, values[0],
                                            values[1], getIndices(literals));
  case spv::Op::OpVectorShuffle:
    return spirv::VectorShuffleOp::create(builder, getLoc(), type, values[0],
                                          values[1], getIndices(literals));
  case spv::Op::OpUndef:
    return spirv::UndefOp::create(builder, getLoc(), type);
  default:
    return createUniform(info, operands, type);
  }
}

/// Takes the set and the number off the words of an `OpExtInst`.
const grammar::Instruction *Importer::findExtended(Words &words) {
  StringRef name = getSetName(words.consume_front());
  uint32_t number = words.consume_front();
  if (std::optional<InstructionSet> set = grammar::findSet(name);
      set && number <= UINT16_MAX)
    if (const auto *info = grammar::findInstruction(getOpcode(*set, number)))
      return info;
  return null(error() << "instruction " << number << " of "
                      << getStringAttr(name) << " is not supported");
}

Operation *Importer::importOperation(const Instruction &instruction,
                                     Type type) {
  Words words = instruction.operands;
  spv::Op op = instruction.getOp();
  const grammar::Instruction *info =
      op == spv::Op::OpExtInst ? findExtended(words) : instruction.info;
  if (!info)
    return nullptr;
  Operands operands;
  if (grammar::getSet(info->opcode) == InstructionSet::DebugPrintf) {
    FailureOr<StringRef> format =
        getString(words.empty() ? 0 : words.consume_front());
    // Every target writes the format out at each call.
    if (failed(format) || failed(grow(format->size() / 16)) ||
        failed(decode(info->operands.drop_front(), words, operands)))
      return nullptr;
    return createExt(*info, operands, nullptr, getStringAttr(*format));
  }

  if ((!info->hasType && info->hasResult) ||
      op == spv::Op::OpUntypedVariableKHR)
    return null(error() << "cannot stand in a function");
  if (info->hasType && !type)
    return null(error() << "cannot give void");
  if (failed(decodeAll(*info, words, operands)) ||
      (op == spv::Op::OpCopyLogical &&
       failed(grow(find(instruction.type)->weight / 8))))
    return nullptr;
  if (op == spv::Op::OpPtrAccessChain ||
      op == spv::Op::OpInBoundsPtrAccessChain || op == spv::Op::OpPtrDiff ||
      op == spv::Op::OpUntypedPtrAccessChainKHR ||
      op == spv::Op::OpUntypedInBoundsPtrAccessChainKHR)
    operands.literals.push_back(getArgument(
        getTypeOf(words[startsWithType(op)]), spv::Decoration::ArrayStride));
  if (op == spv::Op::OpCopyMemorySized)
    operands.literals.insert(operands.literals.begin(), narrowestAccess);
  Operation *created = createUpstream(instruction, *info, operands, type);
  return created ? created : createExt(*info, operands, type);
}

Operation *Importer::importCall(const Instruction &instruction, Type type) {
  Definition *callee = declareFunction(instruction.operands[0]);
  if (!callee)
    return nullptr;
  SmallVector<Value> arguments;
  for (uint32_t id : instruction.operands.drop_front())
    if (!arguments.emplace_back(getValue(id)))
      return nullptr;
  return spirv::FunctionCallOp::create(
      builder, getLoc(), type, cast<FlatSymbolRefAttr>(callee->attribute),
      arguments, nullptr, nullptr);
}

Operation *Importer::importLocalVariable(const Instruction &instruction,
                                         Type type) {
  auto pointer = dyn_cast_or_null<spirv::PointerType>(type);
  if (!pointer || pointer.getStorageClass() != spirv::StorageClass::Function)
    return null(error() << "expected a pointer to the Function storage class");
  Value first;
  if (instruction.operands.size() > 1 &&
      !(first = getValue(instruction.operands[1])))
    return nullptr;
  // `spirv.Variable` takes only upstream's own constants as a first value.
  bool needsStore = first && !first.getDefiningOp<spirv::ConstantOp>();
  auto variable = spirv::VariableOp::create(builder, getLoc(), pointer,
                                            spirv::StorageClass::Function,
                                            needsStore ? Value() : first);
  if (needsStore)
    spirv::StoreOp::create(builder, getLoc(), variable, first);
  return variable;
}

LogicalResult Importer::importInstruction(const Instruction &instruction) {
  // A variable of type void is valid, as long as nothing uses it.
  if (const Definition *pointer = find(instruction.type);
      instruction.getOp() == spv::Op::OpVariable && pointer &&
      isa_and_nonnull<NoneType>(pointer->type))
    return success();
  Type type;
  if (instruction.info->hasType) {
    if (!(type = getResultType(instruction.type)))
      return failure();
    if (isa<NoneType>(type))
      type = nullptr;
  }
  spv::Op op = instruction.getOp();
  if (op == spv::Op::OpPhi)
    return error() << "must stand at the start of a block with predecessors";
  if (hasHeaps && leadsIntoHeap(instruction))
    return success();
  bool readsHeap =
      op == spv::Op::OpBufferPointerEXT ||
      op == spv::Op::OpUntypedImageTexelPointerEXT ||
      (hasHeaps && op == spv::Op::OpLoad && find(instruction.operands[0]) &&
       leadsIntoHeap(getInstruction(*find(instruction.operands[0]))));
  Operation *created =
      readsHeap                       ? importHeapAccess(instruction, type)
      : op == spv::Op::OpFunctionCall ? importCall(instruction, type)
      : op == spv::Op::OpVariable     ? importLocalVariable(instruction, type)
                                      : importOperation(instruction, type);
  if (!created || !created->getNumResults())
    return success(created != nullptr);
  define(instruction.result, created->getResult(0));

  const Definition &definition = *find(instruction.result);
  bool isPrecise = isPreciseByDefault &&
                   ((op >= spv::Op::OpFNegate && op <= spv::Op::OpDot) ||
                    op == spv::Op::OpExtInst) &&
                   !findAnnotation(definition, spv::Decoration::NoContraction);
  if (!definition.annotations && !isPrecise && op != spv::Op::OpVariable)
    return success();
  if (failed(checkDecorated(instruction, definition)))
    return failure();
  SmallVector<NamedAttribute, 4> attributes;
  addDecorations(definition, attributes);
  if (isPrecise)
    attributes.emplace_back(
        spirv_ext::getDecorationName(spv::Decoration::NoContraction),
        builder.getUnitAttr());
  if (StringRef name = getName(definition); !name.empty())
    attributes.emplace_back(nameName, getStringAttr(name));
  // `spirv.Variable` demands to be told, and this answer is always safe.
  if (op == spv::Op::OpVariable && holdsPhysicalPointers(type))
    attributes.emplace_back("aliased_pointer", builder.getUnitAttr());
  if (!attributes.empty())
    created->setDiscardableAttrs(internDictionary(context, attributes));
  return success();
}
