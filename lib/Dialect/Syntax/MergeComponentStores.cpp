//===- MergeComponentStores.cpp - Restore swizzled stores -----------------===//
//
//   v.x = e.x; v.y = e.y;       becomes  v.xy = e;
//   v = float3(e, v.z);         becomes  v.xy = e;
//
//===----------------------------------------------------------------------===//

#include "ShaderDialect/Dialect/Shader/Transforms/Erase.h"
#include "ShaderDialect/Dialect/Shader/Transforms/Utils.h"
#include "ShaderDialect/Dialect/Syntax/Passes.h"
#include "ShaderDialect/Dialect/Syntax/SyntaxOps.h"

namespace mlir::shader::syntax {
#define GEN_PASS_DEF_MERGECOMPONENTSTORESPASS
#include "ShaderDialect/Dialect/Syntax/Passes.h.inc"
} // namespace mlir::shader::syntax

using namespace mlir;
using namespace mlir::shader;

static bool isOwnVector(Value pointer) {
  return isa<VectorType>(getPointee(pointer)) &&
         llvm::is_contained({Space::Function, Space::Private, Space::Output},
                            getSpace(pointer));
}

static void storeComponents(Operation *before, Value vector,
                            ArrayRef<int32_t> components, Value value) {
  ShaderBuilder b(before);
  if (!llvm::equal(components,
                   llvm::seq<int32_t>(getWidth(getPointee(vector)))))
    vector = syntax::ComponentsOp::create(
        b, PointerType::get(value.getType(), getSpace(vector)), vector,
        components);
  b.store(vector, value);
}

static void eraseStore(StoreOp store) {
  eraseWithOperands(store, [](Operation *source) {
    return isa<ExtractOp, SwizzleOp, ConstructOp, ElementOp, ConstantOp,
               LoadOp>(source) &&
           getEffect(source) < Effect::Write;
  });
}

/// The closest op before `op` that is not pure.
static Operation *getPreviousAccess(Operation *op) {
  do
    op = op->getPrevNode();
  while (
      isa_and_nonnull<ExtractOp, SwizzleOp, ElementOp, ConstantOp, ConstructOp>(
          op));
  return op;
}

/// Merges the run of stores that ends with the last component of a value.
static void mergeRun(StoreOp last, ExtractOp lastPart) {
  Value value = lastPart.getComposite();
  auto lastTarget = last.getPointer().getDefiningOp<ElementOp>();
  if (!lastTarget || !isOwnVector(lastTarget.getBase()) ||
      !isa<VectorType>(value.getType()))
    return;
  Value vector = lastTarget.getBase();
  SmallVector<int32_t, 4> components(getWidth(value.getType()), -1);
  SmallVector<StoreOp, 4> stores;
  Operation *op = last;
  for (unsigned i = components.size(); i-- > 0; op = getPreviousAccess(op)) {
    auto store = dyn_cast_or_null<StoreOp>(op);
    if (!store)
      return;
    auto part = store.getValue().getDefiningOp<ExtractOp>();
    auto target = store.getPointer().getDefiningOp<ElementOp>();
    if (!part || part.getComposite() != value || part.getIndex() != i ||
        !target || target.getBase() != vector)
      return;
    uint64_t index = getConstantInt(target.getIndex()).value_or(-1);
    if (index >= getWidth(getPointee(vector)) ||
        llvm::is_contained(components, int32_t(index)))
      return;
    components[i] = index;
    stores.push_back(store);
  }
  storeComponents(last, vector, components, value);
  for (StoreOp store : stores)
    eraseStore(store);
}

/// Drops the parts of a stored vector that were just loaded from their place.
static void dropUnchanged(StoreOp store, ConstructOp construct) {
  auto load = dyn_cast_or_null<LoadOp>(getPreviousAccess(store));
  if (!load || load.getPointer() != store.getPointer() ||
      !isOwnVector(store.getPointer()) || construct.getNumOperands() < 2)
    return;
  Value changed;
  SmallVector<int32_t, 4> components;
  int32_t next = 0;
  for (Value part : construct.getParts()) {
    int32_t first = std::exchange(next, next + getWidth(part.getType()));
    auto range = llvm::seq(first, next);
    auto extract = part.getDefiningOp<ExtractOp>();
    auto swizzle = part.getDefiningOp<SwizzleOp>();
    if ((extract && extract.getComposite() == load &&
         int32_t(extract.getIndex()) == first) ||
        (swizzle && swizzle.getVector() == load.getResult() &&
         llvm::equal(swizzle.getComponents(), range)))
      continue;
    if (changed)
      return;
    changed = part;
    components.assign(range.begin(), range.end());
  }
  if (components.size() < 2)
    return;
  storeComponents(store, store.getPointer(), components, changed);
  eraseStore(store);
}

namespace {
struct MergeComponentStores
    : syntax::impl::MergeComponentStoresPassBase<MergeComponentStores> {
  void runOnOperation() override {
    // Only ops up to the store in hand are erased, as `forEachOp` allows.
    forEachOpOf<StoreOp>(getOperation(), [](Operation *op) {
      auto store = cast<StoreOp>(op);
      if (auto part = store.getValue().getDefiningOp<ExtractOp>())
        mergeRun(store, part);
      else if (auto whole = store.getValue().getDefiningOp<ConstructOp>())
        dropUnchanged(store, whole);
    });
  }
};
} // namespace
