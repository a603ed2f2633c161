//===- QualifyAccesses.cpp - Volatile and coherent accesses ---------------===//

#include "ShaderDialect/Dialect/Shader/Analysis/Queries.h"
#include "Sharing.h"

using namespace mlir;
using namespace mlir::shader;
using namespace mlir::shader::msl;

constexpr Qualifiers kShared = Qualifiers::Coherent | Qualifiers::Volatile;

namespace {
class AccessQualifier {
public:
  explicit AccessQualifier(Lowering &lowering) : lowering(lowering) {}

  Sharing run();

private:
  void visit(Operation *op);
  void noteOrder(Scope scope, Semantics semantics);
  Qualifiers getInner(Type type);
  Qualifiers getAnyVariable(Space space);
  Qualifiers getQualifiers(Value pointer);
  SmallVector<Operation *> findSharedAccesses();
  Operation *findSharedImageAccess();
  void qualifyShared();
  void qualifyOverlapping();
  void checkMatrixAccesses();

  Lowering &lowering;
  Sharing sharing;
  /// The kinds of memory that it orders across the device.
  Semantics ordered = Semantics::None;
  SmallVector<Operation *> bufferAccesses, imageAccesses, workgroupAccesses;
  SmallVector<Operation *> bufferAtomics, matrixAccesses;
  /// The pointers into buffers that are read as another type.
  SmallVector<Value> castPointers;
  /// It makes an address from a number, so one struct may overlap another.
  bool computesAddresses = false;
  DenseMap<Type, Qualifiers> innerQualifiers;
  llvm::SmallDenseMap<unsigned, Qualifiers> spaceQualifiers;
};
} // namespace

bool msl::reachesDevice(Scope scope, Semantics semantics) {
  return !llvm::is_contained(
             {Scope::Workgroup, Scope::Subgroup, Scope::Invocation}, scope) &&
         bitEnumContainsAny(semantics, Semantics::Buffers | Semantics::Images |
                                           Semantics::CrossWorkgroupMemory);
}

void msl::makeVolatile(Operation *access) {
  TypeSwitch<Operation *>(access).Case<LoadOp, StoreOp>(
      [](auto op) { op.setIsVolatile(true); });
}

//===----------------------------------------------------------------------===//
// What the stage does
//===----------------------------------------------------------------------===//

void AccessQualifier::noteOrder(Scope scope, Semantics semantics) {
  if (reachesDevice(scope, semantics))
    ordered = ordered | semantics;
}

static bool leadsOnlyToMatrices(Operation *pointer) {
  return llvm::all_of(pointer->getUsers(), [](Operation *user) {
    return isa<MatrixLoadOp, MatrixStoreOp>(user) ||
           (isa<OffsetOp>(user) && leadsOnlyToMatrices(user));
  });
}

void AccessQualifier::visit(Operation *op) {
  TypeSwitch<Operation *>(op)
      .Case<LoadOp, StoreOp>([&](auto access) {
        Space space = getSpace(access.getPointer());
        if (space == Space::Storage || space == Space::Physical)
          bufferAccesses.push_back(op);
        else if (space == Space::Workgroup)
          workgroupAccesses.push_back(op);
        else if (access.getIsVolatile())
          access.setIsVolatile(false);
      })
      .Case<ImageLoadOp, ImageStoreOp>([&](auto access) {
        if (access.getImage().getType().has(ImageFlags::Storage))
          imageAccesses.push_back(op);
      })
      .Case([&](AtomicOp atomic) {
        Space space = getSpace(atomic.getPointer());
        sharing.signals |= hasDeclaredLayout(space) || space == Space::Image;
        if (hasDeclaredLayout(space))
          bufferAtomics.push_back(op);
        noteOrder(atomic.getScope(), atomic.getSemantics());
      })
      .Case([&](BitcastOp cast) {
        if (!isa<PointerType>(cast.getType()))
          return;
        if (!isa<PointerType>(cast.getOperand().getType()))
          computesAddresses = true;
        else if (getSpace(cast) == Space::Storage && !leadsOnlyToMatrices(cast))
          castPointers.push_back(cast);
      })
      .Case<MatrixLoadOp, MatrixStoreOp>(
          [&](auto) { matrixAccesses.push_back(op); })
      .Case<FenceOp, BarrierOp>([&](auto order) {
        noteOrder(order.getScope(), order.getSemantics());
      });
}

