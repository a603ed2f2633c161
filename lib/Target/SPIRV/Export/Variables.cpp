//===- Variables.cpp - Module-level variables and their decorations -------===//

#include "Exporter.h"
#include "llvm/Support/SaveAndRestore.h"

using namespace mlir;
using namespace mlir::shader;
using namespace mlir::shader::spirv_export;

void Exporter::decorateIO(Id target, IOAttr io,
                          std::optional<unsigned> member) {
  static constexpr std::pair<IOFlags, Decoration> kFlags[] = {
      {IOFlags::Flat, Decoration::Flat},
      {IOFlags::NoPerspective, Decoration::NoPerspective},
      {IOFlags::Centroid, Decoration::Centroid},
      {IOFlags::Sample, Decoration::Sample},
      {IOFlags::Patch, Decoration::Patch},
      {IOFlags::Invariant, Decoration::Invariant},
      {IOFlags::PerPrimitive, Decoration::PerPrimitiveEXT},
      {IOFlags::PerVertex, Decoration::PerVertexKHR}};
  if (!io)
    return;
  if (io.getBuiltin())
    decorate(target, Decoration::BuiltIn, word(*io.getBuiltin()), member);
  if (io.getLocation())
    decorate(target, Decoration::Location, *io.getLocation(), member);
  if (io.getComponent())
    decorate(target, Decoration::Component, io.getComponent(), member);
  if (io.getIndex() && member)
    fail("SPIR-V has no blend index on a member of a struct");
  else if (io.getIndex())
    decorate(target, Decoration::Index, *io.getIndex());
  for (auto [flag, decoration] : kFlags)
    if (io.has(flag))
      decorate(target, decoration, {}, member);
}

void Exporter::decorateQualifiers(Id target, Qualifiers qualifiers,
                                  std::optional<unsigned> member) {
  static constexpr std::pair<Qualifiers, Decoration> kQualifiers[] = {
      {Qualifiers::ReadOnly, Decoration::NonWritable},
      {Qualifiers::WriteOnly, Decoration::NonReadable},
      {Qualifiers::Coherent, Decoration::Coherent},
      {Qualifiers::Volatile, Decoration::Volatile},
      {Qualifiers::Restrict, Decoration::Restrict},
      {Qualifiers::Aliased, Decoration::Aliased},
      {Qualifiers::Relaxed, Decoration::RelaxedPrecision}};
  // Of the two opposite promises, the weaker one wins.
  if (bitEnumContainsAny(qualifiers, Qualifiers::Aliased))
    qualifiers = bitEnumClear(qualifiers, Qualifiers::Restrict);
  if (member)
    qualifiers = bitEnumClear(qualifiers, Qualifiers::Aliased);
  if (hasVulkanModel)
    qualifiers =
        bitEnumClear(qualifiers, Qualifiers::Coherent | Qualifiers::Volatile);
  for (auto [qualifier, decoration] : kQualifiers)
    if (bitEnumContainsAny(qualifiers, qualifier))
      decorate(target, decoration, {}, member);
}

/// What holds a physical pointer must say whether others may alias it.
void Exporter::decorateAliasing(Id target, Type held) {
  auto pointer = dyn_cast<PointerType>(stripArrays(held));
  if (pointer && pointer.getSpace() == Space::Physical)
    decorate(target, Decoration::AliasedPointer);
}

/// Narrow numbers need a capability for each kind of memory that holds them.
void Exporter::requireStorage(Type type, Space space) {
  using enum spv::Capability;
  static constexpr struct {
    Space space;
    Capability for16, for8;
  } kRows[] = {
      {Space::Storage, StorageBuffer16BitAccess, StorageBuffer8BitAccess},
      {Space::Physical, StorageBuffer16BitAccess, StorageBuffer8BitAccess},
      {Space::ShaderRecord, StorageBuffer16BitAccess, StorageBuffer8BitAccess},
      {Space::Uniform, UniformAndStorageBuffer16BitAccess,
       UniformAndStorageBuffer8BitAccess},
      {Space::Workgroup, WorkgroupMemoryExplicitLayout16BitAccessKHR,
       WorkgroupMemoryExplicitLayout8BitAccessKHR},
      {Space::PushConstant, StoragePushConstant16, StoragePushConstant8},
      {Space::Input, StorageInputOutput16, Int8},
      {Space::Output, StorageInputOutput16, Int8}};
  const auto *row =
      llvm::find_if(kRows, [&](const auto &row) { return row.space == space; });
  if (isWorkgroupBlock(space, type) ||
      (space == Space::Workgroup && untypedSpaces.contains(space))) {
    requireVersion(getSPIRVVersionWord(4), "a block of workgroup memory");
    require(WorkgroupMemoryExplicitLayoutKHR);
  } else if (space == Space::Workgroup) {
    return;
  }
  // Writing the type tells whether the module has such numbers at all.
  getType(type);
  if (row == std::end(kRows) ||
      !(has(Float16) || has(BFloat16TypeKHR) || has(Int16) || has(Int8)))
    return;
  type.walk<WalkOrder::PreOrder>([&](Type part) {
    if (part.isIntOrFloat() &&
        llvm::is_contained({8u, 16u}, getScalarBits(part)))
      require(getScalarBits(part) == 16 ? row->for16 : row->for8);
    return isa<PointerType>(part) ? WalkResult::skip() : WalkResult::advance();
  });
}

