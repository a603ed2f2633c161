//===- LowerResources.cpp - Resources as entry arguments ------------------===//

#include "Lowering.h"
#include "ShaderDialect/Dialect/Shader/Describe.h"
#include <map>

namespace mlir::shader::msl {
#define GEN_PASS_DEF_LOWERRESOURCESPASS
#include "ShaderDialect/Conversion/ShaderToMSL/Passes.h.inc"
} // namespace mlir::shader::msl

using namespace mlir;
using namespace mlir::shader;
using namespace mlir::shader::msl;

namespace {
using Rewrite = function_ref<Value(ShaderBuilder &, Value)>;

class ResourceLowering {
public:
  explicit ResourceLowering(Lowering &lowering) : lowering(lowering) {}
  void run();

private:
  SmallVector<AddressOfOp, 2> getAddresses(ResourceOp resource);
  /// Lets `getPointer` stand for each address of `resource`, and erases it.
  void replace(ResourceOp resource,
               function_ref<Value(ShaderBuilder &)> getPointer);
  /// Applies `rewrite` to each pointer to an element of the array `resource`.
  void rewriteElements(ResourceOp resource, Rewrite rewrite);
  /// Puts an argument in the place of `resource`, under its symbol.
  ArgumentOp makeArgument(ResourceOp resource, Space space, Type type,
                          SlotAttr slot);
  SlotAttr getSlot(ResourceOp resource, SlotKind kind, uint32_t index);
  void lowerUnsized(ResourceOp resource, uint32_t index);
  void lowerBufferArray(ResourceOp resource, uint32_t first);
  void lowerBuffer(ResourceOp resource, uint32_t index);
  void lowerDiscrete(ResourceOp resource, SlotsAttr slots);
  /// Moves `buffer`, which is `resource` or its `element`, by its dynamic
  /// offset.
  Value addDynamicOffset(ShaderBuilder &b, ResourceOp resource, Value buffer,
                         Value element = {});
  void lowerArgumentBuffer(uint32_t set, MutableArrayRef<ResourceOp> resources);

  Lowering &lowering;
  std::optional<AddressMap> addresses;
  llvm::SmallDenseMap<uint32_t, ArgumentOp, 8> buffers;
  DenseSet<Value> rewrittenParameters;
  bool changedTypes = false;
};
} // namespace

static bool isBuffer(ResourceOp resource) {
  return !isHandle(stripArrays(resource.getType()));
}

/// OpenGL's loose uniforms are bound like small uniform buffers.
static Space getBufferSpace(ResourceOp resource) {
  return resource.getSpace() == Space::Handle ? Space::Uniform
                                              : resource.getSpace();
}

static bool isBufferArray(ResourceOp resource) {
  return resource.getSpace() != Space::Handle &&
         isa<ArrayType>(resource.getType());
}

/// What a table of descriptors holds for `resource`: pointers for buffers.
static Type getDescriptorType(ResourceOp resource) {
  Type type = resource.getType();
  if (isBufferArray(resource))
    return withInnermost(
        type, PointerType::get(stripArrays(type), resource.getSpace()));
  return isBuffer(resource) ? PointerType::get(type, getBufferSpace(resource))
                            : type;
}

static bool isWritable(ResourceOp resource) {
  auto image = dyn_cast<ImageType>(stripArrays(resource.getType()));
  return image ? image.has(ImageFlags::Storage) &&
                     !image.has(ImageFlags::ReadOnly)
               : resource.getSpace() == Space::Storage;
}

/// The two halves of a combined image and sampler each have the slots of both.
static uint32_t getFirstSlot(ResourceOp resource) {
  SlotsAttr slots = getSlots(resource);
  if (isa<SamplerType>(stripArrays(resource.getType())))
    return slots.getSampler().value_or(
        slots.getSamplerBuffer().value_or(slots.getBuffer().value_or(0)));
  return slots.getTexture().value_or(slots.getBuffer().value_or(0));
}

static Value loadDescriptor(ShaderBuilder &b, Value pointer) {
  return b.load(pointer);
}

SmallVector<AddressOfOp, 2>
ResourceLowering::getAddresses(ResourceOp resource) {
  if (!addresses)
    addresses = collectAddresses(lowering.getModule());
  return addresses->lookup(resource.getSymNameAttr());
}

void ResourceLowering::replace(
    ResourceOp resource, function_ref<Value(ShaderBuilder &)> getPointer) {
  for (AddressOfOp address : getAddresses(resource)) {
    ShaderBuilder b(address);
    replaceOp(address, getPointer(b));
  }
  lowering.erase(resource);
  changedTypes = true;
}

