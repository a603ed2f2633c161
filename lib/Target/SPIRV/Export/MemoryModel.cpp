//===- MemoryModel.cpp - Scopes, orders and coherence ---------------------===//
//
// The dialect's rules are those of the GLSL450 model, in which every release
// makes writes available and every acquire makes them visible. Cooperative
// matrices need Vulkan's model, where each access and each order says so
// itself.
//
//===----------------------------------------------------------------------===//

#include "Exporter.h"
#include "ShaderDialect/Dialect/Shader/Layout.h"
#include "ShaderDialect/Support/Operations.h"

using namespace mlir;
using namespace mlir::shader;
using namespace mlir::shader::spirv_export;

constexpr Qualifiers kShared = Qualifiers::Coherent | Qualifiers::Volatile;

void Exporter::chooseMemoryModel() {
  llvm::SmallDenseSet<Type, 32> seen;
  auto noteType = [&](Type type) {
    if (isScalarOrVector(type) || !seen.insert(type).second)
      return;
    auto pointer = dyn_cast<PointerType>(type);
    hasVulkanModel |=
        holds(pointer ? pointer.getPointee() : type, [&](Type part) {
          if (auto record = dyn_cast<StructType>(part); record && pointer)
            for (const StructMember &member : record.getMembers())
              sharing[pointer.getSpace()] |= member.qualifiers;
          if (auto image = dyn_cast<ImageType>(part);
              image && image.has(ImageFlags::Coherent))
            sharing[Space::Handle] |= Qualifiers::Coherent;
          return isa<CooperativeMatrixType>(part);
        });
  };
  forEachOp(module, [&](Operation *op) {
    for (Type type : op->getResultTypes())
      noteType(type);
    hasVulkanModel |= isa<MatrixLengthOp>(op);
    if (auto cast = dyn_cast<BitcastOp>(op);
        cast && !isKernel && isa<PointerType>(cast.getType()) &&
        isa<PointerType>(cast.getOperand().getType()) &&
        cast.getType() != cast.getOperand().getType() &&
        getSpace(cast) != Space::Physical &&
        (hasDeclaredLayout(getSpace(cast)) ||
         getSpace(cast) == Space::Workgroup))
      untypedSpaces.insert(getSpace(cast));
  });
  for (SpecConstantOp constant : module.getOps<SpecConstantOp>())
    noteType(constant.getType());
  for (auto variable : module.getOps<VariableOpInterface>()) {
    noteType(PointerType::get(variable.getType(), variable.getSpace()));
    sharing[variable.getSpace()] |= variable.getQualifiers();
    // A descriptor in a heap has no variable to decorate.
    auto resource = dyn_cast<ResourceOp>(variable.getOperation());
    hasVulkanModel |= resource && resource.getHeap() &&
                      bitEnumContainsAny(resource.getQualifiers(), kShared);
  }
  hasVulkanModel &= !isKernel;
  if (hasVulkanModel)
    require(Capability::VulkanMemoryModel);
}

void Exporter::writeMemoryModel() {
  using spv::AddressingModel;
  AddressingModel addressing = AddressingModel::Logical;
  if (isKernel)
    addressing = hasNarrowAddresses ? AddressingModel::Physical32
                                    : AddressingModel::Physical64;
  else if (has(Capability::PhysicalStorageBufferAddresses))
    addressing = AddressingModel::PhysicalStorageBuffer64;
  write(Section::MemoryModel, OpMemoryModel,
        {word(addressing), word(isKernel         ? spv::MemoryModel::OpenCL
                                : hasVulkanModel ? spv::MemoryModel::Vulkan
                                                 : spv::MemoryModel::GLSL450)});
}

/// What each access to `space` must say of itself.
Qualifiers Exporter::getSharing(Space space) const {
  if (space == Space::Image)
    space = Space::Handle;
  if (!hasVulkanModel || !llvm::is_contained({Space::Storage, Space::Physical,
                                              Space::Workgroup, Space::Handle},
                                             space))
    return Qualifiers::None;
  Qualifiers shared = sharing.lookup(space) & kShared;
  return space == Space::Workgroup || shared != Qualifiers::None
             ? shared | Qualifiers::Coherent
             : shared;
}

Words Exporter::getMemoryOperands(Value pointer, bool isVolatile,
                                  std::optional<uint32_t> alignment,
                                  bool isStore) {
  using Mask = spv::MemoryAccessMask;
  Space space = getSpace(pointer);
  // The qualifiers of an image are about its texels.
  Qualifiers shared =
      space == Space::Handle ? Qualifiers::None : getSharing(space);
  // In the dialect, a volatile access is coherent as well.
  if (isVolatile && hasVulkanModel &&
      (space == Space::Storage || space == Space::Physical))
    shared |= Qualifiers::Coherent;
  isVolatile |= bitEnumContainsAny(shared, Qualifiers::Volatile) ||
                (hasVulkanModel &&
                 volatileVariables.contains(getId(getRootPointer(pointer))));
  Words operands = {isVolatile ? word(Mask::Volatile) : 0};
  if (space == Space::Physical) {
    Type type = getPointee(pointer);
    if (!hasLayout(type))
      return {fail("a physical pointer cannot lead to " + quote(type))};
    // Vulkan requires this much of every address.
    uint32_t least = getLayout(type, LayoutRule::Scalar).alignment;
    if (!alignment || !llvm::isPowerOf2_32(*alignment) || *alignment < least)
      alignment = least;
    operands[0] |= word(Mask::Aligned);
    operands.push_back(*alignment);
  }
  if (shared != Qualifiers::None) {
    operands[0] |=
        word(Mask::NonPrivatePointer) |
        word(isStore ? Mask::MakePointerAvailable : Mask::MakePointerVisible);
    operands.push_back(getScope(
        space == Space::Workgroup ? Scope::Workgroup : Scope::QueueFamily));
  }
  return operands[0] ? operands : Words();
}

Id Exporter::getScope(Scope scope) {
  if (!isKernel && (scope == Scope::CrossDevice ||
                    (scope == Scope::QueueFamily && !hasVulkanModel)))
    scope = Scope::Device;
  if (scope == Scope::Device && hasVulkanModel)
    require(Capability::VulkanMemoryModelDeviceScope);
  if (scope == Scope::Subgroup && !isKernel)
    require(Capability::GroupNonUniform);
  requireEnumerant(grammar::Kind::Scope, word(scope));
  return getUInt(word(scope));
}

/// `semantics` as Vulkan takes it: one of `orders` together with some memory,
/// or nothing. `orders` holds `Acquire`, `Release` or both.
Id Exporter::getSemantics(Semantics semantics, Semantics orders,
                          bool isVolatile) {
  using enum Semantics;
  if (isKernel)
    return getUInt(word(semantics));
  uint32_t mask = isVolatile ? word(Volatile) : 0;
  Semantics memory = semantics & (Buffers | WorkgroupMemory | Images);
  if (hasVulkanModel)
    memory |= semantics & Outputs;
  if (!bitEnumContainsAny(semantics, AcquireRelease | Sequential))
    orders = orders & semantics;
  if (orders == None || memory == None)
    return getUInt(mask);
  mask |=
      word(memory | (orders == (Acquire | Release) ? AcquireRelease : orders));
  if (hasVulkanModel && bitEnumContainsAny(orders, Release))
    mask |= word(MakeAvailable);
  if (hasVulkanModel && bitEnumContainsAny(orders, Acquire))
    mask |= word(MakeVisible);
  return getUInt(mask);
}