void Exporter::decorateResource(Id target, ResourceOp resource) {
  const std::pair<std::optional<uint32_t>, Decoration> numbers[] = {
      {resource.getSet(), Decoration::DescriptorSet},
      {resource.getBinding(), Decoration::Binding},
      {resource.getLocation(), Decoration::Location},
      {resource.getAttachment(), Decoration::InputAttachmentIndex}};
  for (auto [number, decoration] : numbers)
    if (number)
      decorate(target, decoration, *number);
  if (auto array = dyn_cast<ArrayType>(resource.getType());
      array && array.isRuntime())
    require(Capability::RuntimeDescriptorArray);
}

/// The qualifiers that SPIR-V takes on `variable`, with those of its image.
static Qualifiers getQualifiers(VariableOpInterface variable) {
  Qualifiers qualifiers = variable.getQualifiers();
  auto image = dyn_cast<ImageType>(stripArrays(variable.getType()));
  if (image && image.has(ImageFlags::ReadOnly))
    qualifiers = qualifiers | Qualifiers::ReadOnly;
  if (image && image.has(ImageFlags::WriteOnly))
    qualifiers = qualifiers | Qualifiers::WriteOnly;
  if (image && image.has(ImageFlags::Coherent))
    qualifiers = qualifiers | Qualifiers::Coherent;
  if (variable.getSpace() == Space::Private)
    return qualifiers & (Qualifiers::Relaxed | Qualifiers::Aliased);
  if (variable.getSpace() == Space::Workgroup)
    return qualifiers &
           (Qualifiers::Relaxed | Qualifiers::Aliased | Qualifiers::Volatile);
  bool isWritable = variable.getSpace() == Space::Storage ||
                    (image && image.has(ImageFlags::Storage) &&
                     image.getDim() != Dim::Subpass);
  return isWritable ? qualifiers : qualifiers & Qualifiers::Relaxed;
}

Id Exporter::getVariable(VariableOpInterface variable) {
  if (Id known = symbolIds.lookup(variable))
    return known;
  if (auto view = dyn_cast<ResourceOp>(variable.getOperation());
      view && view.getHeap()) {
    storageBuffers += view.getSpace() == Space::Storage ? 2 : 0;
    return symbolIds[variable] = getHeap(view.getHeap()->getHeap());
  }
  Space space = variable.getSpace();
  Type type = variable.getType();
  Id pointer = getType(PointerType::get(type, space));
  requireStorage(type, space);
  // Only with this may a block have bytes of its own.
  if (isWorkgroupBlock(space, type) &&
      bitEnumContainsAny(variable.getQualifiers(), Qualifiers::Restrict))
    require(Capability::UntypedPointersKHR);
  if (!isa<ResourceOp>(variable))
    checkSized(type);
  requirePointerChoice(stripArrays(type));
  if (space == Space::Workgroup && !isKernel && holds(type, [](Type part) {
        auto held = dyn_cast<PointerType>(part);
        return held && held.getSpace() != Space::Physical;
      }))
    fail("SPIR-V keeps only physical pointers in workgroup memory");
  if (space == Space::Storage)
    storageBuffers += isa<ArrayType>(type) ? 2 : 1;
  Words operands = {word(space)};
  bool isUntyped = untypedSpaces.contains(space);
  if (isUntyped && space == Space::Workgroup && !isWorkgroupBlock(space, type))
    fail("SPIR-V can cast a pointer to workgroup memory only if all of it is "
         "blocks");
  if (isUntyped)
    operands.push_back(getType(type));
  if (Attribute initializer = variable.getInitializerAttr()) {
    auto symbol = dyn_cast<FlatSymbolRefAttr>(initializer);
    if (space == Space::Workgroup && initializer == getZeroAttr(type))
      operands.push_back(intern(OpConstantNull, getType(type), {}));
    else if (llvm::is_contained({Space::Private, Space::Output, Space::Handle,
                                 Space::CrossWorkgroup},
                                space))
      operands.push_back(symbol ? getSpecConstant(symbol)
                                : getConstant(initializer, type));
    else
      fail("SPIR-V cannot initialise this variable in the " +
           stringifySpace(space) + " space");
  }

  Id id =
      define(Section::Globals, isUntyped ? OpUntypedVariableKHR : OpVariable,
             pointer, operands);
  name(id, variable.getSourceName());
  decorateQualifiers(id, getQualifiers(variable));
  decorateAliasing(id, type);
  TypeSwitch<Operation *>(variable)
      .Case([&](InterfaceOp op) { decorateIO(id, op.getIoAttr()); })
      .Case([&](ResourceOp op) { decorateResource(id, op); })
      .Case([&](GlobalOp op) {
        if (op.getLocation())
          decorate(id, Decoration::Location, *op.getLocation());
      });
  return symbolIds[variable] = id;
}

Id Exporter::getSpecConstant(FlatSymbolRefAttr symbol) {
  if (Id known = symbolIds.lookup(symbols.lookup(symbol.getAttr())))
    return known;
  return fail("specialisation constant '" + symbol.getValue() +
              "' is used before it is defined");
}

void Exporter::writeSpecConstant(SpecConstantOp constant) {
  setLocation(constant.getLoc());
  Id id, firstNew = getBound();
  if (Attribute value = constant.getValueAttr()) {
    id = writeConstant(value, constant.getType(), /*isSpec=*/true);
  } else {
    llvm::SaveAndRestore inSpecConstant(isInSpecConstant, true);
    Block &body = constant.getBody().front();
    writeOps(body, body.getTerminator());
    id = getId(body.getTerminator()->getOperand(0));
  }
  if (id >= firstNew)
    name(id, constant.getSourceName());
  if (constant.getSpecId())
    decorate(id, Decoration::SpecId, *constant.getSpecId());
  symbolIds[constant] = id;
}
