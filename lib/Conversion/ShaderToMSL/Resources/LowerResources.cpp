//===- LowerResources.cpp - Resources as entry arguments ------------------===//

#include "Lowering.h"
#include "ShaderDialect/Dialect/MSL/SamplerState.h"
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
  /// Lets `getArray` stand for the array `resource`. It points into `space`, to
  /// the `owner`s: descriptors, or the structs around them.
  void viewArray(ResourceOp resource, Type owner, Space space,
                 function_ref<Value(ShaderBuilder &)> getArray);
  void requireUnsized(ResourceOp resource);
  void lowerConstantSampler(ResourceOp resource, StringRef text);
  void lowerMember(ResourceOp resource, ArgumentOp argument, unsigned member);
  void checkDynamicOffsets();
  void lowerUnsized(ResourceOp resource, uint32_t index);
  void lowerBufferArray(ResourceOp resource, uint32_t first);
  void lowerBuffer(ResourceOp resource, uint32_t index);
  void lowerLooseArray(ResourceOp resource, uint32_t index);
  void lowerDiscrete(ResourceOp resource, SlotsAttr slots);
  /// Moves `buffer`, which is `resource` or its `element`, by its dynamic
  /// offset.
  Value addDynamicOffset(ShaderBuilder &b, ResourceOp resource, Value buffer,
                         Value element = {});
  void lowerArgumentBuffer(uint32_t set, MutableArrayRef<ResourceOp> resources);

  Lowering &lowering;
  std::optional<AddressMap> addresses;
  llvm::SmallDenseMap<uint32_t, ArgumentOp, 8> buffers;
  std::optional<DenseMap<Attribute, SmallVector<DescriptorSizeOp, 1>>> sizes;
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
  ImageType image = resource.getImage();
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

/// What the unsized array `resource` holds for each descriptor.
static StructType getDescriptorSlot(ResourceOp resource) {
  ShaderBuilder b(resource);
  StructMember value{b.getStringAttr("value"),
                     stripArrays(getDescriptorType(resource))};
  if (!getSlots(resource).getIsRich())
    return StructType::get(b.getContext(), "Descriptor", value);
  return StructType::get(b.getContext(), "spvBufferDescriptor",
                         {value, {b.getStringAttr("size"), b.getUIntType()}});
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

void ResourceLowering::viewArray(
    ResourceOp resource, Type owner, Space space,
    function_ref<Value(ShaderBuilder &)> getArray) {
  Type own = stripArrays(getDescriptorType(resource));
  auto wrapper = dyn_cast<StructType>(owner);
  if (!sizes) {
    sizes.emplace();
    for (auto size : collectOps<DescriptorSizeOp>(lowering.getModule()))
      (*sizes)[size.getArrayAttr().getAttr()].push_back(size);
  }
  for (DescriptorSizeOp size : sizes->lookup(resource.getSymNameAttr())) {
    ShaderBuilder b(size);
    if (wrapper && wrapper.size() == 2)
      replaceOp(size,
                b.load(b.part(b.element(getArray(b), size.getIndex()), 1)));
    else
      lowering.refuse(size.getLoc())
          << describe(resource) << " shares descriptors that have no size";
  }
  if (wrapper || owner != own || isBuffer(resource))
    rewriteElements(resource, [&](ShaderBuilder &b, Value element) {
      Value index = element.getDefiningOp<ElementOp>().getIndex();
      Type place = element.getType();
      // The slot is cast, not its value: `reinterpret_cast` cannot change the
      // space that an inner pointer leads to.
      if (wrapper && wrapper.getMember(0).type != own)
        element = b.bitcast(
            element, PointerType::get(getDescriptorSlot(resource), space));
      if (wrapper)
        element = MemberOp::create(b, place, element, 0);
      else if (owner != own)
        element = b.bitcast(element, PointerType::get(own, space));
      return isBuffer(resource)
                 ? addDynamicOffset(b, resource, b.load(element), index)
                 : element;
    });
  replace(resource, getArray);
}

void ResourceLowering::requireUnsized(ResourceOp resource) {
  lowering.require(Feature::UnsizedArrays, resource.getLoc());
  if (!lowering.options.argumentBufferTier)
    lowering.refuse(resource.getLoc())
        << describe(resource)
        << " is an unsized array, which needs --msl-argument-buffer-tier 1";
}

static ArrayType getUnsizedType(ResourceOp resource) {
  return ArrayType::get(getDescriptorSlot(resource), 0);
}

void ResourceLowering::lowerUnsized(ResourceOp resource, uint32_t index) {
  requireUnsized(resource);
  ArgumentOp &array = buffers[index];
  if (!array) {
    array = lowering.createArgument(
        resource, Space::Storage, resource.getSourceName(),
        getUnsizedType(resource),
        SlotAttr::get(resource.getContext(), SlotKind::Buffer, index));
  }
  viewArray(resource, stripArrays(array.getType()), Space::Storage,
            [&](ShaderBuilder &b) { return b.address(array); });
}

void ResourceLowering::lowerConstantSampler(ResourceOp resource,
                                            StringRef text) {
  if (isa<ArrayType>(resource.getType())) {
    lowering.refuse(resource.getLoc())
        << describe(resource)
        << " is an array, so it cannot be a constant sampler";
    return;
  }
  llvm::Expected<SamplerState> state = SamplerState::parse(text);
  if (!state) {
    lowering.refuse(resource.getLoc()) << toString(state.takeError());
    return;
  }
  if (state->isExtended)
    lowering.require(Feature::SamplerStates, resource.getLoc());
  ShaderBuilder b(resource);
  auto sampler = lowering.createVariable<GlobalOp>(
      resource, Space::Private, resource.getSourceName(), resource.getType());
  sampler->setAttr(ShaderDialect::kConstantData, b.getUnitAttr());
  sampler->setAttr(MSLDialect::kSampler, b.getStringAttr(state->arguments));
  replace(resource, [&](ShaderBuilder &b) { return b.address(sampler); });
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
    ArgumentOp &buffer = buffers[first + i];
    if (!buffer)
      buffer = lowering.createArgument(
          resource, resource.getSpace(),
          resource.getSourceName() + "_" + Twine(i),
          stripArrays(resource.getType()),
          getSlot(resource, SlotKind::Buffer, first + i));
    Value address = b.address(buffer);
    Value element = b.part(pointers, i);
    b.store(element, isBuffer(resource)
                         ? b.bitcast(address, getPointee(element))
                         : b.load(address));
  }
  if (isBuffer(resource))
    rewriteElements(resource, [](ShaderBuilder &b, Value element) {
      return b.load(element);
    });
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
    return b.bitcast(start,
                     PointerType::get(resource.getType(), first.getSpace()));
  });
}

