//===- LowerArrayLength.cpp - Lengths from the table of sizes -------------===//

#include "Lowering.h"
#include "ShaderDialect/Dialect/Shader/Layout.h"

namespace mlir::shader::msl {
#define GEN_PASS_DEF_LOWERARRAYLENGTHPASS
#include "ShaderDialect/Conversion/ShaderToMSL/Passes.h.inc"
} // namespace mlir::shader::msl

using namespace mlir;
using namespace mlir::shader;
using namespace mlir::shader::msl;

namespace {
class SizeFinder {
public:
  explicit SizeFinder(Lowering &lowering) : lowering(lowering) {}

  /// Null after an error.
  Value getLength(ShaderBuilder &b, Value buffer);
  Value getTable(ShaderBuilder &b, std::optional<uint32_t> argumentBuffer);

private:
  /// In bytes.
  Value getSize(ShaderBuilder &b, Value buffer);
  Value getSizeInDescriptor(ShaderBuilder &b, Value buffer);
  /// Where the table holds the size of the buffer, or the first of the buffers,
  /// that `pointer` points to.
  Value getEntry(ShaderBuilder &b, Value pointer);
  Value addParameter(BlockArgument buffer);

  Lowering &lowering;
  DenseMap<Value, Value> parameters;
  DenseMap<uint32_t, ResourceOp> tablesInSets;
  DenseMap<Operation *, ResourceOp> descriptorViews;
  CallMap calls;
};
} // namespace

Value SizeFinder::getTable(ShaderBuilder &b,
                           std::optional<uint32_t> argumentBuffer) {
  if (!argumentBuffer)
    return lowering.getTable(b, Role::BufferSizes);
  ResourceOp &table = tablesInSets[*argumentBuffer];
  if (!table) {
    // SPIRV-Cross declares the table of the other buffers too.
    getTable(b, std::nullopt);
    // It follows the set's own resources.
    uint32_t id = 0;
    for (ResourceOp resource : lowering.getModule().getOps<ResourceOp>()) {
      SlotsAttr slots = getSlots(resource);
      if (slots && slots.getArgumentBuffer() == argumentBuffer)
        id = std::max(id, std::max({slots.getBuffer(), slots.getTexture(),
                                    slots.getSampler()})
                                  .value_or(0) +
                              getDescriptorCount(lowering, resource.getType(),
                                                 resource.getLoc()));
    }
    StructMember sizes{b.getStringAttr("sizes"),
                       ArrayType::get(b.getUIntType(), 0, 4), 0};
    table = lowering.createVariable<ResourceOp>(
        lowering.getEntryPoint(), Space::Uniform,
        getBufferName(Role::BufferSizes),
        StructType::get(b.getContext(), "BufferSizes", sizes));
    table->setAttr(
        MSLDialect::kSlots,
        SlotsAttr::get(b.getContext(), id, argumentBuffer, Role::BufferSizes));
  }
  return b.part(b.address(table), 0);
}

Value SizeFinder::addParameter(BlockArgument buffer) {
  if (Value known = parameters.lookup(buffer))
    return known;
  auto function = cast<FuncOp>(buffer.getOwner()->getParentOp());
  ShaderBuilder b(function);
  Value entry = parameters[buffer] = appendParameter(
      function, PointerType::get(b.getUIntType(), Space::Uniform),
      b.getNamedAttr(ShaderDialect::kName, b.getStringAttr("bufferSize")));
  if (calls.empty())
    calls = collectCalls(lowering.getModule());
  for (CallOp call : calls.lookup(function.getSymNameAttr())) {
    b.setInsertionPoint(call);
    if (Value argument = getEntry(b, call.getOperand(buffer.getArgNumber())))
      call.getArgumentsMutable().append(argument);
  }
  return entry;
}

Value SizeFinder::getEntry(ShaderBuilder &b, Value pointer) {
  if (auto parameter = dyn_cast<BlockArgument>(pointer))
    return addParameter(parameter);
  if (auto element = pointer.getDefiningOp<ElementOp>()) {
    Value first = getEntry(b, element.getBase());
    return first ? OffsetOp::create(b, first.getType(), first,
                                    element.getIndex(), 4)
                 : Value();
  }
  if (auto select = pointer.getDefiningOp<SelectOp>()) {
    Value ifTrue = getEntry(b, select.getTrueValue());
    Value ifFalse = getEntry(b, select.getFalseValue());
    return ifTrue && ifFalse ? b.select(select.getCondition(), ifTrue, ifFalse)
                             : Value();
  }
  auto address = pointer.getDefiningOp<AddressOfOp>();
  SlotsAttr slots = address ? getSlots(lowering.getVariable(address)) : nullptr;
  auto array = dyn_cast<ArrayType>(getPointee(pointer));
  if (slots && slots.getBuffer() && !(array && array.isRuntime()))
    return b.part(getTable(b, slots.getArgumentBuffer()), *slots.getBuffer());
  lowering.refuse(b.getLoc())
      << "the length of a runtime array is known only for a buffer with an "
         "index of its own, or named in an unsized array under "
         "--msl-runtime-array-rich-descriptor";
  return {};
}

