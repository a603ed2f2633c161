//===- MemoryOps.cpp - Pointers, memory and synchronisation ---------------===//

#include "ShaderDialect/Dialect/Shader/ShaderOps.h"
#include "mlir/IR/BuiltinDialect.h"

using namespace mlir;
using namespace mlir::shader;

Effect shader::getEffect(Operation *op) {
  // Of our ops, just those that ODS calls `Pure` have this trait.
  if (hasTrait<OpTrait::AlwaysSpeculatableImplTrait>(op))
    return Effect::Pure;
  if (isa<StoreOp>(op))
    return Effect::Write;
  if (auto load = dyn_cast<LoadOp>(op)) {
    if (load.getIsVolatile())
      return Effect::Write;
    return isReadOnly(getSpace(load.getPointer())) ? Effect::Pure
                                                   : Effect::Read;
  }
  if (auto intrinsic = dyn_cast<IntrinsicOp>(op))
    return intrinsic.getInfo().effect;
  if (isa<SampleOp, SubgroupReduceOp>(op))
    return Effect::Convergent;
  auto interface = dyn_cast<MemoryEffectOpInterface>(op);
  if (!interface)
    return Effect::Write;
  SmallVector<MemoryEffects::EffectInstance, 2> effects;
  interface.getEffects(effects);
  if (effects.empty())
    return Effect::Pure;
  return hasEffect<MemoryEffects::Write>(op) ? Effect::Write : Effect::Read;
}

Value shader::getRootPointer(Value pointer) {
  while (
      isa_and_nonnull<MemberOp, ElementOp, OffsetOp>(pointer.getDefiningOp()))
    pointer = pointer.getDefiningOp()->getOperand(0);
  return pointer;
}

Value shader::getUncastRoot(Value pointer) {
  while (true) {
    pointer = getRootPointer(pointer);
    auto cast = pointer.getDefiningOp<BitcastOp>();
    if (!cast || !isa<PointerType>(cast.getOperand().getType()))
      return pointer;
    pointer = cast.getOperand();
  }
}

void VarOp::build(OpBuilder &, OperationState &state, Type valueType,
                  StringAttr name, Value init, Space space) {
  if (name)
    state.getOrAddProperties<Properties>().name = name;
  if (init)
    state.addOperands(init);
  state.addTypes(PointerType::get(valueType, space));
}

LogicalResult VarOp::verify() {
  // The last three are module-level variables that a pass has moved here.
  if (!llvm::is_contained({Space::Function, Space::Private, Space::Workgroup,
                           Space::Input, Space::Output},
                          getType().getSpace()))
    return emitOpError() << "cannot be in the "
                         << stringifySpace(getType().getSpace()) << " space";
  Type type = getType().getPointee();
  if (auto array = dyn_cast<ArrayType>(type); array && array.isRuntime())
    return emitOpError("cannot hold a runtime array");
  if (getInit() && getInit().getType() != type)
    return emitOpError() << "expected an initialiser of type " << type
                         << ", found " << getInit().getType();
  return success();
}

LogicalResult ViewOp::verify() {
  if (!isReadOnly(getType().getSpace()))
    return emitOpError("must be in a read-only space");
  return success();
}

void LoadOp::getEffects(
    SmallVectorImpl<MemoryEffects::EffectInstance> &effects) {
  effects.emplace_back(MemoryEffects::Read::get(), &getPointerMutable());
  if (getIsVolatile())
    effects.emplace_back(MemoryEffects::Write::get());
}

static LogicalResult verifyWritable(Operation *op, Value pointer) {
  Space space = getSpace(pointer);
  if (!isReadOnly(space))
    return success();
  InFlightDiagnostic error = op->emitOpError("cannot write to ");
  if (auto address = pointer.getDefiningOp<AddressOfOp>())
    error << address.getVariableAttr() << " in ";
  return error << "the " << stringifySpace(space) << " space";
}

LogicalResult StoreOp::verify() { return verifyWritable(*this, getPointer()); }

Type shader::getPartPointer(Value base, unsigned index) {
  Type part = getPartType(getPointee(base), index);
  return part ? PointerType::get(part, getSpace(base)) : Type();
}