/// A buffer argument cannot refer to a C array, so a struct holds it.
void ResourceLowering::lowerLooseArray(ResourceOp resource, uint32_t index) {
  MLIRContext *context = resource.getContext();
  StructMember elements{StringAttr::get(context, "elements"),
                        resource.getType()};
  auto holder = StructType::get(
      context, (resource.getSourceName() + "_array").str(), elements);
  ArgumentOp &buffer = buffers[index];
  if (!buffer)
    buffer = lowering.createArgument(
        resource, Space::Uniform, resource.getSourceName(), holder,
        getSlot(resource, SlotKind::Buffer, index));
  replace(resource, [&](ShaderBuilder &b) {
    Type pointer = PointerType::get(holder, buffer.getSpace());
    return b.part(b.bitcast(b.address(buffer), pointer), 0);
  });
}

void ResourceLowering::lowerDiscrete(ResourceOp resource, SlotsAttr slots) {
  Type type = resource.getType();
  auto array = dyn_cast<ArrayType>(type);
  uint32_t index = getFirstSlot(resource);
  if (isUnsized(type))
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
  else if (array && lowering.options.hasNativeArrays())
    lowerLooseArray(resource, index);
  else
    lowerBuffer(resource, index);
}

Value ResourceLowering::addDynamicOffset(ShaderBuilder &b, ResourceOp resource,
                                         Value buffer, Value element) {
  std::optional<uint32_t> place =
      lowering.getDescriptor(resource).dynamicOffset;
  if (!place || !getSlots(resource).getArgumentBuffer())
    return buffer;
  Value index = b.u32(*place);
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

/// An array takes a place in the table for each of its buffers.
void ResourceLowering::checkDynamicOffsets() {
  std::map<uint32_t, ResourceOp> starts;
  for (ResourceOp resource : lowering.getModule().getOps<ResourceOp>())
    if (std::optional<uint32_t> place =
            lowering.getDescriptor(resource).dynamicOffset)
      starts.emplace(*place, resource);
  for (auto [place, resource] : starts) {
    auto next = starts.upper_bound(place);
    if (next != starts.end() &&
        next->first - place <
            getDescriptorCount(lowering, resource.getType(), resource.getLoc()))
      lowering.refuse(resource.getLoc())
          << describe(resource) << " and " << describe(next->second)
          << " both need dynamic offset " << next->first
          << "; give places with --msl-dynamic-buffer-at";
  }
}

void ResourceLowering::lowerMember(ResourceOp resource, ArgumentOp argument,
                                   unsigned member) {
  Type type = getPartType(argument.getType(), member);
  auto getMember = [&](ShaderBuilder &b) {
    return b.part(b.address(argument), member);
  };
  if (isa<ArrayType>(resource.getType()) &&
      (isBufferArray(resource) || !isBuffer(resource)))
    return viewArray(resource, stripArrays(type), argument.getSpace(),
                     getMember);
  replace(resource, [&](ShaderBuilder &b) {
    Value slot = getMember(b);
    if (type == resource.getType())
      return slot;
    if (isa<ArrayType>(type))
      slot = b.part(slot, 0);
    Type own = getDescriptorType(resource);
    auto held = dyn_cast<PointerType>(getPointee(slot));
    if (!held || !isBuffer(resource) ||
        held.getSpace() != getBufferSpace(resource))
      slot = b.bitcast(slot, PointerType::get(own, argument.getSpace()));
    return isBuffer(resource)
               ? addDynamicOffset(b, resource, b.bitcast(b.load(slot), own))
               : slot;
  });
}

void ResourceLowering::lowerArgumentBuffer(
    uint32_t set, MutableArrayRef<ResourceOp> resources) {
  // Of those that share an id, the first is the member, so it must be the
  // largest.
  auto getOrder = [&](ResourceOp resource) {
    auto array = dyn_cast<ArrayType>(resource.getType());
    int64_t count = !array              ? 0
                    : array.isRuntime() ? UINT32_MAX
                                        : getDescriptorCount(lowering, array,
                                                             resource.getLoc());
    return std::tuple(getFirstSlot(resource), -count,
                      array && resource.getSpace() != Space::Storage);
  };
  llvm::sort(resources, [&](ResourceOp a, ResourceOp b) {
    if (getOrder(a) != getOrder(b))
      return getOrder(a) < getOrder(b);
    return a != b && a->isBeforeInBlock(b);
  });
  ResourceOp head = resources.front();
  lowering.require(Feature::ArgumentBuffers, head.getLoc());
  ShaderBuilder top(head);
  SmallVector<StructMember> members;
  SmallVector<Attribute> ids, views;
  SmallVector<unsigned> memberOf;
  for (auto [position, resource] : llvm::enumerate(resources)) {
    StringAttr name = top.getStringAttr(resource.getSourceName());
    SlotAttr id = getSlot(resource, SlotKind::Id, getFirstSlot(resource));
    Type type = getDescriptorType(resource);
    if (isUnsized(type)) {
      requireUnsized(resource);
      type = getUnsizedType(resource);
    } else if (lowering.getDescriptor(resource).isInline) {
      type = resource.getType();
      if (resource.getSpace() != Space::Uniform || isa<ArrayType>(type))
        lowering.refuse(resource.getLoc())
            << describe(resource)
            << " is not one uniform block, so it cannot be inline";
    }
    if (position && id.getIndex() == getFirstSlot(resources[position - 1])) {
      if (lowering.getDescriptor(resource).isInline &&
          type != members.back().type)
        lowering.refuse(resource.getLoc())
            << describe(resource)
            << " shares its binding with another block, so it cannot be inline";
      views.push_back(top.getArrayAttr({name, id}));
    } else {
      if (position && isUnsized(members.back().type))
        lowering.refuse(resource.getLoc())
            << describe(resource)
            << " has an id after that of its set's unsized array";
      members.push_back({name, type});
      ids.push_back(id);
    }
    memberOf.push_back(members.size() - 1);
    if (!isBuffer(resource) && isWritable(resource))
      lowering.require(Feature::IndirectWrites, resource.getLoc());
  }
  auto type = StructType::get(top.getContext(),
                              "spvDescriptorSetBuffer" + Twine(set), members);
  AnnotateOp::create(top, type, top.getArrayAttr(ids),
                     views.empty() ? nullptr : top.getArrayAttr(views));
  ArgumentOp argument = lowering.createArgument(
      head,
      lowering.options.deviceSets >> set & 1 ? Space::Storage : Space::Uniform,
      getBufferName(Role::DescriptorSet, set), type,
      SlotAttr::get(top.getContext(), SlotKind::Buffer,
                    getArgumentBufferIndex(lowering, set), Role::DescriptorSet,
                    set));
  if (!lowering.hasRefused())
    for (auto [resource, member] : llvm::zip(resources, memberOf))
      lowerMember(resource, argument, member);
}

void ResourceLowering::run() {
  if (!lowering.options.descriptors.empty())
    checkDynamicOffsets();
  std::map<uint32_t, SmallVector<ResourceOp>> sets;
  for (ResourceOp resource :
       llvm::to_vector(lowering.getModule().getOps<ResourceOp>())) {
    SlotsAttr slots = getSlots(resource);
    StringRef state = lowering.getDescriptor(resource).constantSampler;
    if (!slots)
      lowering.refuse(resource.getLoc()) << "run --msl-bind-resources first";
    else if (!state.empty() &&
             isa<SamplerType>(stripArrays(resource.getType())))
      lowerConstantSampler(resource, state);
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
