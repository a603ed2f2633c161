//===- Heaps.cpp - Descriptor heaps ---------------------------------------===//
//
// A heap has no type, so it becomes an unsized array for each type of
// descriptor that is read from it.
//
//===----------------------------------------------------------------------===//

#include "Importer.h"

using namespace mlir;
using namespace mlir::shader;
using namespace mlir::shader::import;

using spirv_ext::SPIRVExtDialect;
using spv::Decoration;

LogicalResult Importer::importHeap(Definition &heap) {
  auto builtin = spv::BuiltIn(getArgument(heap, Decoration::BuiltIn));
  if (builtin != spv::BuiltIn::ResourceHeapEXT &&
      builtin != spv::BuiltIn::SamplerHeapEXT)
    return error() << "only a descriptor heap can be without a data type";
  heap.kind = Definition::Heap;
  hasHeaps = true;
  return success();
}

bool Importer::leadsIntoHeap(const Instruction &instruction) {
  if (instruction.getOp() != spv::Op::OpUntypedAccessChainKHR &&
      instruction.getOp() != spv::Op::OpUntypedInBoundsAccessChainKHR)
    return false;
  const Definition *base = find(instruction.operands[1]);
  return base && base->kind == Definition::Heap;
}

Attribute Importer::getHeapStride(uint32_t arrayId) {
  const Definition *array = find(arrayId);
  if (!array ||
      (getInstruction(*array).getOp() != spv::Op::OpTypeRuntimeArray &&
       getInstruction(*array).getOp() != spv::Op::OpTypeArray))
    return null(error() << "a descriptor heap is supported only as an array");
  if (uint32_t bytes = getArgument(*array, Decoration::ArrayStride))
    return dialect->getNumberAttr(bytes);
  const Definition *stride =
      find(getArgument(*array, Decoration::ArrayStrideIdEXT));
  if (!stride || (stride->kind != Definition::SpecConstant &&
                  stride->kind != Definition::Constant))
    return null(error() << "%" << arrayId << " has no stride");
  return stride->attribute;
}

Value Importer::getHeapElement(uint32_t id, Type element,
                               spirv::StorageClass storage) {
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

  SmallVector<NamedAttribute, 4> attributes;
  for (Decoration access :
       {Decoration::NonWritable, Decoration::NonReadable, Decoration::Coherent,
        Decoration::Volatile, Decoration::Aliased})
    if (findAnnotation(*find(instructions[current].result), access) ||
        findAnnotation(*heap, access))
      attributes.emplace_back(spirv_ext::getDecorationName(access),
                              builder.getUnitAttr());
  attributes.emplace_back(
      SPIRVExtDialect::kHeap,
      dialect->getNumberAttr(getArgument(*heap, Decoration::BuiltIn)));
  attributes.emplace_back(SPIRVExtDialect::kStride, stride);
  Type array =
      spirv::PointerType::get(spirv::RuntimeArrayType::get(element), storage);
  auto [entry, isNew] = heapViews.try_emplace(
      {heap, array, builder.getDictionaryAttr(attributes)},
      Definition{current});
  Definition &view = entry->second;
  if (isNew) {
    view.kind = Definition::Variable;
    view.type = array;
    view.annotations = heap->annotations;
    spirv::GlobalVariableOp::Properties properties;
    properties.type = internTypeAttr(array);
    properties.sym_name = createSymbol(view);
    OpBuilder top(scope.entry->getParentOp());
    auto variable = spirv::GlobalVariableOp::create(
        top, getExactLoc(), TypeRange(), ValueRange(), properties);
    attributes.emplace_back(nameName, getStringAttr(getName(*heap)));
    variable->setDiscardableAttrs(attributes);
  }
  Value base = view.scope == scope.number ? view.value : materialize(view);
  return createExt(*grammar::findInstruction(uint32_t(spv::Op::OpAccessChain)),
                   {{base, index}, {}},
                   spirv::PointerType::get(element, storage))
      ->getResult(0);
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

Operation *Importer::importHeapAccess(const Instruction &instruction,
                                      Type type) {
  using enum spv::Op;
  constexpr auto kHandles = spirv::StorageClass::UniformConstant;
  auto create = [&](spv::Op op, const Operands &operands, Type result) {
    return createExt(*grammar::findInstruction(uint32_t(op)), operands, result);
  };
  Words words = instruction.operands;
  auto pointer = dyn_cast_or_null<spirv::PointerType>(type);
  if (!type || bool(pointer) == (instruction.getOp() == OpLoad))
    return null(error() << "cannot give this from a descriptor heap");
  if (instruction.getOp() == OpLoad) {
    Value place = getHeapElement(words[0], type, kHandles);
    return place ? create(OpLoad, {{place}, {}}, type) : nullptr;
  }

  if (instruction.getOp() == OpBufferPointerEXT) {
    Type block = pointer.getPointeeType();
    // Each use casts it, so any block serves. That of a use needs no cast.
    if (spirv_ext::isUntypedPointer(pointer)) {
      const Definition *used =
          find(findBaseType(ArrayRef(instructions).drop_front(current)));
      block = used && used->kind == Definition::DataType &&
                      isa<spirv::StructType>(used->type) &&
                      findAnnotation(*used, Decoration::Block)
                  ? used->type
                  : spirv::StructType::get(
                        Type(builder.getIntegerType(32, false)), 0u, {},
                        {{spirv::Decoration::Block, builder.getUnitAttr()}});
    }
    Value place = getHeapElement(words[0], block, pointer.getStorageClass());
    return place ? create(OpBitcast, {{place}, {}}, type) : nullptr;
  }

  auto image = dyn_cast_or_null<spirv::ImageType>(getDataType(words[0]));
  if (!image)
    return null(error() << "%" << words[0] << " is not the type of an image");
  Operands operands{{getHeapElement(words[1], image, kHandles)}, {}};
  for (uint32_t id : words.slice(2, 2))
    operands.values.push_back(operands.values.back() ? getValue(id) : nullptr);
  if (!operands.values.back())
    return nullptr;
  Operation *texel = create(OpImageTexelPointer, operands,
                            spirv::PointerType::get(image.getElementType(),
                                                    pointer.getStorageClass()));
  return create(OpBitcast, {{texel->getResult(0)}, {}}, type);
}
