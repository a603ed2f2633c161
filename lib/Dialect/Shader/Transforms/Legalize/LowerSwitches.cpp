//===- LowerSwitches.cpp - Switches for languages that restrict them ------===//
//
// A `continue` moves out of its switch, and a `default` to the end. Where a
// switch must go altogether,
//   switch (n) { case 0: A; case 1: B; break; default: C; }
// becomes
//   if (n == 0) { A }
//   if (n == 0 || n == 1) { B }
//   if (!(n == 0 || n == 1)) { C }
//
//===----------------------------------------------------------------------===//

#include "ShaderDialect/Dialect/Shader/Transforms/Passes.h"
#include "ShaderDialect/Dialect/Shader/Transforms/Utils.h"

namespace mlir::shader {
#define GEN_PASS_DEF_LOWERSWITCHESPASS
#include "ShaderDialect/Dialect/Shader/Transforms/Passes.h.inc"
} // namespace mlir::shader

using namespace mlir;
using namespace mlir::shader;

/// The exits of type `Exit` that leave `op`, and no loop or switch inside it.
template <typename Exit>
static void findExits(Operation *op, SmallVectorImpl<Operation *> &found) {
  for (Region &region : op->getRegions())
    for (Operation &nested : region.getOps())
      if (isa<Exit>(nested))
        found.push_back(&nested);
      else if (isa<IfOp>(nested))
        findExits<Exit>(&nested, found);
}

static void hoistContinues(SwitchOp op) {
  SmallVector<Operation *> continues;
  findExits<ContinueOp>(op, continues);
  if (continues.empty())
    return;
  ShaderBuilder b(op);
  Value skip = b.var(b.getI1Type(), b.boolean(false), "skip");
  for (Operation *exit : continues) {
    b.setInsertionPoint(exit);
    b.store(skip, b.boolean(true));
    BreakOp::create(b);
    exit->erase();
  }
  b.setInsertionPointAfter(op);
  b.ifThen(b.load(skip), [&] { ContinueOp::create(b); });
}

static bool fallsThrough(Region &region) {
  return isa<FallthroughOp>(region.front().back());
}

/// Moves the regions from `first` to `last` to the end.
static void moveToEnd(SwitchOp op, unsigned first, unsigned last) {
  auto order = llvm::to_vector(llvm::seq(op.getNumRegions()));
  std::rotate(order.begin() + first, order.begin() + last + 1, order.end());
  ShaderBuilder b(op);
  auto values = llvm::map_to_vector(
      order, [&](unsigned index) { return op.getValues()[index]; });
  auto sorted =
      SwitchOp::create(b, op.getSelector(), b.getArrayAttr(values),
                       b.getI32IntegerAttr(order.size() - 1), order.size());
  for (auto [region, index] : llvm::zip(sorted.getCases(), order))
    region.takeBody(op.getCases()[index]);
  op.erase();
}

/// Gives the default region a number of its own, which a switch before this
/// one puts in place of every selector that is not listed.
static void numberDefault(SwitchOp op, unsigned index) {
  llvm::SmallSetVector<int64_t, 8> listed;
  for (unsigned region : llvm::seq(op.getNumRegions()))
    listed.insert_range(op.getCaseValues(region));
  int64_t unlisted = 0;
  while (listed.contains(unlisted))
    ++unlisted;

  ShaderBuilder b(op);
  Type type = op.getSelector().getType();
  Value selector = b.var(type, op.getSelector(), "selector");
  auto filter = SwitchOp::create(
      b, b.load(selector),
      b.getArrayAttr({b.getDenseI64ArrayAttr(listed.getArrayRef()),
                      b.getDenseI64ArrayAttr({})}),
      b.getI32IntegerAttr(1), 2);
  b.fill(filter.getCases()[0], [] {});
  b.fill(filter.getCases()[1],
         [&] { b.store(selector, b.integer(type, unlisted)); });

  SmallVector<int64_t> values(op.getCaseValues(index));
  values.push_back(unlisted);
  SmallVector<Attribute> lists(op.getValues().getValue());
  lists[index] = b.getDenseI64ArrayAttr(values);
  op.setValuesAttr(b.getArrayAttr(lists));
  op.removeDefaultIndexAttr();
  op.getSelectorMutable().assign(b.load(selector));
}

