//===- LowerArrayLength.cpp - Lengths from the table of sizes -------------===//

#include "Interface.h"
#include "ShaderDialect/Dialect/Shader/Layout.h"

namespace mlir::shader::msl {
#define GEN_PASS_DEF_LOWERARRAYLENGTHPASS
#include "ShaderDialect/Conversion/ShaderToMSL/Passes.h.inc"
} // namespace mlir::shader::msl

using namespace mlir;
using namespace mlir::shader;
using namespace mlir::shader::msl;

constexpr StringLiteral kTableName = "spvBufferSizeConstants";

namespace {
class SizeFinder {
public:
  explicit SizeFinder(Lowering &lowering) : lowering(lowering) {}

  /// The size in bytes of what `buffer` points to; null after an error.
  Value getSize(ShaderBuilder &b, Value buffer);
  Value getTable(ShaderBuilder &b, std::optional<uint32_t> argumentBuffer);

private:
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
    return lowering.getAuxiliaryBuffer(b, kTableName,
                                       lowering.options.bufferSizeBuffer);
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
        lowering.getEntryPoint(), Space::Uniform, kTableName,
        StructType::get(b.getContext(), "BufferSizes", sizes));
    table->setAttr(MSLDialect::kSlots, SlotsAttr::get(b.getContext(), id, {},
                                                      {}, {}, argumentBuffer));
  }
  return b.part(AddressOfOp::create(b, table), 0);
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

Value msl::getBufferSize(Lowering &lowering, ShaderBuilder &b, uint32_t index) {
  return b.load(b.part(lowering.getAuxiliaryBuffer(
                           b, kTableName, lowering.options.bufferSizeBuffer),
                       index));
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
  Value descriptors = b.part(AddressOfOp::create(b, view), 0);
  return b.load(b.part(b.element(descriptors, element.getIndex()), 2));
}

Value SizeFinder::getSize(ShaderBuilder &b, Value buffer) {
  if (Value size = getSizeInDescriptor(b, buffer))
    return size;
  Value entry = getEntry(b, buffer);
  return entry ? b.load(entry) : Value();
}

namespace {
struct LowerArrayLength
    : LoweringPass<msl::impl::LowerArrayLengthPassBase<LowerArrayLength>> {
  void runOn(Lowering &lowering) override {
    SizeFinder sizes(lowering);
    for (ResourceOp buffer : lowering.getModule().getOps<ResourceOp>()) {
      if (!buffer->removeDiscardableAttr(kMentioned) || !getSlots(buffer))
        continue;
      ShaderBuilder b = lowering.getPrologue();
      sizes.getTable(b, getSlots(buffer).getArgumentBuffer());
    }
    lowering.rewrite<ArrayLengthOp>([&](ShaderBuilder &b, ArrayLengthOp op) {
      Value size = sizes.getSize(b, op.getBuffer());
      if (!size)
        return Value();
      Type buffer =
          declareLayout(getPointee(op.getBuffer()), LayoutRule::Std430);
      const StructMember &last = cast<StructType>(buffer).getMembers().back();
      if (*last.offset && lowering.options.guardsIndices())
        size = b.intrinsic(Intrinsic::Max, {size, b.u32(*last.offset)});
      if (*last.offset)
        size = b.sub(size, b.u32(*last.offset));
      return b.div(size, b.u32(cast<ArrayType>(last.type).getStride()));
    });
  }
};
} // namespace
