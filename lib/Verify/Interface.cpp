//===- Interface.cpp - What an entry point exchanges ----------------------===//
//
// Finds what an entry point reaches, and flattens its variables into scalars by
// Vulkan's rules for locations.
//
//===----------------------------------------------------------------------===//

#include "ShaderDialect/Verify/Interface.h"

#include "Newer.h"
#include "Stages.h"
#include "llvm/ADT/STLExtras.h"

using namespace mlir::shader::verify;
using llvm::ArrayRef;
using llvm::Error;
using llvm::Expected;
using llvm::StringRef;

static bool isComparison(spv::Op opcode) {
  return llvm::is_contained(
      {spv::OpImageSampleDrefImplicitLod, spv::OpImageSampleDrefExplicitLod,
       spv::OpImageSampleProjDrefImplicitLod,
       spv::OpImageSampleProjDrefExplicitLod, spv::OpImageDrefGather,
       spv::OpImageSparseSampleDrefImplicitLod,
       spv::OpImageSparseSampleDrefExplicitLod, spv::OpImageSparseDrefGather},
      opcode);
}

/// Returns the operands of `op` that can be a pointer or a resource.
static ArrayRef<Id> getHandleOperands(const Instruction &op) {
  switch (static_cast<uint32_t>(op.opcode)) {
  case newer::OpCooperativeMatrixLoadKHR:
  case newer::OpCooperativeMatrixStoreKHR:
  case spv::OpLoad:
  case spv::OpAccessChain:
  case spv::OpInBoundsAccessChain:
  case spv::OpPtrAccessChain:
  case spv::OpImageTexelPointer:
  case spv::OpArrayLength:
  case spv::OpCopyObject:
  case spv::OpImage:
  case spv::OpBitcast:
    return op.from(0).take_front();
  case spv::OpStore:
  case spv::OpCopyMemory:
  case spv::OpCopyMemorySized:
  case spv::OpSampledImage:
  case spv::OpRayQueryInitializeKHR:
  case spv::OpPtrEqual:
  case spv::OpPtrNotEqual:
  case spv::OpPtrDiff:
    return op.from(0).take_front(2);
  case spv::OpSelect:
  case spv::OpPhi:
  case spv::OpReturnValue:
  case spv::OpFunctionCall:
    return op.from(0);
  case spv::OpVariable:
    return op.from(1);
  case spv::OpExtInst:
    return op.from(2);
  case spv::OpEmitMeshTasksEXT:
    return op.from(3);
  default:
    return op.from(0).take_front(isAtomic(op.opcode));
  }
}

namespace {
class Reflector {
public:
  Reflector(const Module &module, Interface &interface)
      : module(module), interface(interface) {}

  Error run(const Instruction &entryPoint);

private:
  void scanFunction(Id function);
  void noteWrite(Id pointer);
  void markSources(Id value, llvm::DenseSet<Id> &marked) const;
  void markConstants(Id constant);
  void findWorkgroupSize();
  Error addVariable(const Instruction &variable, bool isListed);
  Error addResource(const Instruction &variable);
  ImageType getImageType(const Instruction &type) const;
  void applyDecorations(Slot &slot, Id id, int member) const;
  void addSlots(std::vector<Slot> &slots, Slot &slot, Id type,
                bool isComponent = false);
  void addSlots(std::vector<Slot> &slots, const Instruction &variable);

  const Module &module;
  Interface &interface;
  std::vector<Id> pending;
  /// For a value, those from which it may take a pointer or a resource.
  llvm::DenseMap<Id, llvm::SmallVector<Id, 2>> sources;
  /// Images that are used in some way, and the variables that they come from.
  struct Use {
    std::vector<Id> values;
    llvm::DenseSet<Id> sources;
  };
  Use compared, atomic, writtenAsScalar, writtenAsPair;
  llvm::DenseSet<Id> structural;
};
} // namespace

void Reflector::noteWrite(Id pointer) {
  uint32_t storage = module.getTypeOf(pointer)[0];
  interface.writesOutputs |= storage == spv::StorageClassOutput;
  interface.writesMemory |= llvm::is_contained(
      {spv::StorageClassUniform, spv::StorageClassStorageBuffer,
       spv::StorageClassPhysicalStorageBuffer, spv::StorageClassImage},
      static_cast<spv::StorageClass>(storage));
}