static void putDefaultLast(SwitchOp op) {
  std::optional<unsigned> index = op.getDefaultIndex();
  if (!index || *index + 1 == op.getNumRegions())
    return;
  if (fallsThrough(op.getCases()[*index]))
    return numberDefault(op, *index);
  unsigned first = *index;
  while (first && fallsThrough(op.getCases()[first - 1]))
    --first;
  moveToEnd(op, first, *index);
}

static void replaceByYield(Operation *exit) {
  ShaderBuilder b(exit);
  YieldOp::create(b);
  exit->erase();
}

/// Whether any of `tests` holds, as a balanced tree.
static Value anyOf(ShaderBuilder &b, ArrayRef<Value> tests) {
  if (tests.size() < 2)
    return tests.empty() ? b.boolean(false) : tests[0];
  Value first = anyOf(b, tests.take_front(tests.size() / 2));
  return b.bitOr(first, anyOf(b, tests.drop_front(tests.size() / 2)));
}

static void buildIfs(ShaderBuilder &b, SwitchOp op) {
  Value selector = op.getSelector();
  auto isListed = [&](unsigned index) {
    return anyOf(
        b, llvm::map_to_vector(op.getCaseValues(index), [&](int64_t value) {
          return b.compare(Predicate::EQ, selector,
                           b.integer(selector.getType(), value));
        }));
  };
  Value fallen;
  for (auto [index, region] : llvm::enumerate(op.getCases())) {
    Value runs;
    if (op.getDefaultIndex() == index) {
      SmallVector<Value> others;
      for (unsigned other : llvm::seq(op.getNumRegions()))
        if (other != index)
          others.push_back(isListed(other));
      runs = b.bitNot(anyOf(b, others));
    } else {
      runs = isListed(index);
    }
    if (fallen)
      runs = b.bitOr(fallen, runs);
    fallen = fallsThrough(region) ? runs : Value();
    if (fallen)
      replaceByYield(&region.front().back());
    if (!isa<YieldOp>(region.front().front()))
      IfOp::create(b, runs).getThenRegion().takeBody(region);
  }
}

static void replaceByIfs(SwitchOp op) {
  for (Region &region : op.getCases())
    if (isa<BreakOp>(region.front().back()))
      replaceByYield(&region.front().back());
  SmallVector<Operation *> breaks;
  findExits<BreakOp>(op, breaks);
  if (!breaks.empty())
    hoistContinues(op);
  ShaderBuilder b(op);
  if (breaks.empty())
    buildIfs(b, op);
  else
    b.repeat(1, "once", [&](Value) { buildIfs(b, op); });
  op.erase();
}

/// The switches that may run inside a loop or another switch.
static DenseSet<Operation *> findMasked(ModuleOp module) {
  DenseSet<Operation *> masked;
  DenseSet<StringAttr> callees;
  auto visit = [&](auto &visit, Operation *op, bool isMasked) -> void {
    if (auto call = dyn_cast<CallOp>(op); call && isMasked)
      callees.insert(call.getCalleeAttr().getAttr());
    else if (isa<SwitchOp>(op) && isMasked)
      masked.insert(op);
    for (Region &region : op->getRegions())
      for (Operation &nested : region.getOps())
        visit(visit, &nested, isMasked || !isa<IfOp, FuncOp>(op));
  };
  // Callers come last.
  for (Operation &op : llvm::reverse(*module.getBody()))
    if (auto function = dyn_cast<FuncOp>(op))
      visit(visit, function, callees.contains(function.getSymNameAttr()));
  return masked;
}

namespace {
struct LowerSwitches : shader::impl::LowerSwitchesPassBase<LowerSwitches> {
  using Base::Base;

  void runOnOperation() override {
    ModuleOp module = getOperation();
    SmallVector<SwitchOp> switches = collectOps<SwitchOp>(module);
    DenseSet<Operation *> masked;
    if (!switches.empty() && nestedAsIfs)
      masked = findMasked(module);
    // Inner ones first, whose new `continue` may be inside an outer one.
    for (SwitchOp op : llvm::reverse(switches)) {
      if (allAsIfs || masked.contains(op)) {
        replaceByIfs(op);
      } else {
        hoistContinues(op);
        putDefaultLast(op);
      }
    }
  }
};
} // namespace