static LogicalResult verifyAccess(Operation *op, unsigned index) {
  Value base = op->getOperand(0), result = op->getResult(0);
  if (getPointee(result) == getPartType(getPointee(base), index) &&
      getSpace(result) == getSpace(base))
    return success();
  return op->emitOpError() << result.getType() << " does not point into "
                           << base.getType();
}

void MemberOp::build(OpBuilder &builder, OperationState &state, Value base,
                     uint32_t index) {
  build(builder, state, getPartPointer(base, index), base, index);
}

LogicalResult MemberOp::verify() {
  if (!isa<StructType>(getPointee(getBase())))
    return emitOpError("expected a pointer to a struct");
  return verifyAccess(*this, getIndex());
}

void ElementOp::build(OpBuilder &builder, OperationState &state, Value base,
                      Value index) {
  build(builder, state, getPartPointer(base, 0), base, index);
}

LogicalResult ElementOp::verify() {
  Type base = getPointee(getBase());
  if (isa<StructType>(base))
    return emitOpError("expected a pointer to an array, matrix or vector");
  // A target's own types know their own parts.
  if (!isa<BuiltinDialect, ShaderDialect>(base.getDialect()))
    return success();
  return verifyAccess(*this, 0);
}

LogicalResult ArrayLengthOp::verify() {
  Type type = getPointee(getBuffer());
  if (auto buffer = dyn_cast<StructType>(type); buffer && buffer.size())
    type = buffer.getMembers().back().type;
  else if (getBuffer().getDefiningOp<MemberOp>())
    type = nullptr;
  if (auto array = dyn_cast_or_null<ArrayType>(type);
      array && array.isRuntime())
    return success();
  return emitOpError("expected a struct that ends in a runtime array");
}

LogicalResult AtomicOp::verify() {
  AtomicKind kind = getKind();
  size_t count = kind == AtomicKind::CompareExchange ? 2
                 : kind == AtomicKind::Load          ? 0
                                                     : 1;
  if (getValues().size() != count)
    return emitOpError() << "expected " << count << " values, found "
                         << getValues().size();
  if (!getResult() != (kind == AtomicKind::Store))
    return emitOpError("has a result unless it is a store");

  Type pointee = getPointee(getPointer());
  if (!isNumericLike(pointee) || getWidth(pointee) != 1)
    return emitOpError() << "expected a pointer to a number, found " << pointee;
  if (isFloatLike(pointee) &&
      llvm::is_contained({AtomicKind::CompareExchange, AtomicKind::And,
                          AtomicKind::Or, AtomicKind::Xor},
                         kind))
    return emitOpError() << stringifyAtomicKind(kind) << " takes integers";

  Type type = getResult() ? getResult().getType() : getValues()[0].getType();
  bool choosesSign = (kind == AtomicKind::Min || kind == AtomicKind::Max) &&
                     isIntegerLike(pointee);
  if (type != (choosesSign ? withSign(pointee, isSignedLike(type)) : pointee) ||
      llvm::any_of(getValues().getTypes(), [&](Type t) { return t != type; }))
    return emitOpError() << "values must have the pointee's type " << pointee;
  return kind == AtomicKind::Load ? success()
                                  : verifyWritable(*this, getPointer());
}

LogicalResult SubgroupReduceOp::verify() {
  bool bitwise = llvm::is_contained(
      {Combiner::And, Combiner::Or, Combiner::Xor}, getCombiner());
  if (isBFloatLike(getType()) ||
      (bitwise ? isFloatLike(getType()) : isBoolLike(getType())))
    return emitOpError() << stringifyCombiner(getCombiner())
                         << " cannot combine " << getType();
  if ((getScan() == Scan::Clustered) !=
      llvm::isPowerOf2_32(getClusterSize().value_or(0)))
    return emitOpError("a cluster size, a power of two, goes with 'clustered'");
  return success();
}

bool shader::followsWithoutWrite(Operation *first, Operation *later,
                                 unsigned distance) {
  for (Operation *op = first; op && distance;
       op = op->getNextNode(), --distance) {
    if (op == later)
      return true;
    if (op->getNumRegions() || getEffect(op) >= Effect::Write)
      break;
  }
  return false;
}