StructType msl::getDescriptorSlot(const Options &options, Type descriptor,
                                  Space space) {
  ShaderBuilder b(UnknownLoc::get(descriptor.getContext()),
                  descriptor.getContext());
  StructMember value{b.getStringAttr("value"), descriptor};
  if (space != Space::Storage || !options.hasRichDescriptors())
    return StructType::get(b.getContext(), "Descriptor", value);
  return StructType::get(b.getContext(), "spvBufferDescriptor",
                         {value, {b.getStringAttr("size"), b.getUIntType()}});
}

/// The size that follows the address of `buffer` in an unsized array, read
/// through a second view of that array; null if `buffer` is in none.
Value SizeFinder::getSizeInDescriptor(ShaderBuilder &b, Value buffer) {
  auto element = buffer.getDefiningOp<ElementOp>();
  auto address =
      element ? element.getBase().getDefiningOp<AddressOfOp>() : nullptr;
  if (!address || !lowering.options.hasRichDescriptors() ||
      getSpace(buffer) != Space::Storage ||
      !cast<ArrayType>(getPointee(address)).isRuntime())
    return {};
  VariableOpInterface array = lowering.getVariable(address);
  ResourceOp &view = descriptorViews[array];
  if (!view) {
    StructMember words{b.getStringAttr("descriptors"),
                       ArrayType::get(b.getUIntType(4), 0, 16), 0};
    view = lowering.createVariable<ResourceOp>(
        array, Space::Storage, array.getSourceName() + "Sizes",
        StructType::get(b.getContext(), "DescriptorWords", words));
    view->moveAfter(array);
    view->setAttr(MSLDialect::kSlots, getSlots(array));
  }
  Value descriptors = b.part(b.address(view), 0);
  return b.load(b.part(b.element(descriptors, element.getIndex()), 2));
}

Value SizeFinder::getSize(ShaderBuilder &b, Value buffer) {
  if (Value size = getSizeInDescriptor(b, buffer))
    return size;
  Value entry = getEntry(b, buffer);
  return entry ? b.load(entry) : Value();
}

/// An unsized array is a buffer of descriptors, and one of samplers beside it.
static Value countDescriptors(Lowering &lowering, ShaderBuilder &b,
                              Value array) {
  auto address = array.getDefiningOp<AddressOfOp>();
  SlotsAttr slots = address ? getSlots(lowering.getVariable(address)) : nullptr;
  if (!slots || !slots.getBuffer()) {
    lowering.refuse(b.getLoc()) << "cannot guard an unsized array of resources "
                                   "whose length is not known";
    return {};
  }
  Value size = lowering.readTable(b, Role::BufferSizes, *slots.getBuffer());
  if (std::optional<uint32_t> samplers = slots.getSamplerBuffer())
    size = b.intrinsic(
        Intrinsic::Min,
        {size, lowering.readTable(b, Role::BufferSizes, *samplers)});
  bool isRich = getSpace(array) == Space::Storage &&
                lowering.options.hasRichDescriptors();
  Value count = b.div(size, b.u32(isRich ? 16 : 8));
  return b.intrinsic(Intrinsic::Max, {count, b.u32(1)});
}

Value SizeFinder::getLength(ShaderBuilder &b, Value buffer) {
  if (isa<ArrayType>(getPointee(buffer)))
    return countDescriptors(lowering, b, buffer);
  Value size = getSize(b, buffer);
  if (!size)
    return {};
  Type type = declareLayout(getPointee(buffer), LayoutRule::Std430);
  const StructMember &last = cast<StructType>(type).getMembers().back();
  if (*last.offset && lowering.options.guardsIndices)
    size = b.intrinsic(Intrinsic::Max, {size, b.u32(*last.offset)});
  if (*last.offset)
    size = b.sub(size, b.u32(*last.offset));
  return b.div(size, b.u32(cast<ArrayType>(last.type).getStride()));
}

namespace {
struct LowerArrayLength
    : LoweringPass<msl::impl::LowerArrayLengthPassBase<LowerArrayLength>> {
  void runOn(Lowering &lowering) override {
    SizeFinder sizes(lowering);
    for (ResourceOp buffer : lowering.getModule().getOps<ResourceOp>()) {
      if (!buffer->removeDiscardableAttr(MSLDialect::kMentioned) ||
          !getSlots(buffer))
        continue;
      ShaderBuilder b = lowering.getPrologue();
      sizes.getTable(b, getSlots(buffer).getArgumentBuffer());
    }
    for (ArrayLengthOp op : collectOps<ArrayLengthOp>(lowering.getModule())) {
      ShaderBuilder b(op);
      if (Value length = sizes.getLength(b, op.getBuffer()))
        replaceOp(op, length);
    }
  }
};
} // namespace