/// Those of all the members in `type`.
Qualifiers AccessQualifier::getInner(Type type) {
  auto record = dyn_cast<StructType>(stripArrays(type));
  if (!record)
    return Qualifiers::None;
  if (auto known = innerQualifiers.find(record); known != innerQualifiers.end())
    return known->second;
  Qualifiers all = Qualifiers::None;
  for (const StructMember &member : record.getMembers())
    all = all | member.qualifiers | getInner(member.type);
  return innerQualifiers[record] = all;
}

/// Those of all the variables in `space`.
Qualifiers AccessQualifier::getAnyVariable(Space space) {
  auto [entry, isNew] =
      spaceQualifiers.try_emplace(unsigned(space), Qualifiers::None);
  if (isNew)
    for (auto variable : lowering.getModule().getOps<VariableOpInterface>())
      if (variable.getSpace() == space)
        entry->second = entry->second | variable.getQualifiers() |
                        getInner(variable.getType());
  return entry->second;
}

/// Those of all that `pointer` may go through or point to.
Qualifiers AccessQualifier::getQualifiers(Value pointer) {
  Qualifiers all = getInner(getPointee(pointer));
  for (Value root = getRootPointer(pointer); pointer != root;
       pointer = pointer.getDefiningOp()->getOperand(0))
    if (auto member = pointer.getDefiningOp<MemberOp>())
      all = all | member.getMember().qualifiers;
  auto address = pointer.getDefiningOp<AddressOfOp>();
  return all | (address ? lowering.getVariable(address).getQualifiers()
                        : getAnyVariable(getSpace(pointer)));
}

//===----------------------------------------------------------------------===//
// Memory that others use
//===----------------------------------------------------------------------===//

/// The accesses to coherent or volatile buffers.
SmallVector<Operation *> AccessQualifier::findSharedAccesses() {
  SmallVector<Operation *> shared;
  for (Operation *access : bufferAccesses) {
    Qualifiers qualifiers = isVolatile(access)
                                ? Qualifiers::Volatile
                                : getQualifiers(access->getOperand(0));
    sharing.signals |= bitEnumContainsAny(qualifiers, Qualifiers::Volatile);
    if (bitEnumContainsAny(qualifiers, kShared))
      shared.push_back(access);
  }
  return shared;
}

/// The first access to a coherent or volatile image, or null.
Operation *AccessQualifier::findSharedImageAccess() {
  Operation *first = nullptr;
  for (Operation *access : imageAccesses) {
    auto load = access->getOperand(0).getDefiningOp<LoadOp>();
    Qualifiers qualifiers = load && getSpace(load.getPointer()) == Space::Handle
                                ? getQualifiers(load.getPointer())
                                : getAnyVariable(Space::Handle);
    // A volatile texel is a signal, and is ordered, in itself.
    if (bitEnumContainsAny(qualifiers, Qualifiers::Volatile)) {
      sharing.signals = true;
      ordered = ordered | Semantics::Images;
    }
    if (!first && bitEnumContainsAny(qualifiers, kShared))
      first = access;
  }
  return first;
}

