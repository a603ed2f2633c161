//===- QualifyAccesses.cpp - Volatile and coherent accesses ---------------===//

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
  void qualifyShared();
  void qualifyImages();
  void qualifyOverlapping();

  Lowering &lowering;
  Sharing sharing;
  /// The kinds of memory that it orders across the device.
  Semantics ordered = Semantics::None;
  SmallVector<Operation *> bufferAccesses, imageAccesses, workgroupAccesses;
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

static bool isVolatile(Operation *access) {
  auto load = dyn_cast<LoadOp>(access);
  return load ? load.getIsVolatile() : cast<StoreOp>(access).getIsVolatile();
}

static void setVolatile(Operation *access) {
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
        noteOrder(atomic.getScope(), atomic.getSemantics());
      })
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

void AccessQualifier::qualifyShared() {
  SmallVector<Operation *> shared;
  for (Operation *access : bufferAccesses) {
    Qualifiers qualifiers = getQualifiers(access->getOperand(0));
    if (isVolatile(access))
      qualifiers = Qualifiers::Volatile;
    sharing.signals |= bitEnumContainsAny(qualifiers, Qualifiers::Volatile);
    if (bitEnumContainsAny(qualifiers, kShared))
      shared.push_back(access);
  }
  sharing.usesCoherent |= !shared.empty();
  // Coherence shows only to a stage that signals or orders its accesses.
  if (shared.empty() ||
      !(sharing.signals || bitEnumContainsAny(ordered, Semantics::Buffers)))
    return;
  for (Operation *access : shared)
    setVolatile(access);
  ModuleOp module = lowering.getModule();
  module->setAttr(MSLDialect::kCoherent, UnitAttr::get(module.getContext()));
}

void AccessQualifier::qualifyImages() {
  Operation *first = nullptr;
  for (Operation *access : imageAccesses) {
    auto load = access->getOperand(0).getDefiningOp<LoadOp>();
    Qualifiers qualifiers = load && getSpace(load.getPointer()) == Space::Handle
                                ? getQualifiers(load.getPointer())
                                : getAnyVariable(Space::Handle);
    sharing.signals |= bitEnumContainsAny(qualifiers, Qualifiers::Volatile);
    if (!first && bitEnumContainsAny(qualifiers, kShared))
      first = access;
  }
  sharing.usesCoherent |= first != nullptr;
  // Under an interlock, raster order groups pass the texels on.
  if (!first || lowering.options.weakMemoryOrder ||
      lowering.getEntryPoint().getModel().hasInterlock())
    return;
  // Only a stage that does both can pass texels to another workgroup, so no
  // other is refused for the version that was given.
  bool orders = bitEnumContainsAny(ordered, Semantics::Images);
  if (lowering.options.version ? sharing.signals && orders
                               : sharing.signals || orders)
    lowering.require(Feature::CoherentTextures, first->getLoc(),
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
  setVolatile(getSpace(source) == Space::Workgroup ? load.getOperation()
                                                   : store.getOperation());
}

static void makeWorkgroupAccessVolatile(Operation *access) {
  Value pointer = access->getOperand(0);
  Type type = getPointee(pointer);
  if (isScalarOrVector(type))
    return setVolatile(access);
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

/// The buffers that share their binding with another.
static DenseSet<Operation *> findSharedBindings(ModuleOp module) {
  DenseSet<Operation *> shared;
  llvm::SmallDenseMap<std::pair<uint64_t, uint64_t>, ResourceOp, 8> owners;
  for (ResourceOp buffer : module.getOps<ResourceOp>()) {
    if (buffer.getSpace() != Space::Storage || !buffer.getBinding())
      continue;
    auto [owner, isNew] = owners.try_emplace(
        {buffer.getSet().value_or(0), *buffer.getBinding()}, buffer);
    if (!isNew)
      shared.insert_range(std::array{owner->second, buffer});
  }
  return shared;
}

/// Metal's compiler takes accesses through two types, or through two arguments,
/// to be independent, unless both are volatile.
void AccessQualifier::qualifyOverlapping() {
  if (llvm::none_of(bufferAccesses, llvm::IsaPred<StoreOp>))
    return;
  DenseSet<Operation *> shared = findSharedBindings(lowering.getModule());
  // A struct that is passed by its address is read as another, tighter one.
  bool passesStructs = llvm::any_of(bufferAccesses, [](Operation *access) {
    Value root = getRootPointer(access->getOperand(0));
    return getSpace(root) == Space::Storage &&
           !root.getDefiningOp<AddressOfOp>() &&
           isa<StructType>(stripArrays(getPointee(root)));
  });

  SmallVector<Operation *> overlapping;
  SmallPtrSet<const void *, 4> views;
  for (Operation *access : bufferAccesses) {
    Value pointer = access->getOperand(0), root = getRootPointer(pointer);
    auto address = root.getDefiningOp<AddressOfOp>();
    Operation *buffer = address ? lowering.getVariable(address) : nullptr;
    if (getSpace(root) != Space::Physical && !passesStructs &&
        !(buffer ? shared.contains(buffer) : !shared.empty()) &&
        !bitEnumContainsAny(getQualifiers(pointer), Qualifiers::Aliased))
      continue;
    overlapping.push_back(access);
    views.insert(buffer ? buffer : getPointee(root).getAsOpaquePointer());
    // A pointer that was passed or chosen may lead into either of two buffers.
    if (!buffer && getSpace(root) == Space::Storage)
      views.insert(nullptr);
  }
  if (views.size() > 1 && llvm::any_of(overlapping, llvm::IsaPred<StoreOp>))
    for (Operation *access : overlapping)
      setVolatile(access);
}

Sharing AccessQualifier::run() {
  forEachOpOf<LoadOp, StoreOp, ImageLoadOp, ImageStoreOp, AtomicOp, FenceOp,
              BarrierOp>(lowering.getModule(),
                         [&](Operation *op) { visit(op); });
  qualifyShared();
  qualifyImages();
  qualifyOverlapping();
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
