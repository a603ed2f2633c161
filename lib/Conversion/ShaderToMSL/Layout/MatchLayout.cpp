//===- MatchLayout.cpp - Access buffers in their declared layout ----------===//
//
// Buffers get the physical types of Placement.h, and each access is rebuilt on
// those. A pointer that is passed, stored or selected keeps its logical type as
// a mere address: whoever uses it casts it to the tight placement, which is
// right for any alignment.
//
//===----------------------------------------------------------------------===//

#include "Lowering.h"
#include "Placement.h"

namespace mlir::shader::msl {
#define GEN_PASS_DEF_MATCHLAYOUTPASS
#include "ShaderDialect/Conversion/ShaderToMSL/Passes.h.inc"
} // namespace mlir::shader::msl

using namespace mlir;
using namespace mlir::shader;
using namespace mlir::shader::msl;
using Step = Placement::Step;

namespace {
/// What a logical pointer has become.
struct Reference {
  Value pointer;
  const Placement *placement;
  /// If set, this means that column of a row-major matrix.
  Value column = {};
};

class LayoutMatcher {
public:
  explicit LayoutMatcher(Lowering &lowering) : lowering(lowering) {}
  void run();

private:
  void visit(Operation *op);
  void rewriteAccess(ShaderBuilder &b, Operation *op, Reference base);
  void rewriteOffset(ShaderBuilder &b, OffsetOp op);
  Value getAddress(ShaderBuilder &b, Operation *user, Reference reference);
  /// Nothing if `pointer` serves as it is, unless `always`.
  std::optional<Reference> lookup(ShaderBuilder &b, Value pointer, bool always);
  bool hasSparePadding(Value pointer);

  /// Without 64-bit integers, no buffer is large enough to need them.
  Value scale(ShaderBuilder &b, Value index, uint64_t stride) {
    Type wide = b.getIntegerType(lowering.targets(Feature::Int64) ? 64 : 32,
                                 /*isSigned=*/true);
    return b.mul(b.convert(index, wide), b.integer(wide, stride));
  }
  Reference getMember(ShaderBuilder &b, Reference base, unsigned index);
  /// An element of an array, or a stored vector of a matrix.
  Reference getStored(ShaderBuilder &b, Reference base, Value index);
  Reference getComponent(ShaderBuilder &b, Reference base, Value index);
  Reference getElement(ShaderBuilder &b, Reference base, Value index);
  Reference getPart(ShaderBuilder &b, Reference base, unsigned index);
  Value load(ShaderBuilder &b, Reference from);
  void store(ShaderBuilder &b, Reference to, Value value);

  Lowering &lowering;
  Placer placer;
  llvm::SmallDenseMap<StringAttr, const Placement *> resources;
  llvm::SmallDenseMap<Value, Reference, 16> references;
  SmallVector<Operation *> replaced;
  /// Of the access being rewritten.
  bool isVolatile = false;
};
} // namespace

static LayoutRule getDefaultRule(Space space) {
  return space == Space::Uniform ? LayoutRule::Std140 : LayoutRule::Std430;
}

static Value castPointer(ShaderBuilder &b, Value pointer, Type pointee) {
  return b.bitcast(pointer, PointerType::get(pointee, getSpace(pointer)));
}

static Value addBytes(ShaderBuilder &b, Value pointer, Value bytes,
                      Type pointee) {
  Value start = castPointer(b, pointer, b.getIntegerType(8, /*isSigned=*/true));
  return castPointer(b, OffsetOp::create(b, start.getType(), start, bytes, 1),
                     pointee);
}

//===----------------------------------------------------------------------===//
// Parts
//===----------------------------------------------------------------------===//

Reference LayoutMatcher::getMember(ShaderBuilder &b, Reference base,
                                   unsigned index) {
  const Placement::Part &part = base.placement->parts[index];
  if (part.step == Step::Direct)
    return {b.part(base.pointer, part.index), part.placement};
  return {
      addBytes(b, base.pointer, b.u32(part.bytes), part.placement->physical),
      part.placement};
}

Reference LayoutMatcher::getStored(ShaderBuilder &b, Reference base,
                                   Value index) {
  const Placement::Part &part = base.placement->parts[0];
  if (part.step == Step::ByOffset)
    return {addBytes(b, base.pointer, scale(b, index, part.bytes),
                     part.placement->physical),
            part.placement};
  Value element = b.element(base.pointer, index);
  return {part.step == Step::Padded ? b.part(element, 0) : element,
          part.placement};
}

Reference LayoutMatcher::getComponent(ShaderBuilder &b, Reference base,
                                      Value index) {
  Type scalar = getScalarType(base.placement->logical);
  return {ElementOp::create(b, PointerType::get(scalar, getSpace(base.pointer)),
                            base.pointer, index),
          &placer.place(scalar, {LayoutRule::Std430})};
}