void AccessQualifier::qualifyShared() {
  SmallVector<Operation *> buffers = findSharedAccesses();
  Operation *image = findSharedImageAccess();
  sharing.usesCoherent = image || !buffers.empty();

  // Coherence shows only to a stage that signals or orders its accesses.
  if (!buffers.empty() &&
      (sharing.signals || bitEnumContainsAny(ordered, Semantics::Buffers))) {
    llvm::for_each(buffers, makeVolatile);
    ModuleOp module = lowering.getModule();
    module->setAttr(MSLDialect::kCoherent, UnitAttr::get(module.getContext()));
  }

  // Under an interlock, raster order groups pass the texels on.
  if (!image || lowering.options.weakMemoryOrder ||
      lowering.getEntryPoint().getModel().hasInterlock())
    return;
  // It takes both to pass texels to another workgroup, so no other stage is
  // refused for the version that was given.
  bool orders = bitEnumContainsAny(ordered, Semantics::Images);
  if (lowering.options.version ? sharing.signals && orders
                               : sharing.signals || orders)
    lowering.require(Feature::CoherentTextures, image->getLoc(),
                     kWeakOrderOffer);
}

/// C++ cannot copy a volatile struct, so this goes vector by vector.
static void copyVolatile(ShaderBuilder &b, Value target, Value source) {
  Type type = getPointee(target);
  if (auto array = dyn_cast<ArrayType>(type))
    return b.forEach(b.length(array), [&](Value index) {
      Value element = b.element(target, index);
      copyVolatile(b, element, b.element(source, index));
    });
  if (isa<StructType, MatrixType>(type)) {
    for (unsigned index : llvm::seq(getPartCount(type))) {
      Value part = b.part(target, index);
      copyVolatile(b, part, b.part(source, index));
    }
    return;
  }
  auto load = LoadOp::create(b, source);
  auto store = StoreOp::create(b, target, load);
  makeVolatile(getSpace(source) == Space::Workgroup ? load.getOperation()
                                                    : store.getOperation());
}

static void makeWorkgroupAccessVolatile(Operation *access) {
  Value pointer = access->getOperand(0);
  Type type = getPointee(pointer);
  if (isScalarOrVector(type))
    return makeVolatile(access);
  ShaderBuilder b(access);
  if (auto store = dyn_cast<StoreOp>(access)) {
    copyVolatile(b, pointer, b.var(type, store.getValue()));
    return store.erase();
  }
  Value copy = b.var(type);
  copyVolatile(b, copy, pointer);
  replaceOp(access, b.load(copy));
}

//===----------------------------------------------------------------------===//
// Two views of the same bytes
//===----------------------------------------------------------------------===//

/// Those of the resources that `accept` whose binding another of them has too.
static DenseSet<Operation *>
findSharedBindings(ModuleOp module, function_ref<bool(ResourceOp)> accept) {
  DenseSet<Operation *> shared;
  llvm::SmallDenseMap<DescriptorPlace, ResourceOp, 8> owners;
  for (ResourceOp resource : module.getOps<ResourceOp>()) {
    std::optional<DescriptorPlace> place = getDescriptorPlace(resource);
    if (!place || !accept(resource))
      continue;
    auto [owner, isNew] = owners.try_emplace(*place, resource);
    if (!isNew)
      shared.insert_range(std::array{owner->second, resource});
  }
  return shared;
}

DenseSet<Operation *> msl::findAliasedImages(ModuleOp module) {
  auto isStorage = [](ResourceOp resource) {
    return isStorageImage(resource.getImage());
  };
  DenseSet<Operation *> aliased = findSharedBindings(module, isStorage);
  for (ResourceOp resource : module.getOps<ResourceOp>())
    if (bitEnumContainsAny(resource.getQualifiers(), Qualifiers::Aliased) &&
        isStorage(resource))
      aliased.insert(resource);
  return aliased;
}

static bool isStruct(Value pointer) {
  return isa<StructType>(stripArrays(getPointee(pointer)));
}