void Reflector::scanFunction(Id function) {
  const Instruction *end =
      module.instructions.data() + module.instructions.size();
  for (const Instruction *op = &module.get(function);
       op != end && op->opcode != spv::OpFunctionEnd; ++op) {
    if (op->opcode == spv::OpExtInst &&
        StringRef(module.get((*op)[0]).getString(0)).contains("DebugInfo"))
      continue;
    for (Id operand : getHandleOperands(*op)) {
      spv::Op opcode = module.get(operand).opcode;
      if (opcode == spv::OpVariable)
        interface.live.insert(operand);
      if (opcode == spv::OpFunction && interface.live.insert(operand).second)
        pending.push_back(operand);
      if (op->result || op->opcode == spv::OpStore)
        sources[op->result ? op->result : (*op)[0]].push_back(operand);
    }
    if (op->opcode == spv::OpFunctionCall) {
      const Instruction *parameter = &module.get((*op)[0]);
      for (Id argument : op->from(1))
        sources[(++parameter)->result].push_back(argument);
    }
    if (llvm::is_contained({spv::OpStore, spv::OpCopyMemory,
                            spv::OpCopyMemorySized,
                            newer::OpCooperativeMatrixStoreKHR},
                           op->opcode) ||
        (isAtomic(op->opcode) && op->opcode != spv::OpAtomicLoad))
      noteWrite((*op)[0]);
    interface.writesMemory |= op->opcode == spv::OpImageWrite;
    if (isComparison(op->opcode))
      compared.values.push_back((*op)[0]);
    if (op->opcode == spv::OpImageTexelPointer)
      atomic.values.push_back((*op)[0]);
    if (op->opcode == spv::OpImageWrite)
      if (unsigned lanes = module.getNumParts(module.get((*op)[2]).type);
          lanes < 4)
        (lanes ? writtenAsPair : writtenAsScalar).values.push_back((*op)[0]);
    if ((op->opcode == spv::OpConvertUToPtr || op->opcode == spv::OpBitcast) &&
        module.get(op->type).opcode == spv::OpTypePointer &&
        module.getScalar(module.get((*op)[0]).type) && !interface.castPointee)
      interface.castPointee = module.getPointee(op->result);
  }
}

void Reflector::markSources(Id value, llvm::DenseSet<Id> &marked) const {
  if (marked.insert(value).second)
    for (Id source : sources.lookup(value))
      markSources(source, marked);
}

void Reflector::markConstants(Id constant) {
  const Instruction &op = module.get(constant);
  if (!op.result || !structural.insert(constant).second)
    return;
  if (op.opcode == spv::OpSpecConstantOp ||
      op.opcode == spv::OpSpecConstantComposite ||
      op.opcode == newer::OpSpecConstantCompositeReplicateEXT)
    for (Id operand : op.from(op.opcode == spv::OpSpecConstantOp))
      markConstants(operand);
}

void Reflector::findWorkgroupSize() {
  auto setFromConstants = [&](ArrayRef<Id> constants) {
    for (auto [size, id] : llvm::zip(interface.workgroupSize, constants)) {
      size = module.evaluate(id).value_or(1);
      markConstants(id);
    }
  };
  for (const Instruction &op : module.instructions) {
    bool isMode = (op.opcode == spv::OpExecutionMode ||
                   op.opcode == spv::OpExecutionModeId) &&
                  op[0] == interface.function;
    if (isMode && op[1] == spv::ExecutionModeLocalSize)
      interface.workgroupSize = {op[2], op[3], op[4]};
    else if (isMode && op[1] == spv::ExecutionModeLocalSizeId)
      setFromConstants(op.from(2));
    else if (isMode && (op[1] == spv::ExecutionModeDerivativeGroupQuadsNV ||
                        op[1] == spv::ExecutionModeDerivativeGroupLinearNV))
      interface.derivativeGroup = static_cast<spv::ExecutionMode>(op[1]);
    else if (op.opcode != spv::OpVariable && !op.operands.empty() &&
             module.getDecoration(op.result, spv::DecorationBuiltIn) ==
                 spv::BuiltInWorkgroupSize)
      // A replicated composite names its part once.
      setFromConstants({op[0], op[1] ? op[1] : op[0], op.operands.back()});
    else if (op.opcode == spv::OpTypeArray)
      markConstants(op[1]);
    if (op.opcode == newer::OpTypeCooperativeMatrixKHR) {
      llvm::for_each(op.from(1), [&](Id id) { markConstants(id); });
      if (interface.hasWorkgroups())
        interface.subgroupSize = matrixSubgroupSize;
    }
  }
}

