//===- Heaps.cpp - Heaps of descriptors -----------------------------------===//
//
// A heap is one buffer of Metal's descriptors, and each view of it an unsized
// array over that buffer.
//
//===----------------------------------------------------------------------===//

#include "Lowering.h"

using namespace mlir;
using namespace mlir::shader;
using namespace mlir::shader::msl;

static uint32_t getHeapStride(Lowering &lowering, bool isSampler) {
  return getDescriptorBytes(!isSampler &&
                            lowering.options.hasRichDescriptors());
}

/// Makes the indices into `view` count descriptors.
static void scaleIndices(Lowering &lowering, ResourceOp view,
                         ArrayRef<AddressOfOp> addresses) {
  HeapViewAttr heap = view.getHeapAttr();
  uint32_t bytes = getHeapStride(lowering, heap.getHeap() == Heap::Samplers);
  auto symbol = dyn_cast<FlatSymbolRefAttr>(heap.getStride());
  uint64_t stride =
      symbol ? lowering.getDefault(symbol)
             : cast<IntegerAttr>(heap.getStride()).getValue().getZExtValue();
  if (!stride || stride % bytes ||
      isa<SampledImageType>(stripArrays(view.getType()))) {
    lowering.refuse(view.getLoc())
        << "in Metal a descriptor of this heap is one resource in " << bytes
        << " bytes, which does not suit " << stripArrays(view.getType())
        << " with a stride of " << stride;
    return;
  }
  for (AddressOfOp address : addresses) {
    for (Operation *user : address->getUsers()) {
      auto element = dyn_cast<ElementOp>(user);
      if (!element) {
        lowering.refuse(user->getLoc()) << "a heap can only be indexed";
        continue;
      }
      ShaderBuilder b(element);
      Value step = b.u32(stride / bytes);
      if (symbol) {
        Value given = SpecValueOp::create(
            b, lowering.lookup<SpecConstantOp>(symbol).getType(), symbol);
        step = b.div(b.toUInt(given), b.u32(bytes));
      }
      element.getIndexMutable().set(b.mul(b.toUInt(element.getIndex()), step));
    }
  }
  // The stride's constant is now needed only if an index uses it.
  view.setHeapAttr(HeapViewAttr::get(view.getContext(), heap.getHeap(),
                                     Builder(view).getI32IntegerAttr(bytes)));
}

void msl::layOutHeaps(Lowering &lowering, const AddressMap &addresses) {
  ModuleOp module = lowering.getModule();
  for (SpecConstantOp constant : module.getOps<SpecConstantOp>())
    for (SizeOfOp size : collectOps<SizeOfOp>(constant))
      replaceOp(
          size,
          ShaderBuilder(size).integer(
              size.getType(),
              getHeapStride(lowering, isa<SamplerType>(size.getDescriptor()))));
  for (ResourceOp view : module.getOps<ResourceOp>())
    if (view.getHeap())
      scaleIndices(lowering, view, addresses.lookup(view.getSymNameAttr()));
}