void ResourceLowering::rewriteElements(ResourceOp resource, Rewrite rewrite) {
  SmallVector<Value> arrays;
  for (AddressOfOp address : getAddresses(resource))
    arrays.push_back(address);
  while (!arrays.empty()) {
    for (OpOperand &use : arrays.pop_back_val().getUses()) {
      Operation *user = use.getOwner();
      if (auto call = dyn_cast<CallOp>(user)) {
        Value parameter =
            lowering.getCallee(call).getArgument(use.getOperandNumber());
        if (rewrittenParameters.insert(parameter).second)
          arrays.push_back(parameter);
      } else if (auto element = dyn_cast<ElementOp>(user)) {
        auto uses = llvm::to_vector(llvm::make_pointer_range(user->getUses()));
        ShaderBuilder b(user->getNextNode());
        Type descriptor = stripArrays(getDescriptorType(resource));
        element.getResult().setType(
            PointerType::get(descriptor, Space::Private));
        Value pointer = rewrite(b, element);
        for (OpOperand *elementUse : uses)
          elementUse->set(pointer);
      } else {
        lowering.refuse(user->getLoc())
            << describe(resource) << " can only be indexed";
      }
    }
  }
  changedTypes = true;
}

ArgumentOp ResourceLowering::makeArgument(ResourceOp resource, Space space,
                                          Type type, SlotAttr slot) {
  changedTypes |= space != resource.getSpace() || type != resource.getType();
  return lowering.replaceByArgument(resource, space, type, slot);
}

SlotAttr ResourceLowering::getSlot(ResourceOp resource, SlotKind kind,
                                   uint32_t index) {
  // One group for all that is written orders whole fragments.
  std::optional<uint32_t> group;
  if (isWritable(resource) &&
      lowering.getEntryPoint().getModel().hasInterlock()) {
    lowering.require(Feature::RasterOrderGroups, resource.getLoc());
    group = 0;
  }
  return SlotAttr::get(resource.getContext(), kind, index,
                       getSlots(resource).getRole(), {}, group, {});
}

void ResourceLowering::lowerUnsized(ResourceOp resource, uint32_t index) {
  lowering.require(Feature::UnsizedArrays, resource.getLoc());
  if (!lowering.options.argumentBufferTier)
    lowering.refuse(resource.getLoc())
        << describe(resource)
        << " is an unsized array, which needs --msl-argument-buffer-tier 1";
  Type descriptor = stripArrays(getDescriptorType(resource));
  StructType slot =
      getDescriptorSlot(lowering.options, descriptor, resource.getSpace());
  rewriteElements(resource, [&](ShaderBuilder &b, Value element) -> Value {
    Value value = MemberOp::create(b, element.getType(), element, 0);
    return isBuffer(resource) ? b.load(value) : value;
  });
  buffers[index] = makeArgument(
      resource, Space::Storage, ArrayType::get(slot, 0),
      SlotAttr::get(resource.getContext(), SlotKind::Buffer, index));
}

/// Each buffer or acceleration structure is an argument of its own, and the
/// prologue fills a table.
void ResourceLowering::lowerBufferArray(ResourceOp resource, uint32_t first) {
  auto table = lowering.createVariable<GlobalOp>(resource, Space::Private,
                                                 resource.getSourceName(),
                                                 getDescriptorType(resource));
  ShaderBuilder b = lowering.getPrologue();
  Value pointers = b.address(table);
  for (uint32_t i : llvm::seq(getDescriptorCount(lowering, resource.getType(),
                                                 resource.getLoc()))) {
    ArgumentOp buffer =
        lowering.createArgument(resource, resource.getSpace(),
                                resource.getSourceName() + "_" + Twine(i),
                                stripArrays(resource.getType()),
                                getSlot(resource, SlotKind::Buffer, first + i));
    Value address = b.address(buffer);
    Value element = b.part(pointers, i);
    b.store(element, isBuffer(resource) ? address : b.load(address));
  }
  if (isBuffer(resource))
    rewriteElements(resource, loadDescriptor);
  replace(resource,
          [&](ShaderBuilder &b) -> Value { return b.address(table); });
}

void ResourceLowering::lowerBuffer(ResourceOp resource, uint32_t index) {
  ArgumentOp &first = buffers[index];
  if (!first) {
    first = makeArgument(resource, getBufferSpace(resource), resource.getType(),
                         getSlot(resource, SlotKind::Buffer, index));
    return;
  }
  replace(resource, [&](ShaderBuilder &b) {
    Value start = b.address(first);
    // An unsized array is declared as a pointer to its first element.
    if (auto array = dyn_cast<ArrayType>(first.getType());
        array && array.isRuntime())
      start = b.part(start, 0);
    return b.bitcast(start,
                     PointerType::get(resource.getType(), first.getSpace()));
  });
}

void ResourceLowering::lowerDiscrete(ResourceOp resource, SlotsAttr slots) {
  Type type = resource.getType();
  auto array = dyn_cast<ArrayType>(type);
  uint32_t index = getFirstSlot(resource);
  if (array && array.isRuntime())
    lowerUnsized(resource, index);
  else if (slots.getTexture() || slots.getSampler())
    makeArgument(resource, Space::Handle, type,
                 getSlot(resource,
                         isa<SamplerType>(stripArrays(type))
                             ? SlotKind::Sampler
                             : SlotKind::Texture,
                         index));
  else if (!slots.getBuffer() && !array)
    makeArgument(resource, Space::Handle, type,
                 getSlot(resource, SlotKind::Color,
                         resource.getAttachment().value_or(0)));
  else if (!slots.getBuffer())
    lowering.refuse(resource.getLoc())
        << "Metal cannot bind " << describe(resource) << " as an array";
  else if (!isBuffer(resource) && !array)
    makeArgument(resource, Space::Handle, type,
                 getSlot(resource, SlotKind::Buffer, index));
  else if (!isBuffer(resource) || isBufferArray(resource))
    lowerBufferArray(resource, index);
  else
    lowerBuffer(resource, index);
}