ImageType Reflector::getImageType(const Instruction &type) const {
  ImageType image;
  image.texel = module.getScalar(type[0]).value_or(Scalar());
  image.dim = static_cast<spv::Dim>(type[1]);
  image.isArrayed = type[3];
  image.isMultisampled = type[4];
  image.isDepth = type[2] == 1 && type[5] != 2 && image.texel.isFloat() &&
                  image.dim != spv::Dim3D && image.dim != spv::DimBuffer;
  if (llvm::is_contained(
          {spv::ImageFormatR32f, spv::ImageFormatR32i, spv::ImageFormatR32ui},
          static_cast<spv::ImageFormat>(type[6])))
    image.channels = 1;
  return image;
}

/// Whether two resources, of one module or of two, take the same descriptors.
static bool areAlike(const Resource &a, const Resource &b) {
  auto getKey = [](const Resource &of) {
    // Only their types tell the images of a heap apart. Vulkan ignores whether
    // a type says depth.
    ImageType image = of.isInHeap() ? of.image : ImageType();
    return std::tuple(of.kind, of.set, of.binding, of.count, image.dim,
                      image.isArrayed, image.isMultisampled, image.texel.kind);
  };
  return getKey(a) == getKey(b);
}

static bool holdsOnlyNumbers(const Module &module, Id type) {
  const Instruction &op = module.get(type);
  if (op.opcode == spv::OpTypeArray)
    return holdsOnlyNumbers(module, op[0]);
  if (op.opcode != spv::OpTypeStruct)
    return module.getScalar(type).has_value();
  return llvm::all_of(
      op.operands, [&](Id member) { return holdsOnlyNumbers(module, member); });
}

Error Reflector::addResource(const Instruction &variable) {
  Resource resource;
  Id id = resource.variable = variable.result;
  const Instruction *type = &module.get(module.getPointee(id));
  for (; type->opcode == spv::OpTypeArray ||
         type->opcode == spv::OpTypeRuntimeArray;
       type = &module.get((*type)[0])) {
    resource.isUnsized |= type->opcode == spv::OpTypeRuntimeArray;
    resource.count *= type->opcode == spv::OpTypeRuntimeArray
                          ? unsizedDescriptorCount
                          : module.getNumParts(type->result);
  }
  bool isLive = interface.live.contains(id);
  resource.type = type->result;
  resource.name = module.getName(id);
  if (resource.name.empty())
    resource.name = module.getName(resource.type);
  if (resource.name.empty() &&
      module.getDecoration(id, spv::DecorationDescriptorSet) >= resourceHeapSet)
    resource.name = "heap";
  if (resource.name.empty())
    resource.name = "%" + std::to_string(id);
  auto decoration = [&](spv::Decoration kind) {
    return module.getDecoration(id, kind).value_or(0);
  };
  resource.set = decoration(spv::DecorationDescriptorSet);
  resource.binding = decoration(spv::DecorationBinding);
  resource.attachment = decoration(spv::DecorationInputAttachmentIndex);
  resource.isCompared = compared.sources.contains(id);
  resource.isAtomic = atomic.sources.contains(id);

  if (variable[0] == spv::StorageClassPushConstant) {
    resource.kind = Resource::PushConstants;
  } else if (variable[0] != spv::StorageClassUniformConstant) {
    bool isStorage =
        variable[0] == spv::StorageClassStorageBuffer ||
        module.getDecoration(resource.type, spv::DecorationBufferBlock);
    resource.kind =
        isStorage ? Resource::StorageBuffer : Resource::UniformBuffer;
  } else if (type->opcode == spv::OpTypeSampler) {
    resource.kind = Resource::Sampler;
  } else if (type->opcode == spv::OpTypeSampledImage) {
    resource.image = getImageType(module.get((*type)[0]));
    resource.kind = resource.image.dim == spv::DimBuffer
                        ? Resource::SampledImage
                        : Resource::CombinedImageSampler;
  } else if (type->opcode == spv::OpTypeImage) {
    resource.image = getImageType(*type);
    resource.kind = (*type)[1] == spv::DimSubpassData ? Resource::SubpassInput
                    : (*type)[5] == 2                 ? Resource::StorageImage
                                                      : Resource::SampledImage;
  } else if (type->opcode == spv::OpTypeAccelerationStructureKHR) {
    resource.kind = Resource::AccelerationStructure;
  } else {
    if (isLive && !holdsOnlyNumbers(module, resource.type))
      return makeError(
          "'" + resource.name +
          "' is a struct with an image, which Vulkan does not run");
    if (isLive)
      addSlots(interface.uniforms, variable);
    return Error::success();
  }
  if (!isLive) {
    resource.owner = interface.resources.size();
    interface.unusedResources.push_back(std::move(resource));
    return Error::success();
  }
  if (resource.hasImage() && resource.image.texel.bits != 32)
    return makeError("only images with 32-bit texels are run");
  resource.image.isDepth |= resource.isCompared;
  // Channels that a write leaves out would be undefined.
  if (resource.image.isDepth || resource.isAtomic ||
      writtenAsScalar.sources.contains(id))
    resource.image.channels = 1;
  else if (writtenAsPair.sources.contains(id))
    resource.image.channels = std::min(resource.image.channels, 2u);

  auto isBound = [](const Resource &r) {
    return r.kind <= Resource::StorageBuffer;
  };
  auto aliased = llvm::find_if(interface.resources, [&](const Resource &other) {
    // A translation may merge or split such views, so they share their texels.
    if (resource.isInHeap() && resource.hasImage())
      return areAlike(resource, other) &&
             (resource.kind != Resource::StorageImage ||
              resource.image.channels == other.image.channels);
    return isBound(resource) && isBound(other) && other.set == resource.set &&
           other.binding == resource.binding && other.count == resource.count &&
           module.getDecoration(id, spv::DecorationBinding);
  });
  if (aliased != interface.resources.end())
    aliased->image.channels =
        std::max(aliased->image.channels, resource.image.channels);
  resource.owner = aliased - interface.resources.begin();
  interface.resources.push_back(std::move(resource));
  return Error::success();
}