Reference LayoutMatcher::getElement(ShaderBuilder &b, Reference base,
                                    Value index) {
  if (base.column)
    return getComponent(b, getStored(b, base, index), base.column);
  if (base.placement->isRowMajor)
    return {base.pointer, base.placement, index};
  return base.placement->parts.empty() ? getComponent(b, base, index)
                                       : getStored(b, base, index);
}

Reference LayoutMatcher::getPart(ShaderBuilder &b, Reference base,
                                 unsigned index) {
  if (isa<StructType>(base.placement->logical))
    return getMember(b, base, index);
  Value position = b.integer(b.getSIntType(), index);
  return base.column ? getElement(b, base, position)
                     : getStored(b, base, position);
}

//===----------------------------------------------------------------------===//
// Loads and stores
//===----------------------------------------------------------------------===//

/// The type whose parts `getPart` gives.
static Type getStoredType(Reference reference) {
  Type type = reference.placement->logical;
  if (!reference.placement->isRowMajor)
    return type;
  auto matrix = cast<MatrixType>(type);
  return reference.column ? Type(matrix.getColumnType()) : matrix.transpose();
}

Value LayoutMatcher::load(ShaderBuilder &b, Reference from) {
  const Placement &placement = *from.placement;
  Type type = getStoredType(from);
  bool isLeaf = placement.parts.empty() && !isa<StructType>(type);
  bool isWhole = !from.column && !isVolatile &&
                 (placement.isSame || isa<MatrixType>(placement.physical));
  auto array = dyn_cast<ArrayType>(type);
  Value value;
  if (isLeaf || isWhole) {
    auto access = LoadOp::create(b, from.pointer);
    if (isVolatile)
      access.setIsVolatile(true);
    value = access.getType() == type ? access.getResult()
                                     : RepackOp::create(b, type, access);
  } else if (array && !isShort(array)) {
    value = buildElements(
        b, array, [&](Value i) { return load(b, getStored(b, from, i)); });
  } else {
    value = buildParts(
        b, type, [&](unsigned i) { return load(b, getPart(b, from, i)); });
  }
  if (placement.isRowMajor && !from.column)
    value = b.intrinsic(Intrinsic::Transpose, value, placement.logical);
  return value;
}

void LayoutMatcher::store(ShaderBuilder &b, Reference to, Value value) {
  const Placement &placement = *to.placement;
  Type type = getStoredType(to);
  if (placement.isRowMajor && !to.column)
    value = b.intrinsic(Intrinsic::Transpose, value, type);
  bool isLeaf = placement.parts.empty() && !isa<StructType>(type);
  bool isWhole = !to.column && !isVolatile && !placement.hasPadding &&
                 (placement.isSame || isa<MatrixType>(placement.physical));
  auto array = dyn_cast<ArrayType>(type);
  if (isLeaf || isWhole) {
    // A three-component vector would write its fourth.
    if (auto vector = dyn_cast<VectorType>(type);
        vector && (placement.hasPadding || !placement.isSame)) {
      Type packed = PackedType::get(b.getContext(), vector);
      value = RepackOp::create(b, packed, value);
      to.pointer = castPointer(b, to.pointer, packed);
    }
    StoreOp::create(b, to.pointer, value).setIsVolatile(isVolatile);
  } else if (array && !isShort(array)) {
    Value copy = b.var(type, value);
    b.forEach(b.length(array), [&](Value i) {
      Value element = b.load(b.element(copy, i));
      store(b, getStored(b, to, i), element);
    });
  } else {
    for (unsigned i : llvm::seq(getPartCount(type))) {
      Value part = b.extract(value, i);
      store(b, getPart(b, to, i), part);
    }
  }
}

//===----------------------------------------------------------------------===//
// The walk
//===----------------------------------------------------------------------===//

std::optional<Reference> LayoutMatcher::lookup(ShaderBuilder &b, Value pointer,
                                               bool always) {
  if (auto found = references.find(pointer); found != references.end())
    return found->second;
  bool isAligned = isa_and_nonnull<MemberOp, ElementOp, AddressOfOp>(
      pointer.getDefiningOp());
  if (isAligned && !always)
    return std::nullopt;
  const Placement &placement = placer.place(
      getPointee(pointer), {getDefaultRule(getSpace(pointer)), !isAligned});
  if (placement.isSame && !always)
    return std::nullopt;
  return Reference{castPointer(b, pointer, placement.physical), &placement};
}

/// Padding in the buffers that pass between stages holds nothing, so a store
/// may overwrite it.
bool LayoutMatcher::hasSparePadding(Value pointer) {
  auto address = getRootPointer(pointer).getDefiningOp<AddressOfOp>();
  return address && lowering.lookup<ArgumentOp>(address.getVariableAttr());
}

