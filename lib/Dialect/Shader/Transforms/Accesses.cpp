//===- Accesses.cpp - Moving the uses of a variable elsewhere -------------===//

#include "ShaderDialect/Dialect/Shader/Transforms/Accesses.h"
#include "ShaderDialect/Dialect/Shader/Transforms/Utils.h"
#include "mlir/IR/IRMapping.h"

using namespace mlir;
using namespace mlir::shader;

static void collectAccesses(Value pointer,
                            SmallVectorImpl<Operation *> &found) {
  for (Operation *user : pointer.getUsers())
    if (isa<MemberOp, ElementOp>(user))
      collectAccesses(user->getResult(0), found);
    else
      found.push_back(user);
}

namespace {
struct Splitter {
  /// The array at `pointer`, if it takes a loop.
  ArrayType getLongArray(Value pointer) const {
    auto array = dyn_cast<ArrayType>(getPointee(pointer));
    return array && !unrolls && !isShort(array) ? array : nullptr;
  }
  Value load(ShaderBuilder &b, Value pointer);
  void store(ShaderBuilder &b, Value pointer, Value value);

  function_ref<bool(Value)> isWhole;
  bool unrolls;
  SmallVector<Operation *> accesses = {};
};
} // namespace

Value Splitter::load(ShaderBuilder &b, Value pointer) {
  if (isWhole(pointer))
    return accesses.emplace_back(b.load(pointer).getDefiningOp())->getResult(0);
  if (ArrayType array = getLongArray(pointer))
    return buildElements(b, array, [&](Value index) {
      return load(b, b.element(pointer, index));
    });
  return buildParts(b, getPointee(pointer), [&](unsigned index) {
    return load(b, b.part(pointer, index));
  });
}

void Splitter::store(ShaderBuilder &b, Value pointer, Value value) {
  if (isWhole(pointer))
    return accesses.push_back(StoreOp::create(b, pointer, value));
  if (ArrayType array = getLongArray(pointer)) {
    Value source = b.var(array, value);
    return b.forEach(b.length(array), [&](Value index) {
      Value element = b.load(b.element(source, index));
      store(b, b.element(pointer, index), element);
    });
  }
  for (unsigned index : llvm::seq(getPartCount(value.getType()))) {
    Value part = b.extract(value, index);
    store(b, b.part(pointer, index), part);
  }
}

SmallVector<Operation *>
shader::splitAccesses(ArrayRef<AddressOfOp> addresses,
                      function_ref<bool(Value)> isWhole, bool unrolls) {
  SmallVector<Operation *> found;
  for (AddressOfOp address : addresses)
    collectAccesses(address, found);
  Splitter splitter{isWhole, unrolls};
  for (Operation *op : found) {
    ShaderBuilder b(op);
    if (!isa<LoadOp, StoreOp>(op) || isWhole(op->getOperand(0))) {
      splitter.accesses.push_back(op);
    } else if (auto store = dyn_cast<StoreOp>(op)) {
      splitter.store(b, store.getPointer(), store.getValue());
      store.erase();
    } else {
      replaceOp(op, splitter.load(b, op->getOperand(0)));
    }
  }
  return std::move(splitter.accesses);
}

void shader::redirectAccess(Operation *access, Value pointer) {
  Type type = getPointee(access->getOperand(0));
  access->setOperand(0, pointer);
  if (type == getPointee(pointer))
    return;
  ShaderBuilder b(access);
  if (auto store = dyn_cast<StoreOp>(access))
    store.getValueMutable().assign(
        b.convert(store.getValue(), getPointee(pointer)));
  else if (isa<LoadOp>(access))
    replaceOp(access, b.convert(b.load(pointer), type));
}

static void eraseIfUnused(Operation *pointer) {
  for (Operation *user : llvm::make_early_inc_range(pointer->getUsers()))
    if (isa<MemberOp, ElementOp>(user))
      eraseIfUnused(user);
  if (pointer->use_empty())
    pointer->erase();
}

void shader::eraseUnusedPointers(ArrayRef<AddressOfOp> addresses) {
  llvm::for_each(addresses, eraseIfUnused);
}

/// Copies `op` and what lies between it and `step`, with `index` as its index.
static Operation *copyWithIndex(ShaderBuilder &b, Operation *op, ElementOp step,
                                unsigned index) {
  IRMapping operands;
  for (Value operand : op->getOperands()) {
    Operation *source = operand.getDefiningOp();
    if (source == step)
      operands.map(operand, b.part(step.getBase(), index));
    else if (isa_and_nonnull<MemberOp, ElementOp, CombineOp, ImageOfOp,
                             TexelPointerOp>(source) ||
             (isa_and_nonnull<LoadOp>(source) && isHandle(operand.getType())))
      operands.map(operand,
                   copyWithIndex(b, source, step, index)->getResult(0));
  }
  return b.clone(*op, operands);
}

SmallVector<Operation *> shader::enumerateIndex(Operation *op, ElementOp step,
                                                bool runsAll) {
  ShaderBuilder b(op);
  auto results = llvm::map_to_vector(op->getResultTypes(), [&](Type type) {
    return b.var(type, {}, "chosen");
  });
  SmallVector<Operation *> copies;
  Value computed = step.getIndex();
  for (unsigned index : llvm::seq(getPartCount(getPointee(step.getBase())))) {
    if (runsAll)
      copies.push_back(copyWithIndex(b, op, step, index));
    b.ifThen(b.compare(Predicate::EQ, computed,
                       b.integer(computed.getType(), index)),
             [&] {
               if (!runsAll)
                 copies.push_back(copyWithIndex(b, op, step, index));
               for (auto [place, value] :
                    llvm::zip(results, copies.back()->getResults()))
                 b.store(place, value);
             });
  }
  replaceOp(op, llvm::map_to_vector(
                    results, [&](Value place) { return b.load(place); }));
  return copies;
}
