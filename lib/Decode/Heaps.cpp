//===- Heaps.cpp - Descriptor heaps ---------------------------------------===//
//
// A heap has no type, so it becomes an unsized array for each type of
// descriptor that is read from it.
//
//===----------------------------------------------------------------------===//

#include "Decoder.h"

using namespace mlir;
using namespace mlir::shader;
using namespace mlir::shader::decoding;

using spv::Decoration;

LogicalResult Decoder::readHeap(Definition &heap) {
  auto builtin = spv::BuiltIn(getArgument(heap, Decoration::BuiltIn));
  if (builtin != spv::BuiltIn::ResourceHeapEXT &&
      builtin != spv::BuiltIn::SamplerHeapEXT)
    return error() << "only a descriptor heap can be without a data type";
  heap.kind = Definition::Heap;
  hasHeaps = true;
  return success();
}

bool Decoder::leadsIntoHeap(const Instruction &instruction) {
  if (instruction.getOp() != spv::Op::OpUntypedAccessChainKHR &&
      instruction.getOp() != spv::Op::OpUntypedInBoundsAccessChainKHR)
    return false;
  const Definition *base = find(instruction.operands[1]);
  return base && base->kind == Definition::Heap;
}

Attribute Decoder::getHeapStride(uint32_t arrayId) {
  const Definition *array = find(arrayId);
  if (!array ||
      (getInstruction(*array).getOp() != spv::Op::OpTypeRuntimeArray &&
       getInstruction(*array).getOp() != spv::Op::OpTypeArray))
    return null(error() << "a descriptor heap is supported only as an array");
  if (uint32_t bytes = getArgument(*array, Decoration::ArrayStride))
    return builder.getI32IntegerAttr(bytes);
  const Definition *stride =
      find(getArgument(*array, Decoration::ArrayStrideIdEXT));
  if (!stride || (stride->kind != Definition::SpecConstant &&
                  stride->kind != Definition::Constant))
    return null(error() << "%" << arrayId << " has no stride");
  return stride->attribute;
}

Value Decoder::getHeapElement(uint32_t id, const DataType *element,
                              uint32_t storage) {
  const Definition *place = find(id);
  if (!place || !leadsIntoHeap(getInstruction(*place)) ||
      getInstruction(*place).operands.size() != 3)
    return null(error() << "%" << id
                        << " must be an element of an array that is a whole "
                           "descriptor heap");
  Words words = getInstruction(*place).operands;
  Definition *heap = find(words[1]);
  Attribute stride = getHeapStride(words[0]);
  Value index = stride ? getValue(words[2]) : nullptr;
  if (!index)
    return nullptr;

  SmallVector<decoded::Decoration, 5> decorations;
  unsigned mask = 0;
  for (Decoration access :
       {Decoration::NonWritable, Decoration::NonReadable, Decoration::Coherent,
        Decoration::Volatile, Decoration::Aliased}) {
    bool isGiven =
        findAnnotation(*find(instructions[current].result), access) ||
        findAnnotation(*heap, access);
    mask = 2 * mask + isGiven;
    if (isGiven)
      decorations.push_back({access});
  }
  auto [entry, isNew] = heapViews.try_emplace(
      {heap, element, storage, stride, mask}, Definition{current});
  Definition &view = entry->second;
  if (isNew) {
    view.kind = Definition::Variable;
    view.type = getPointer(
        keep({.kind = spv::Op::OpTypeRuntimeArray, .element = element}),
        storage);
    view.annotations = heap->annotations;
    createSymbol(view);
    decoded::Variable record{identify(view), view.type, nullptr,
                             getArgument(*heap, Decoration::BuiltIn), stride};
    record.id = 0;
    record.decorations = ArrayRef(decorations);
    if (failed(consumer.addVariable(record)))
      return nullptr;
  }
  Value base = view.scope == scope.number ? view.value : materialize(view);
  if (!base)
    return nullptr;
  return add(spv::Op::OpAccessChain, getPointer(element, storage),
             {{base, index}, {}})
      .value_or(Value());
}

/// The type that the pointer which `code` starts with is soon used as, or 0.
static uint32_t findBaseType(ArrayRef<Instruction> code) {
  using enum spv::Op;
  constexpr size_t kMaxDistance = 256;
  for (const Instruction &use : code.take_front(kMaxDistance))
    if (llvm::is_contained({OpUntypedAccessChainKHR,
                            OpUntypedInBoundsAccessChainKHR,
                            OpUntypedArrayLengthKHR},
                           use.getOp()) &&
        use.operands[1] == code.front().result)
      return use.operands[0];
  return 0;
}

FailureOr<spv::Op> Decoder::readHeapAccess(const Instruction &instruction,
                                           const DataType *type,
                                           Operands &operands) {
  using enum spv::Op;
  constexpr auto kHandles = uint32_t(spv::StorageClass::UniformConstant);
  auto finish = [&](spv::Op op, Value operand) -> FailureOr<spv::Op> {
    if (!operand)
      return failure();
    operands = {{operand}, {}};
    return op;
  };
  Words words = instruction.operands;
  if (!type || type->is(OpTypePointer) == (instruction.getOp() == OpLoad))
    return error() << "cannot give this from a descriptor heap";
  if (instruction.getOp() == OpLoad)
    return finish(OpLoad, getHeapElement(words[0], type, kHandles));

  if (instruction.getOp() == OpBufferPointerEXT) {
    const DataType *block = type->element;
    // Each use casts it, so any block serves. That of a use needs no cast.
    const Definition *used =
        block ? nullptr
              : find(findBaseType(ArrayRef(instructions).drop_front(current)));
    if (used && used->kind == Definition::ValueType &&
        used->type->block == Decoration::Block)
      block = used->type;
    if (!block && !anyBlock) {
      static constexpr decoded::Decoration kFirst{Decoration::Offset, 0};
      auto *word =
          new (allocator) decoded::Member{getWordType(), {}, ArrayRef(kFirst)};
      anyBlock = keep(
          {.kind = OpTypeStruct, .members = *word, .block = Decoration::Block});
    }
    return finish(OpBitcast, getHeapElement(words[0], block ? block : anyBlock,
                                            type->number));
  }

  const DataType *image = getDataType(words[0]);
  if (!image || !image->is(OpTypeImage))
    return error() << "%" << words[0] << " is not the type of an image";
  if (!operands.values.emplace_back(
          getHeapElement(words[1], image, kHandles)) ||
      failed(addValue(words[2], operands)) ||
      failed(addValue(words[3], operands)))
    return failure();
  return finish(OpBitcast,
                add(OpImageTexelPointer,
                    getPointer(image->element, type->number), operands)
                    .value_or(Value()));
}