/// Metal's compiler takes accesses through two types, or through two arguments,
/// to be independent, unless both are volatile.
void AccessQualifier::qualifyOverlapping() {
  auto writes = [](Operation *access) { return !isa<LoadOp>(access); };
  if (bufferAtomics.empty() && llvm::none_of(bufferAccesses, writes))
    return;
  DenseSet<Operation *> shared =
      findSharedBindings(lowering.getModule(), [](ResourceOp resource) {
        return resource.getSpace() == Space::Storage;
      });
  // A struct that is passed by its address is read as another, tighter one.
  bool allMayOverlap = llvm::any_of(bufferAccesses, [](Operation *access) {
    Value root = getRootPointer(access->getOperand(0));
    return getSpace(root) == Space::Storage &&
           !root.getDefiningOp<AddressOfOp>() && isStruct(root);
  });

  for (Value pointer : castPointers) {
    auto address = getUncastRoot(pointer).getDefiningOp<AddressOfOp>();
    if (!address)
      allMayOverlap = true;
    else if (auto buffer =
                 lowering.lookup<ResourceOp>(address.getVariableAttr()))
      shared.insert(buffer);
  }

  SmallVector<Operation *> overlapping;
  // Each view is a variable, or else the type that an address points to.
  llvm::SmallDenseSet<std::pair<Operation *, Type>, 4> views;
  bool differ = false;
  for (Operation *access :
       llvm::concat<Operation *>(bufferAccesses, bufferAtomics)) {
    Value pointer = access->getOperand(0), root = getRootPointer(pointer);
    auto address = root.getDefiningOp<AddressOfOp>();
    Operation *buffer = address ? lowering.getVariable(address) : nullptr;
    bool isPhysical = getSpace(root) == Space::Physical;
    if (!isPhysical && !allMayOverlap &&
        !(buffer ? shared.contains(buffer) : !shared.empty()) &&
        !bitEnumContainsAny(getQualifiers(pointer), Qualifiers::Aliased))
      continue;
    overlapping.push_back(access);
    views.insert({buffer, getPointee(root)});
    // One pointer that was passed or chosen may lead into either of two
    // buffers, and one member of a struct may lie over another.
    differ |= views.size() > 1 ||
              (isPhysical ? computesAddresses && isStruct(root) &&
                                getPartCount(stripArrays(getPointee(root))) > 1
                          : !buffer);
  }
  if (differ && llvm::any_of(overlapping, writes))
    llvm::for_each(overlapping, makeVolatile);
}

/// Metal's functions take no volatile pointer. They have no type either, so
/// only two arguments over the same bytes could mislead its compiler.
void AccessQualifier::checkMatrixAccesses() {
  bool isOrdered = !lowering.options.weakMemoryOrder && sharing.signals &&
                   bitEnumContainsAny(ordered, Semantics::Buffers);
  for (Operation *access : matrixAccesses) {
    Value pointer = access->getOperand(0);
    while (isa_and_nonnull<BitcastOp, OffsetOp>(pointer.getDefiningOp()) &&
           isa<PointerType>(pointer.getDefiningOp()->getOperand(0).getType()))
      pointer = pointer.getDefiningOp()->getOperand(0);
    Qualifiers banned = Qualifiers::Volatile;
    if (getSpace(pointer) == Space::Storage)
      banned |= Qualifiers::Aliased;
    if (getSpace(pointer) != Space::Workgroup && isOrdered)
      banned |= Qualifiers::Coherent;
    banned &=
        isVolatile(access) ? Qualifiers::Volatile : getQualifiers(pointer);
    if (banned != Qualifiers::None && !lowering.hasRefused())
      lowering.refuse(access->getLoc())
          << "Metal cannot load or store a cooperative matrix in memory that "
             "is "
          << stringifyQualifiers(banned);
  }
}

Sharing AccessQualifier::run() {
  forEachOpOf<MatrixLoadOp, MatrixStoreOp, LoadOp, StoreOp, ImageLoadOp,
              ImageStoreOp, AtomicOp, FenceOp, BarrierOp, BitcastOp>(
      lowering.getModule(), [&](Operation *op) { visit(op); });
  qualifyShared();
  qualifyOverlapping();
  checkMatrixAccesses();
  for (Operation *access : workgroupAccesses)
    if (isVolatile(access) ||
        bitEnumContainsAny(getQualifiers(access->getOperand(0)),
                           Qualifiers::Volatile))
      makeWorkgroupAccessVolatile(access);
  return sharing;
}

Sharing msl::qualifyAccesses(Lowering &lowering) {
  return AccessQualifier(lowering).run();
}
