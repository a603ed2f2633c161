//===- LowerSubscripts.cpp - Search for computed indices ------------------===//
//
//   x = table[n];
// becomes
//   for (int k = 0; k < 8; ++k) { if (k == n) { x = table[k]; break; } }
//
//===----------------------------------------------------------------------===//

#include "../IndexFlow.h"
#include "ShaderDialect/Dialect/Shader/Transforms/Passes.h"
#include "ShaderDialect/Dialect/Shader/Transforms/Transforms.h"

namespace mlir::shader {
#define GEN_PASS_DEF_LOWERSUBSCRIPTSPASS
#include "ShaderDialect/Dialect/Shader/Transforms/Passes.h.inc"
} // namespace mlir::shader

using namespace mlir;
using namespace mlir::shader;

/// Whether `value` is built from constants and loop indices alone.
static bool isStatic(Value value, unsigned depth = 0) {
  Operation *op = value.getDefiningOp();
  if (!op)
    return isLoopIndex(value);
  if (isa<ConstantOp>(op))
    return true;
  return depth < kMaxSubscriptDepth &&
         isa<AddOp, SubOp, MulOp, DivOp, NegOp, ConvertOp>(op) &&
         llvm::all_of(
             op->getOperands(),
             [&](Value operand) { return isStatic(operand, depth + 1); });
}

/// A temporary would hide the loop index from the target's compiler.
static void keepInline(Value value) {
  Operation *op = value.getDefiningOp();
  if (!op || isa<ConstantOp>(op))
    return;
  op->setAttr(ShaderDialect::kInline, UnitAttr::get(op->getContext()));
  llvm::for_each(op->getOperands(), keepInline);
}

static bool isComputed(Operation *step) {
  auto element = dyn_cast<ElementOp>(step);
  return element && !isStatic(element.getIndex());
}

static unsigned getDepth(Value index) {
  unsigned depth = 0;
  if (Operation *op = index.getDefiningOp())
    for (Value operand : op->getOperands())
      depth = std::max(depth, getDepth(operand) + 1);
  return depth;
}

/// A place cannot be split, and shares a parser's depth with the statements
/// around it. The subscript that would overdraw that is searched for instead.
static void hideIfTooDeep(ElementOp element) {
  constexpr unsigned kMaxLevels = 14, kMaxStatementLevels = 10;
  Value index = element.getIndex();
  if (!isStatic(index) || !getDepth(index))
    return;
  unsigned levels = 0;
  for (Operation *op = element->getParentOp();
       !isa<FuncOp>(op) && levels < kMaxStatementLevels; op = op->getParentOp())
    levels += isa<SwitchOp>(op) ? 2 : 1;
  for (Operation *step : getAccessPath(element))
    levels += isComputed(step)       ? 3
              : isa<ElementOp>(step) ? 1 + getDepth(step->getOperand(1))
                                     : 0;
  if (levels <= kMaxLevels)
    return;
  ShaderBuilder b(element);
  element.getIndexMutable().assign(
      b.load(b.var(index.getType(), index, "index")));
}

/// Whether the one computed subscript of `pointer` follows a uniform's name.
static bool isUniformElement(Value pointer) {
  SmallVector<Operation *, 4> path = getAccessPath(pointer);
  return getSpace(pointer) == Space::Handle && !isHandle(getPointee(pointer)) &&
         llvm::none_of(llvm::drop_begin(path), isComputed);
}

static bool isSearched(Value pointer) {
  return isa<PointerType>(pointer.getType()) &&
         llvm::any_of(getAccessPath(pointer), isComputed);
}

/// Applies `access` to the place that `path` leads to from `base`.
static void search(ShaderBuilder &b, Value base, ArrayRef<Operation *> path,
                   function_ref<void(Value)> access) {
  for (; !path.empty() && !isComputed(path.front()); path = path.drop_front())
    base = repeatAccess(b, path.front(), base);
  if (path.empty())
    return access(base);
  Value index =
      b.convert(b.withSign(path.front()->getOperand(1), true), b.getSIntType());
  b.repeat(getPartCount(getPointee(base)), "k", [&](Value candidate) {
    b.ifThen(b.compare(Predicate::EQ, candidate, index), [&] {
      search(b, b.element(base, candidate), path.drop_front(), access);
      BreakOp::create(b);
    });
  });
  std::prev(b.getInsertionPoint())
      ->setDiscardableAttr(ShaderDialect::kSearch, b.getUnitAttr());
}

static void lowerAccess(Operation *op) {
  ShaderBuilder b(op);
  Value pointer = op->getOperand(0);
  SmallVector<Operation *, 4> path = getAccessPath(pointer);
  if (auto store = dyn_cast<StoreOp>(op)) {
    search(b, getRootPointer(pointer), path,
           [&](Value place) { b.store(place, store.getValue()); });
    op->erase();
  } else {
    Value found = b.var(getPointee(pointer), {}, "element");
    search(b, getRootPointer(pointer), path,
           [&](Value place) { b.store(found, b.load(place)); });
    replaceOp(op, b.load(found));
  }
  eraseUnusedPath(pointer);
}

/// Passes a copy of each element that must be searched for.
static void copyArguments(CallOp call) {
  for (OpOperand &argument : call->getOpOperands()) {
    Value pointer = argument.get();
    if (!isSearched(pointer))
      continue;
    ShaderBuilder b(call);
    argument.set(b.var(getPointee(pointer), {}, "element"));
    copyPlace(b, argument.get(), pointer);
    b.setInsertionPointAfter(call);
    copyPlace(b, pointer, argument.get());
  }
}

void shader::lowerSubscripts(FuncOp function, bool exceptUniforms) {
  llvm::for_each(collectOps<ElementOp>(function), hideIfTooDeep);
  llvm::for_each(collectOps<CallOp>(function), copyArguments);
  forEachOp(function, [&](Operation *op) {
    if (isa<LoadOp, StoreOp>(op) && isSearched(op->getOperand(0)) &&
        !(exceptUniforms && isUniformElement(op->getOperand(0))))
      lowerAccess(op);
  });
  for (ElementOp element : collectOps<ElementOp>(function))
    if (!isComputed(element))
      keepInline(element.getIndex());
}

namespace {
struct LowerSubscripts
    : shader::impl::LowerSubscriptsPassBase<LowerSubscripts> {
  using Base::Base;

  void runOnOperation() override {
    ModuleOp module = getOperation();
    bool exceptUniforms =
        exceptVertexUniforms &&
        llvm::all_of(module.getOps<EntryPointOp>(), [](EntryPointOp entry) {
          return entry.getStage() == Stage::Vertex;
        });
    for (FuncOp function : module.getOps<FuncOp>())
      lowerSubscripts(function, exceptUniforms);
  }
};
} // namespace
