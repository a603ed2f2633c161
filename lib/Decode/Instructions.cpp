//===- Instructions.cpp - Decodes the instructions of a block -------------===//
//
// The grammar sorts an instruction's words into values and literals.
//
//===----------------------------------------------------------------------===//

#include "Decoder.h"

using namespace mlir;
using namespace mlir::shader;
using namespace mlir::shader::decoding;
using grammar::InstructionSet;
using grammar::Kind;

//===----------------------------------------------------------------------===//
// Values
//===----------------------------------------------------------------------===//

void Decoder::define(uint32_t id, Value value, const DataType *type) {
  Definition &definition = *find(id);
  definition.kind = Definition::Local;
  definition.scope = scope.number;
  definition.block = scope.block;
  definition.value = value;
  definition.type = type;
}

Value Decoder::materialize(Definition &definition) {
  if (failed(grow(definition.weight - 1)))
    return nullptr;
  auto kind = decoded::Leaf::Kind(definition.kind - Definition::Constant);
  definition.value =
      consumer.addLeaf({kind, locations.get(definition.instruction + 1),
                        *definition.type, definition.attribute});
  definition.scope = scope.number;
  return definition.value;
}

Value Decoder::getValue(uint32_t id) {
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
      definition->kind <= Definition::Variable) {
    Value value = definition->scope == scope.number ? definition->value
                                                    : materialize(*definition);
    const Instruction &source = getInstruction(*definition);
    if (!value || source.getOp() != spv::Op::OpUntypedVariableKHR)
      return value;
    return add(spv::Op::OpBitcast, find(source.type)->type, {{value}, {}})
        .value_or(Value());
  }
  if (definition->kind == Definition::Heap ||
      leadsIntoHeap(getInstruction(*definition)))
    return null(error() << "%" << id
                        << " points into a descriptor heap, so it can only be "
                           "loaded, or made a pointer to a buffer or a texel");
  return null(error() << "%" << id << " is not a value at this point");
}

LogicalResult Decoder::addValue(uint32_t id, Operands &operands) {
  Value value = getValue(id);
  if (!value)
    return failure();
  if (hasUntypedTypes && operands.values.size() < 32 &&
      getTypeOf(id).type->isUntypedPointer())
    operands.untyped |= 1u << operands.values.size();
  operands.values.push_back(value);
  return success();
}

const Definition &Decoder::getTypeOf(uint32_t id) {
  return *find(getInstruction(*find(id)).type);
}

//===----------------------------------------------------------------------===//
// Operands
//===----------------------------------------------------------------------===//