void Reflector::applyDecorations(Slot &slot, Id id, int member) const {
  auto get = [&](spv::Decoration kind) {
    return module.getDecoration(id, kind, member);
  };
  if (auto builtIn = get(spv::DecorationBuiltIn))
    slot.key = {static_cast<spv::BuiltIn>(*builtIn)};
  slot.key.location = get(spv::DecorationLocation).value_or(slot.key.location);
  slot.key.component = get(spv::DecorationComponent).value_or(0);
  slot.key.index = get(spv::DecorationIndex).value_or(slot.key.index);
  if (get(spv::DecorationFlat))
    slot.interpolation = Interpolation::Flat;
  else if (get(spv::DecorationNoPerspective))
    slot.interpolation = Interpolation::Linear;
}

/// Appends the scalars of `type`, and advances the key of `slot` past them.
void Reflector::addSlots(std::vector<Slot> &slots, Slot &slot, Id type,
                         bool isComponent) {
  const Instruction &op = module.get(type);
  bool isStruct = op.opcode == spv::OpTypeStruct;
  bool isVector = op.opcode == spv::OpTypeVector;
  bool usesLocations = !slot.key.isBuiltIn() && &slots != &interface.uniforms;
  uint32_t firstComponent = slot.key.component;
  unsigned numParts = module.getNumParts(type);
  if (!numParts && !isStruct) {
    slots.push_back(slot);
    slots.back().scalar = module.getScalar(type).value_or(Scalar());
    ++slot.key.component;
  }
  for (unsigned i = 0; i < numParts; ++i) {
    Slot part = slot;
    part.path.push_back(i);
    if (isStruct) {
      std::string member = module.getName(type, i);
      part.name += (part.name.empty() ? "" : ".") +
                   (member.empty() ? std::to_string(i) : member);
      if (&slots != &interface.uniforms)
        applyDecorations(part, type, i);
    } else {
      part.name += isVector ? std::string(".") + "xyzw"[i % 4]
                            : "[" + std::to_string(i) + "]";
    }
    addSlots(slots, part, module.getPartType(type, i), isVector);
    slot.key = part.key;
  }
  if (usesLocations && !isComponent && !isStruct && (isVector || !numParts)) {
    ++slot.key.location;
    slot.key.component = firstComponent;
  }
}

