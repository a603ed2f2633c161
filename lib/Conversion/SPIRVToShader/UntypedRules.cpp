//===- UntypedRules.cpp - Untyped pointers --------------------------------===//
//
// An untyped pointer is a cast of a typed one, which each use looks through.
// Where a shader reads memory as the type that it declared, no cast remains.
//
//===----------------------------------------------------------------------===//

#include "Rules.h"

using namespace mlir;
using namespace mlir::shader;
using namespace mlir::shader::from_spirv;

using Result = FailureOr<Value>;

/// The part of `type` that starts where it does and has no layout besides its
/// own, or null.
static Type getFirstPart(Type type) {
  auto record = dyn_cast<StructType>(type);
  if (!record)
    return isa<ArrayType, VectorType>(type) ? getPartType(type, 0) : nullptr;
  if (!record.size() || record.getMember(0).offset != 0u ||
      record.getMember(0).matrixStride)
    return nullptr;
  return record.getMember(0).type;
}

/// `pointer` as a pointer to `type`, or to what differs from it in its sign.
static Value pointTo(ShaderBuilder &b, Value pointer, Type type) {
  if (auto cast = pointer.getDefiningOp<BitcastOp>();
      cast && isa<PointerType>(cast.getOperand().getType()))
    pointer = cast.getOperand();
  unsigned depth = 0;
  for (Type part = getPointee(pointer); part;
       part = getFirstPart(part), ++depth) {
    if (part != type && !(isIntegerLike(part) && isIntegerLike(type) &&
                          withSign(part, isSignedLike(type)) == type))
      continue;
    while (depth--)
      pointer = b.part(pointer, 0);
    return pointer;
  }
  // No language has a runtime array but at the end of a struct.
  auto array = dyn_cast<ArrayType>(type);
  if (!array || !array.isRuntime())
    return b.bitcast(pointer, PointerType::get(type, getSpace(pointer)));
  Type holder =
      StructType::get(b.getContext(), "Elements",
                      StructMember{b.getStringAttr("values"), array, 0});
  return b.part(b.bitcast(pointer, PointerType::get(holder, getSpace(pointer))),
                0);
}

LogicalResult from_spirv::typePointers(ShaderBuilder &b, Instruction &in) {
  using enum spv::Op;
  spv::Op op = in.getOp();
  if (op == OpCopyMemory && in.isUntyped(1)) {
    if (in.isUntyped(0))
      return in.error() << "one of the pointers must have a type";
    in.operands[1] = pointTo(b, in[1], getPointee(in[0]));
  }
  if (!in.isUntyped(0))
    return success();
  bool isAtomic = in.rule.row
                      ? in.rule.row->meaning.form == Meaning::Atomic
                      : op == OpAtomicIIncrement || op == OpAtomicIDecrement;
  Type type;
  if (op == OpLoad || op == OpStore || isAtomic)
    type = in.type ? in.type : in[1].getType();
  else if (op == OpCopyMemory)
    type = getPointee(in[1]);
  else if (op == OpCooperativeMatrixLoadKHR ||
           op == OpCooperativeMatrixStoreKHR)
    type = b.getIntegerType(8, /*isSigned=*/false); // The stride counts bytes.
  else if (llvm::is_contained({OpAccessChain, OpInBoundsAccessChain,
                               OpPtrAccessChain, OpInBoundsPtrAccessChain,
                               OpArrayLength},
                              op))
    return in.error() << "expected a pointer with a type";
  if (type)
    in.operands[0] = pointTo(b, in[0], type);
  return success();
}

/// As `typed`, for an instruction that starts with the type of its pointee.
template <Lowering typed>
static Result lowerWithType(ShaderBuilder &b, const Instruction &in) {
  Type type = in[0].getType();
  if (isa<MatrixType>(stripArrays(type)))
    return in.error() << "a matrix has no layout outside a struct";
  Instruction rest = in;
  rest.operands.erase(rest.operands.begin());
  rest.operands[0] = pointTo(b, rest[0], type);
  Result result = typed(b, rest);
  return failed(result) ? result : b.bitcast(*result, in.type);
}

static Result lowerSizedCopy(ShaderBuilder &b, const Instruction &in) {
  ArrayRef<int32_t> literals = in.literals;
  uint32_t bytes = literals.empty() ? 0 : literals.consume_front();
  if (!llvm::is_contained({1u, 2u, 4u}, bytes))
    return in.error() << "expected to move 1, 2 or 4 bytes at a time";
  Access target(literals),
      source = literals.empty() ? target : Access(literals);
  target.alignment = source.alignment = 0;
  Type array = ArrayType::get(b.getIntegerType(8 * bytes, false), 0, bytes);
  Value to = pointTo(b, in[0], array), from = pointTo(b, in[1], array);
  Value size = b.convert(b.withSign(in[2], false), b.getUIntType());
  b.forEach(b.div(size, b.u32(bytes)), [&](Value index) {
    auto load = LoadOp::create(b, b.element(from, index));
    source.applyTo(in.converter, load);
    target.applyTo(in.converter,
                   StoreOp::create(b, b.element(to, index), load));
  });
  return Value();
}

static Result lowerSizeOf(ShaderBuilder &b, const Instruction &in) {
  return Value(SizeOfOp::create(b, in.type, in[0].getType()));
}

ArrayRef<Rule> from_spirv::getUntypedRules() {
  using enum spv::Op;
  static constexpr Rule kRules[] = {
      {OpUntypedAccessChainKHR, lowerWithType<lowerAccessChain>, "p.p."},
      {OpUntypedInBoundsAccessChainKHR, lowerWithType<lowerAccessChain>,
       "p.p."},
      {OpUntypedPtrAccessChainKHR, lowerWithType<lowerPointerChain>, "p.px."},
      {OpUntypedInBoundsPtrAccessChainKHR, lowerWithType<lowerPointerChain>,
       "p.px."},
      {OpUntypedArrayLengthKHR, lowerWithType<lowerArrayLength>, "x.p"},
      {OpCopyMemorySized, lowerSizedCopy, ".ppx"},
      {OpConstantSizeOfEXT, lowerSizeOf, "x."},
  };
  return kRules;
}

/// Workgroup memory has a layout only if it is declared as blocks.
static bool hasLooseWorkgroupMemory(ModuleOp module) {
  return llvm::any_of(module.getOps<GlobalOp>(), [](GlobalOp global) {
    return global.getSpace() == Space::Workgroup &&
           !isWorkgroupBlock(global.getSpace(), global.getType());
  });
}

LogicalResult from_spirv::finishPointerCasts(ModuleOp module) {
  bool castsWorkgroup = false;
  SmallVector<Operation *> pointers;
  forEachOpOf<BitcastOp, MemberOp, ElementOp, OffsetOp>(
      module, [&](Operation *op) {
        if (isa<PointerType>(op->getResult(0).getType()))
          pointers.push_back(op);
      });
  for (Operation *op : llvm::reverse(pointers)) {
    Space space = getSpace(op->getResult(0));
    if (op->use_empty())
      op->erase();
    else if (isa<BitcastOp>(op) && !hasDeclaredLayout(space) &&
             space != Space::Workgroup)
      return emitError(op->getLoc())
             << "the " << stringifySpace(space)
             << " space has no layout, so a pointer into it must keep its type";
    else if (isa<BitcastOp>(op) && space == Space::Workgroup &&
             !std::exchange(castsWorkgroup, true) &&
             hasLooseWorkgroupMemory(module))
      return emitError(op->getLoc(),
                       "workgroup memory has a layout only in blocks, so a "
                       "pointer into it must keep its type");
  }
  return success();
}