LogicalResult Decoder::decodeOne(Kind kind, Words &words, Operands &operands) {
  uint32_t word = words.consume_front();
  if (kind == Kind::IdRef)
    return addValue(word, operands);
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

LogicalResult Decoder::decode(ArrayRef<grammar::Operand> shape, Words &words,
                              Operands &operands) {
  for (auto [kind, quantifier] : shape) {
    // Nearly all operands are of this kind.
    if (kind == Kind::IdRef && quantifier == grammar::Quantifier::One &&
        !words.empty()) {
      if (failed(addValue(words.consume_front(), operands)))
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

LogicalResult Decoder::decodeAll(const grammar::Instruction &info, Words words,
                                 Operands &operands) {
  ArrayRef<grammar::Operand> shape = info.operands;
  if (startsWithType(spv::Op(info.opcode)) && !words.empty()) {
    const DataType *type = getDataType(words.consume_front());
    if (!type || !operands.values.emplace_back(consumer.addLeaf(
                     {decoded::Leaf::Undefined, getLoc(), *type, nullptr})))
      return failure();
    shape = shape.drop_front();
  }
  if (failed(decode(shape, words, operands)))
    return failure();
  if (!words.empty())
    return error() << "has " << words.size() << " words too many";
  return success();
}

//===----------------------------------------------------------------------===//
// Instructions
//===----------------------------------------------------------------------===//

FailureOr<Value> Decoder::add(spv::Op op, const DataType *type,
                              const Operands &operands) {
  return consumer.addInstruction(
      {getLoc(), *grammar::findInstruction(uint32_t(op)), type, operands.values,
       operands.literals, nullptr, operands.untyped});
}

/// Takes the set and the number off the words of an `OpExtInst`.
const grammar::Instruction *Decoder::findExtended(Words &words) {
  StringRef name = getSetName(words.consume_front());
  uint32_t number = words.consume_front();
  if (std::optional<InstructionSet> set = grammar::findSet(name);
      set && number <= UINT16_MAX)
    if (const auto *info = grammar::findInstruction(getOpcode(*set, number)))
      return info;
  return null(error() << "instruction " << number << " of "
                      << getStringAttr(name) << " is not supported");
}

/// Gives the instruction that it is, after any `OpExtInst`.
const grammar::Instruction *
Decoder::readOperation(const Instruction &instruction, const DataType *&type,
                       Operands &operands, Attribute &text) {
  Words words = instruction.operands;
  spv::Op op = instruction.getOp();
  const grammar::Instruction *info =
      op == spv::Op::OpExtInst ? findExtended(words) : instruction.info;
  if (!info)
    return nullptr;
  if (grammar::getSet(info->opcode) == InstructionSet::DebugPrintf) {
    FailureOr<StringRef> format =
        getString(words.empty() ? 0 : words.consume_front());
    // Every target writes the format out at each call.
    if (failed(format) || failed(grow(format->size() / 16)) ||
        failed(decode(info->operands.drop_front(), words, operands)))
      return nullptr;
    type = nullptr;
    text = getStringAttr(*format);
    return info;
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
  return info;
}

LogicalResult Decoder::readCall(const Instruction &instruction,
                                Operands &operands, Attribute &callee) {
  Definition *function = declareFunction(instruction.operands[0]);
  if (!function)
    return failure();
  callee = function->attribute;
  for (uint32_t id : instruction.operands.drop_front())
    if (failed(addValue(id, operands)))
      return failure();
  if (!hasCoherentParameters)
    return success();
  int32_t index = 0;
  for (const Instruction &parameter :
       ArrayRef(instructions).drop_front(function->instruction + 1)) {
    if (failed(grow(1)))
      return failure();
    if (isIgnored(parameter))
      continue;
    if (parameter.getOp() != spv::Op::OpFunctionParameter)
      break;
    if (isCoherent(*find(parameter.result)))
      operands.literals.push_back(index);
    ++index;
  }
  return success();
}

/// `stored` is a first value that must follow in a store.
LogicalResult Decoder::readLocalVariable(const Instruction &instruction,
                                         const DataType *type,
                                         Operands &operands, Value &stored) {
  if (!type || !type->is(spv::Op::OpTypePointer) ||
      spv::StorageClass(type->number) != spv::StorageClass::Function)
    return error() << "expected a pointer to the Function storage class";
  operands.literals.push_back(type->number);
  if (instruction.operands.size() < 2)
    return success();
  if (!(stored = getValue(instruction.operands[1])))
    return failure();
  // `spirv.Variable` takes only upstream's own constants.
  const Definition &first = *find(instruction.operands[1]);
  if (first.kind == Definition::Constant && first.type->builtin)
    operands.values.push_back(std::exchange(stored, {}));
  return success();
}

LogicalResult Decoder::readInstruction(const Instruction &instruction) {
  using enum spv::Op;
  spv::Op op = instruction.getOp();
  // A variable of type void is valid, as long as nothing uses it.
  if (const Definition *pointer =
          op == OpVariable ? find(instruction.type) : nullptr;
      pointer && pointer->type && pointer->type->is(OpTypeVoid))
    return success();
  const DataType *type = nullptr;
  if (instruction.info->hasType && !isVoid(instruction.type) &&
      !(type = getDataType(instruction.type)))
    return failure();
  if (op == OpPhi)
    return error() << "must stand at the start of a block with predecessors";
  if (hasHeaps && leadsIntoHeap(instruction))
    return success();

  if (op == OpUndef && type) {
    Value value =
        consumer.addLeaf({decoded::Leaf::Undefined, getLoc(), *type, nullptr});
    if (value)
      define(instruction.result, value, type);
    return success(value != nullptr);
  }

  const grammar::Instruction *info = instruction.info;
  Operands operands;
  Attribute text;
  Value stored;
  if (op == OpBufferPointerEXT || op == OpUntypedImageTexelPointerEXT ||
      (hasHeaps && op == OpLoad && find(instruction.operands[0]) &&
       leadsIntoHeap(getInstruction(*find(instruction.operands[0]))))) {
    FailureOr<spv::Op> last = readHeapAccess(instruction, type, operands);
    if (failed(last))
      return failure();
    info = grammar::findInstruction(uint32_t(*last));
  } else if (op == OpFunctionCall
                 ? failed(readCall(instruction, operands, text))
             : op == OpVariable
                 ? failed(
                       readLocalVariable(instruction, type, operands, stored))
                 : !(info = readOperation(instruction, type, operands, text))) {
    return failure();
  }

  decoded::Instruction record{
      getLoc(), *info,           type, operands.values, operands.literals,
      text,     operands.untyped};
  if (type) {
    const Definition &definition = *find(instruction.result);
    bool isPrecise = isPreciseByDefault &&
                     ((op >= OpFNegate && op <= OpDot) || op == OpExtInst);
    if (definition.annotations || isPrecise) {
      if (failed(checkDecorated(instruction, definition)))
        return failure();
      static constexpr spv::Decoration kPrecise =
          spv::Decoration::NoContraction;
      record.decorations =
          getDecorations(definition, ArrayRef(&kPrecise, isPrecise));
      record.name = getName(definition);
    }
  }
  FailureOr<Value> result = consumer.addInstruction(record);
  if (failed(result) || !type)
    return result;
  define(instruction.result, *result, type);
  return stored ? LogicalResult(add(OpStore, nullptr, {{*result, stored}, {}}))
                : success();
}