void Reflector::addSlots(std::vector<Slot> &slots,
                         const Instruction &variable) {
  Slot slot;
  slot.variable = variable.result;
  slot.name = module.getName(variable.result);
  Id type = module.getPointee(variable.result);
  if (slot.name.empty() && module.get(type).opcode != spv::OpTypeStruct)
    slot.name = "%" + std::to_string(variable.result);
  if (isArrayed(module, interface.stage, variable)) {
    slot.arrayLength = module.getNumParts(type);
    type = module.getPartType(type, 0);
  }
  applyDecorations(slot, variable.result, -1);
  addSlots(slots, slot, type);
}

Error Reflector::addVariable(const Instruction &variable, bool isListed) {
  bool isLive = interface.live.contains(variable.result);
  switch (variable[0]) {
  case spv::StorageClassInput:
    if (isLive)
      addSlots(interface.inputs, variable);
    break;
  case spv::StorageClassOutput:
    if (isLive || isListed) {
      addSlots(interface.outputs, variable);
      interface.writesOutputs |= variable[1] != 0;
    }
    break;
  case spv::StorageClassWorkgroup:
    interface.hasUninitializedWorkgroupMemory |= isLive && !variable[1];
    break;
  case spv::StorageClassUniform:
  case spv::StorageClassUniformConstant:
  case spv::StorageClassStorageBuffer:
  case spv::StorageClassPushConstant:
    return addResource(variable);
  default:
    break;
  }
  return Error::success();
}

Error Reflector::run(const Instruction &entryPoint) {
  interface.stage = static_cast<spv::ExecutionModel>(entryPoint[0]);
  interface.function = entryPoint[1];
  interface.entryName = entryPoint.getString(2);
  if (module.get(interface.function).opcode != spv::OpFunction)
    return makeError("invalid SPIR-V: the entry point is not a function");
  interface.live.insert(interface.function);
  for (pending = {interface.function}; !pending.empty();) {
    Id function = pending.back();
    pending.pop_back();
    scanFunction(function);
  }
  for (Use *use : {&compared, &atomic, &writtenAsScalar, &writtenAsPair})
    for (Id value : use->values)
      markSources(value, use->sources);
  findWorkgroupSize();

  ArrayRef<Id> listed = entryPoint.from(3 + interface.entryName.size() / 4);
  for (const Instruction &op : module.instructions) {
    if (op.opcode == spv::OpFunction)
      break;
    interface.hasEarlyTests |= op.opcode == spv::OpExecutionMode &&
                               op[0] == interface.function &&
                               op[1] == spv::ExecutionModeEarlyFragmentTests;
    if (op.opcode == spv::OpVariable)
      if (Error error = addVariable(op, llvm::is_contained(listed, op.result)))
        return error;
    if (auto id = module.getDecoration(op.result, spv::DecorationSpecId))
      interface.specConstants.push_back(
          {*id, module.getScalar(op.type).value_or(Scalar()),
           module.evaluate(op.result).value_or(0),
           structural.contains(op.result)});
  }
  return interface.isPlain() ? Error::success()
                             : reflectStage(module, interface);
}

Expected<Interface>
Interface::reflect(const Module &module, StringRef name,
                   std::optional<spv::ExecutionModel> stage) {
  for (const Instruction &op : module.instructions) {
    if (op.opcode != spv::OpEntryPoint ||
        (!name.empty() && op.getString(2) != name) ||
        (stage && op[0] != static_cast<uint32_t>(*stage)))
      continue;
    Interface interface;
    if (Error error = Reflector(module, interface).run(op))
      return error;
    return interface;
  }
  if (name.empty())
    return makeError("the module has no such entry point");
  return makeError("the module has no entry point '" + name + "'");
}

bool Interface::tracesRays() const {
  return llvm::any_of(resources, [](const Resource &resource) {
    return resource.kind == Resource::AccelerationStructure;
  });
}

std::optional<unsigned>
Interface::findResource(const Resource &resource) const {
  std::optional<unsigned> found;
  for (auto [index, other] : llvm::enumerate(resources))
    if (areAlike(other, resource) &&
        (!found || (resource.isInHeap() && resource.hasImage() &&
                    other.image.channels == resource.image.channels)))
      found = index;
  return found;
}

std::optional<unsigned> Interface::findOutput(const SlotKey &key) const {
  for (auto [index, slot] : llvm::enumerate(outputs))
    if (slot.key == key)
      return index;
  return std::nullopt;
}
