//===- LowerSwitches.cpp - Switches as Skia takes them --------------------===//
//
// Skia refuses a `continue` inside a switch, and a `default` that is not last.
//
//===----------------------------------------------------------------------===//

#include "Lowering.h"

namespace mlir::shader::sksl {
#define GEN_PASS_DEF_LOWERSWITCHESPASS
#include "ShaderDialect/Conversion/ShaderToSkSL/Passes.h.inc"
} // namespace mlir::shader::sksl

using namespace mlir;
using namespace mlir::shader;
using namespace mlir::shader::sksl;

/// The `continue`s that leave `op` and no switch inside it.
static void findContinues(Operation *op, SmallVectorImpl<Operation *> &found) {
  for (Region &region : op->getRegions())
    for (Operation &nested : region.getOps())
      if (isa<ContinueOp>(nested))
        found.push_back(&nested);
      else if (isa<IfOp>(nested))
        findContinues(&nested, found);
}

static void hoistContinues(SwitchOp op) {
  SmallVector<Operation *> continues;
  findContinues(op, continues);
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

namespace {
struct LowerSwitches : sksl::impl::LowerSwitchesPassBase<LowerSwitches> {
  void runOnOperation() override {
    SmallVector<SwitchOp> switches = collectOps<SwitchOp>(getOperation());
    // Inner ones first, whose new `continue` may be inside an outer one.
    for (SwitchOp op : llvm::reverse(switches)) {
      hoistContinues(op);
      putDefaultLast(op);
    }
  }
};
} // namespace