Value ResourceLowering::addDynamicOffset(ShaderBuilder &b, ResourceOp resource,
                                         Value buffer, Value element) {
  const auto &dynamic = lowering.options.dynamicBuffers;
  auto found =
      llvm::find(dynamic, std::pair(resource.getSet().value_or(0),
                                    resource.getBinding().value_or(0)));
  if (found == dynamic.end() || !resource.getBinding())
    return buffer;
  Value index = b.u32(found - dynamic.begin());
  if (element)
    index = b.add(index, b.convert(element, b.getUIntType()));
  Value table = lowering.getTable(b, Role::DynamicOffsets);
  Value offset = b.load(b.element(table, index));
  Type bytes = PointerType::get(b.getIntegerType(8, /*isSigned=*/true),
                                getSpace(buffer));
  return b.bitcast(
      OffsetOp::create(b, bytes, b.bitcast(buffer, bytes), offset, 1),
      buffer.getType());
}

void ResourceLowering::lowerArgumentBuffer(
    uint32_t set, MutableArrayRef<ResourceOp> resources) {
  llvm::sort(resources, [](ResourceOp a, ResourceOp b) {
    uint32_t first = getFirstSlot(a), second = getFirstSlot(b);
    return first == second ? a != b && a->isBeforeInBlock(b) : first < second;
  });
  ResourceOp head = resources.front();
  lowering.require(Feature::ArgumentBuffers, head.getLoc());
  ShaderBuilder top(head);
  SmallVector<StructMember> members;
  SmallVector<Attribute> ids;
  SmallVector<unsigned> memberOf;
  for (auto [position, resource] : llvm::enumerate(resources)) {
    uint32_t id = getFirstSlot(resource);
    if (!position || id != getFirstSlot(resources[position - 1])) {
      members.push_back({top.getStringAttr(resource.getSourceName()),
                         getDescriptorType(resource)});
      ids.push_back(getSlot(resource, SlotKind::Id, id));
    }
    memberOf.push_back(members.size() - 1);
    if (isBuffer(resource) || !isWritable(resource))
      continue;
    lowering.require(Feature::IndirectWrites, resource.getLoc());
    if (!lowering.options.argumentBufferTier)
      lowering.refuse(resource.getLoc())
          << describe(resource) << " is written, which in an "
          << "argument buffer needs --msl-argument-buffer-tier 1";
  }
  auto type = StructType::get(top.getContext(),
                              "spvDescriptorSetBuffer" + Twine(set), members);
  AnnotateOp::create(top, type, top.getArrayAttr(ids));
  ArgumentOp argument = lowering.createArgument(
      head,
      lowering.options.deviceSets >> set & 1 ? Space::Storage : Space::Uniform,
      getBufferName(Role::DescriptorSet, set), type,
      SlotAttr::get(top.getContext(), SlotKind::Buffer,
                    getArgumentBufferIndex(lowering, set), Role::DescriptorSet,
                    set));

  for (auto [resource, member] : llvm::zip(resources, memberOf)) {
    if (isBufferArray(resource))
      rewriteElements(resource, [&](ShaderBuilder &b, Value element) {
        return addDynamicOffset(b, resource, b.load(element),
                                element.getDefiningOp<ElementOp>().getIndex());
      });
    replace(resource, [&](ShaderBuilder &b) {
      Value slot = b.part(b.address(argument), member);
      if (!isBuffer(resource) || isBufferArray(resource))
        return slot;
      return addDynamicOffset(
          b, resource, b.bitcast(b.load(slot), getDescriptorType(resource)));
    });
  }
}

void ResourceLowering::run() {
  std::map<uint32_t, SmallVector<ResourceOp>> sets;
  for (ResourceOp resource :
       llvm::to_vector(lowering.getModule().getOps<ResourceOp>())) {
    SlotsAttr slots = getSlots(resource);
    if (!slots)
      lowering.refuse(resource.getLoc()) << "run --msl-bind-resources first";
    else if (std::optional<uint32_t> set = slots.getArgumentBuffer())
      sets[*set].push_back(resource);
    else
      lowerDiscrete(resource, slots);
  }
  for (auto &[set, resources] : sets)
    lowerArgumentBuffer(set, resources);
  if (changedTypes && !lowering.hasRefused())
    lowering.check(propagateTypes(lowering));
}

namespace {
struct LowerResources
    : LoweringPass<msl::impl::LowerResourcesPassBase<LowerResources>> {
  void runOn(Lowering &lowering) override { ResourceLowering(lowering).run(); }
};
} // namespace
