//===- MemoryRules.cpp - Pointers, memory and synchronisation -------------===//

#include "Rules.h"
#include "ShaderDialect/Limits.h"

using namespace mlir;
using namespace mlir::shader;
using namespace mlir::shader::from_spirv;

using Result = FailureOr<Value>;

//===----------------------------------------------------------------------===//
// Loads and stores
//===----------------------------------------------------------------------===//

Access::Access(ArrayRef<int32_t> &literals) {
  auto take = [&] { return literals.empty() ? 0 : literals.consume_front(); };
  uint32_t mask = take();
  auto has = [&](spv::MemoryAccessMask bit) { return mask & uint32_t(bit); };
  isVolatile = has(spv::MemoryAccessMask::Volatile);
  if (has(spv::MemoryAccessMask::Aligned))
    alignment = take();
  for (auto bit : {spv::MemoryAccessMask::MakePointerAvailable,
                   spv::MemoryAccessMask::MakePointerVisible})
    if (has(bit))
      take();
  isNonPrivate = has(spv::MemoryAccessMask::NonPrivatePointer);
}

static Value load(const Instruction &in, Value pointer, const Access &access) {
  auto op = in.converter.b.load(pointer).getDefiningOp<LoadOp>();
  access.applyTo(in.converter, op);
  return op;
}

static Value store(const Instruction &in, Value value, const Access &access) {
  ShaderBuilder &b = in.converter.b;
  access.applyTo(
      in.converter,
      b.make<StoreOp>(nullptr, {in[0], coerce(b, value, getPointee(in[0]))}));
  return nullptr;
}

/// Inputs never change in the shader dialect, but a volatile `HelperInvocation`
/// does when the invocation is demoted.
static bool readsDemotion(const Instruction &in, const Access &access) {
  if (getSpace(in[0]) != Space::Input || !in.type.isInteger(1))
    return false;
  auto input = dyn_cast_or_null<InterfaceOp>(in.converter.findVariable(in[0]));
  return input && input.getIoAttr() &&
         input.getIoAttr().getBuiltin() == Builtin::HelperInvocation &&
         (access.isVolatile ||
          bitEnumContainsAny(input.getQualifiers(), Qualifiers::Volatile));
}

static Result lowerLoad(ShaderBuilder &b, const Instruction &in) {
  ArrayRef<int32_t> literals = in.literals;
  Access access(literals);
  return readsDemotion(in, access)
             ? b.intrinsic(Intrinsic::IsHelper, {}, in.type)
             : load(in, in[0], access);
}

static Result lowerStore(ShaderBuilder &, const Instruction &in) {
  ArrayRef<int32_t> literals = in.literals;
  return store(in, in[1], Access(literals));
}

static Result lowerCopyMemory(ShaderBuilder &, const Instruction &in) {
  ArrayRef<int32_t> literals = in.literals;
  Access target(literals);
  return store(in,
               load(in, in[1], literals.empty() ? target : Access(literals)),
               target);
}

//===----------------------------------------------------------------------===//
// Pointers
//===----------------------------------------------------------------------===//

static Result access(ShaderBuilder &b, const Instruction &in, Value pointer,
                     ArrayRef<Value> indices) {
  for (Value index : indices) {
    Type type = getPointee(pointer);
    if (auto block = dyn_cast<StructType>(type)) {
      std::optional<int64_t> number = getConstantInt(index);
      if (!number || uint64_t(*number) >= block.size())
        return in.error() << "expected a constant below " << block.size()
                          << " to choose a member of " << block.getNameAttr();
      pointer = b.part(pointer, unsigned(*number));
      continue;
    }
    if (!getPartType(type, 0))
      return in.error() << type << " has no elements";
    pointer = b.element(pointer, index);
  }
  return pointer;
}

Result from_spirv::lowerAccessChain(ShaderBuilder &b, const Instruction &in) {
  return access(b, in, in[0], ArrayRef(in.operands).drop_front());
}

static uint32_t getStride(const Instruction &in) {
  return in.literals.empty() ? 0 : in.literals[0];
}

Result from_spirv::lowerPointerChain(ShaderBuilder &b, const Instruction &in) {
  Value pointer = in[0];
  // The step counts as signed, whatever its type says.
  if (getConstantInt(in[1]) != 0)
    pointer = OffsetOp::create(b, pointer.getType(), pointer,
                               b.withSign(in[1], true), getStride(in));
  return access(b, in, pointer, ArrayRef(in.operands).drop_front(2));
}