void LayoutMatcher::rewriteAccess(ShaderBuilder &b, Operation *op,
                                  Reference base) {
  auto member = dyn_cast<MemberOp>(op);
  Reference part = member ? getMember(b, base, member.getIndex())
                          : getElement(b, base, op->getOperand(1));
  if (part.placement->isSame)
    return replaceOp(op, part.pointer);
  references[op->getResult(0)] = part;
  replaced.push_back(op);
}

/// C++ steps by the size of the logical type, which may not be the stride.
void LayoutMatcher::rewriteOffset(ShaderBuilder &b, OffsetOp op) {
  Type pointee = getPointee(op);
  if (!op.getStride() ||
      op.getStride() == getLayout(pointee, LayoutRule::Metal).size)
    return;
  replaceOp(op, addBytes(b, op.getBase(),
                         scale(b, op.getIndex(), op.getStride()), pointee));
}

Value LayoutMatcher::getAddress(ShaderBuilder &b, Operation *user,
                                Reference reference) {
  const Placement &placement = *reference.placement;
  Type type = placement.logical;
  if (auto matrix = dyn_cast<MatrixType>(stripArrays(type));
      matrix && !isa<CompareOp, DistanceOp>(user)) {
    const Placement *inner = &placement;
    while (inner->logical != matrix)
      inner = inner->parts[0].placement;
    LayoutRule rule = getDefaultRule(getSpace(reference.pointer));
    if (inner->isRowMajor ||
        inner->parts[0].bytes != getMatrixStride(matrix, rule, false))
      lowering.refuse(user->getLoc())
          << "a pointer to a matrix cannot carry its row order or stride";
  }
  if (!reference.column)
    return castPointer(b, reference.pointer, type);
  return castPointer(b, getPart(b, reference, 0).pointer,
                     getStoredType(reference));
}

static bool isLaidOut(Value value) {
  auto pointer = dyn_cast<PointerType>(value.getType());
  // `msl-overlay-blocks` makes each block of workgroup memory a cast.
  return pointer && (hasDeclaredLayout(pointer.getSpace()) ||
                     (pointer.getSpace() == Space::Workgroup &&
                      getRootPointer(value).getDefiningOp<BitcastOp>()));
}

void LayoutMatcher::visit(Operation *op) {
  if (auto address = dyn_cast<AddressOfOp>(op)) {
    if (const Placement *placement =
            resources.lookup(address.getVariableAttr().getAttr())) {
      address.getResult().setType(
          PointerType::get(placement->physical, getSpace(address)));
      references[address] = {address, placement};
    }
    return;
  }
  if (llvm::none_of(op->getOpOperands(), [](OpOperand &operand) {
        return isLaidOut(operand.get());
      }))
    return;
  ShaderBuilder b(op);
  bool accesses = isa<MemberOp, ElementOp, LoadOp, StoreOp>(op) &&
                  isLaidOut(op->getOperand(0));
  for (OpOperand &operand : llvm::drop_begin(op->getOpOperands(), accesses))
    if (auto found = references.find(operand.get()); found != references.end())
      operand.set(getAddress(b, op, found->second));
  if (auto offset = dyn_cast<OffsetOp>(op))
    return rewriteOffset(b, offset);
  if (!accesses)
    return;

  auto loadOp = dyn_cast<LoadOp>(op);
  auto storeOp = dyn_cast<StoreOp>(op);
  isVolatile =
      loadOp ? loadOp.getIsVolatile() : storeOp && storeOp.getIsVolatile();
  std::optional<Reference> base =
      lookup(b, op->getOperand(0),
             isVolatile || (storeOp && !hasSparePadding(storeOp.getPointer())));
  if (!base)
    return;
  if (loadOp)
    return replaceOp(op, load(b, *base));
  if (!storeOp)
    return rewriteAccess(b, op, *base);
  store(b, *base, storeOp.getValue());
  op->erase();
}

void LayoutMatcher::run() {
  for (ResourceOp resource : lowering.getModule().getOps<ResourceOp>()) {
    if (!hasDeclaredLayout(resource.getSpace()))
      continue;
    const Placement &placement = placer.placeResource(
        resource.getType(), getDefaultRule(resource.getSpace()));
    if (placement.isSame)
      continue;
    resource.setType(placement.physical);
    resources[resource.getSymNameAttr()] = &placement;
  }
  forEachOp(lowering.getModule(), [&](Operation *op) { visit(op); });
  for (Operation *op : llvm::reverse(replaced))
    op->erase();
}

namespace {
struct MatchLayout : LoweringPass<msl::impl::MatchLayoutPassBase<MatchLayout>> {
  void runOn(Lowering &lowering) override { LayoutMatcher(lowering).run(); }
};
} // namespace