static Result lowerPointerDifference(ShaderBuilder &b, const Instruction &in) {

  return Value(DistanceOp::create(b, in.type, in[0], in[1],
                                  in.isUntyped(0) ? 1 : getStride(in)));
}

Result from_spirv::lowerArrayLength(ShaderBuilder &b, const Instruction &in) {
  if (uint32_t(in.literals[0]) + 1 != getPartCount(getPointee(in[0])))
    return in.error() << "member " << in.literals[0] << " is not the last";
  return b.convert(ArrayLengthOp::create(b, b.getUIntType(), in[0]), in.type);
}

//===----------------------------------------------------------------------===//
// Atomics and barriers
//===----------------------------------------------------------------------===//

static FailureOr<Scope> getScope(const Instruction &in, unsigned index) {
  if (std::optional<Scope> scope = symbolizeScope(in.literals[index]))
    return *scope;
  return in.error() << in.literals[index] << " is not a scope";
}

/// The scope and semantics that start at literal `index`.
static FailureOr<std::pair<Scope, Semantics>> getOrder(const Instruction &in,
                                                       unsigned index) {
  FailureOr<Scope> scope = getScope(in, index);
  if (failed(scope))
    return failure();
  if (std::optional<Semantics> semantics =
          symbolizeSemantics(in.literals[index + 1]))
    return std::pair(*scope, *semantics);
  return in.error() << in.literals[index + 1] << " are not memory semantics";
}

static Result createAtomic(ShaderBuilder &b, const Instruction &in,
                           AtomicKind kind, Type type,
                           ArrayRef<Value> operands) {
  auto order = getOrder(in, 0);
  if (failed(order))
    return failure();
  if (bitEnumContainsAny(order->second, Semantics::Volatile)) {
    auto texel = in[0].getDefiningOp<TexelPointerOp>();
    in.converter.qualify(texel ? texel.getImage() : in[0],
                         Qualifiers::Volatile);
  }
  SmallVector<Value, 2> values;
  for (Value operand : operands)
    values.push_back(coerce(b, operand, type));
  return Value(AtomicOp::create(b, in.type ? type : Type(), kind, in[0], values,
                                order->first, order->second)
                   .getResult());
}

Result from_spirv::lowerAtomic(ShaderBuilder &b, const Instruction &in) {
  const OpcodeRow &row = *in.rule.row;
  Type type = inDomain(getPointee(in[0]), row.domain);
  if (!isInDomain(type, row.domain))
    return in.error() << "does not apply to " << type;
  return createAtomic(b, in, row.meaning.get<AtomicKind>(), type,
                      ArrayRef(in.operands).drop_front());
}

template <AtomicKind kind>
static Result lowerAtomicStep(ShaderBuilder &b, const Instruction &in) {
  return createAtomic(b, in, kind, getPointee(in[0]), b.integer(in.type, 1));
}

static Result lowerBarrier(ShaderBuilder &b, const Instruction &in) {
  FailureOr<Scope> execution = getScope(in, 0);
  if (failed(execution))
    return failure();
  auto order = getOrder(in, 1);
  if (failed(order))
    return failure();
  BarrierOp::create(b, *execution, order->first, order->second);
  return Value();
}

static Result lowerFence(ShaderBuilder &b, const Instruction &in) {
  auto order = getOrder(in, 0);
  if (failed(order))
    return failure();
  FenceOp::create(b, order->first, order->second);
  return Value();
}

ArrayRef<Rule> from_spirv::getMemoryRules() {
  using enum spv::Op;
  static constexpr Rule kRules[] = {
      {OpLoad, lowerLoad, ".p"},
      {OpStore, lowerStore, ".p."},
      {OpCopyMemory, lowerCopyMemory, ".p"},
      {OpAccessChain, lowerAccessChain, "pp."},
      {OpInBoundsAccessChain, lowerAccessChain, "pp."},
      {OpPtrAccessChain, lowerPointerChain, "ppx."},
      {OpInBoundsPtrAccessChain, lowerPointerChain, "ppx."},
      {OpPtrDiff, lowerPointerDifference, "xp"},
      {OpArrayLength, lowerArrayLength, "xp"},
      {OpAtomicIIncrement, lowerAtomicStep<AtomicKind::Add>, "xp"},
      {OpAtomicIDecrement, lowerAtomicStep<AtomicKind::Sub>, "xp"},
      {OpControlBarrier, lowerBarrier, "."},
      {OpMemoryBarrier, lowerFence, "."},
  };
  return kRules;
}
