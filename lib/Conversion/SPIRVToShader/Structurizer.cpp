//===- Structurizer.cpp - From a control-flow graph to a tree -------------===//
//
// SPIR-V's merge information says where each construct ends. Blocks are emitted
// by following branches until one leaves the construct; only nesting recurses.
// A branch that exits on one side does not nest what follows it:
//
//   ^header:                                shader.loop {
//     spirv_ext.merge ^end continue ^next     shader.if !%c { shader.break }
//     spirv.BranchConditional %c, ^a, ^end    <a>
//   ^a: ... spirv.Branch ^next              } continuing { <next> }
//
//===----------------------------------------------------------------------===//

#include "Converter.h"
#include "llvm/ADT/MapVector.h"

using namespace mlir;
using namespace mlir::shader;
using namespace mlir::shader::from_spirv;

namespace {
struct Construct {
  /// Null for the function.
  Operation *op = nullptr;
  /// What a `shader.break` and a `shader.continue` in here bind to.
  Construct *breaks = nullptr;
  Construct *continues = nullptr;
  bool isMerged = false;
  bool isContinued = false;
  /// Where the end of the region being filled leads, once a branch goes there.
  Block *follower = nullptr;
  /// The number of open `if`s that stand for a branch without a merge block.
  unsigned unmergedIfs = 0;
  /// The exits of outer constructs that were taken in here, and their flags.
  SmallVector<std::pair<Block *, Value>, 0> escapes = {};
};

/// What a branch to a block does; of two, an `if` holds the later one.
enum class Exit : uint8_t {
  None,
  /// Ends a region: merges a selection, falls through, or repeats a loop.
  Follow,
  Continue,
  Break,
};

struct Role {
  Exit exit = Exit::None;
  Construct *construct = nullptr;
};

struct BlockState {
  Role role;
  bool isEmitted = false;
};

/// The edges of a switch that go to one block.
struct Case {
  ValueRange arguments;
  SmallVector<int64_t, 2> values = {};
  bool isDefault = false;
  /// Whether the block starts the case, and is not where some construct ends.
  bool hasBody = false;
  Block *fallsTo = nullptr;
};
using Cases = llvm::MapVector<Block *, Case>;

/// The block with which the region being filled goes on; null if it has ended.
using Next = FailureOr<Block *>;

class Structurizer {
public:
  Structurizer(Converter &converter, Region &graph);

  LogicalResult emitSequence(Next next);

private:
  Next emitBlock(Block *block, spirv_ext::MergeOp selection);
  Next emitLoop(Block *header, spirv_ext::MergeOp merge);
  Next emitSelection(spirv::BranchConditionalOp branch, Block *merge);
  Next emitUnmerged(spirv::BranchConditionalOp branch);
  Next emitSwitch(Operation *branch, Block *merge);
  LogicalResult emitCase(Block *target, Case &entry);
  FailureOr<Cases> groupCases(Operation *branch, Block *merge);
  LogicalResult orderCases(SwitchOp op, const Cases &cases);
  LogicalResult emitArms(IfOp op, Operation *branch);
  IfOp createIf(spirv::BranchConditionalOp branch);
  void negate(IfOp op);

  Next emitEdge(Operation *branch, unsigned edge);
  Next jump(Block *target);
  Next follow(Block *target);
  void escape(Block *target);
  /// Goes on after `construct`, which has ended.
  Next resume(Construct &construct, Block *merge);
  template <typename Op>
  Block *end() {
    Op::create(b);
    return nullptr;
  }

  Construct nest(Operation *op) {
    return {op, current->breaks, current->continues};
  }
  /// The role of `block`, or a dummy for a block that nothing reaches.
  Role &getRole(Block *block) { return states.find(block)->second.role; }
  LogicalResult fill(Region &region, function_ref<Next()> start) {
    return converter.fill(region, [&] { return emitSequence(start()); });
  }
  InFlightDiagnostic unstructured() {
    return converter.error() << "control flow is not structured: ";
  }

  Converter &converter;
  ShaderBuilder &b;
  /// Has every block from the start, so that references into it stay valid.
  llvm::SmallDenseMap<Block *, BlockState> states;
  llvm::SmallDenseMap<uint64_t, Block *> labels;
  Construct function;
  Construct *current = &function;
};
} // namespace

Structurizer::Structurizer(Converter &converter, Region &graph)
    : converter(converter), b(converter.b) {
  states[nullptr];
  for (Block &block : graph) {
    states[&block];
    for (Operation &op : block) {
      auto label = dyn_cast<spirv_ext::LabelOp>(op);
      if (!label)
        break;
      labels[label.getId()] = &block;
    }
  }
}

//===----------------------------------------------------------------------===//
// Edges
//===----------------------------------------------------------------------===//

static bool hasOneEdge(spirv::BranchConditionalOp branch) {
  return branch.getTrueBlock() == branch.getFalseBlock() &&
         llvm::equal(branch.getTrueTargetOperands(),
                     branch.getFalseTargetOperands());
}

static ValueRange getArguments(Operation *branch, unsigned edge) {
  if (!branch->getSuccessor(edge)->getNumArguments())
    return {};
  return cast<BranchOpInterface>(branch)
      .getSuccessorOperands(edge)
      .getForwardedOperands();
}

Next Structurizer::emitEdge(Operation *branch, unsigned edge) {
  b.setLoc(branch->getLoc());
  Block *target = branch->getSuccessor(edge);
  if (failed(converter.passArguments(target, getArguments(branch, edge))))
    return failure();
  return jump(target);
}

/// Leaves the innermost loop or switch, after which `resume` jumps again.
void Structurizer::escape(Block *target) {
  Construct &inner = *current->breaks;
  auto *found = llvm::find_if(
      inner.escapes, [&](auto &escape) { return escape.first == target; });
  if (found == inner.escapes.end()) {
    ShaderBuilder before(inner.op);
    found = &inner.escapes.emplace_back(
        target, before.var(b.getI1Type(), before.boolean(false), "leave"));
  }
  b.store(found->second, b.boolean(true));
}

Next Structurizer::follow(Block *target) {
  if (getRole(target).construct != current)
    return unstructured() << "a branch bypasses the merge block of a construct";
  if (current->follower && current->follower != target)
    return unstructured() << "a case falls through to two others";
  current->follower = target;
  if (isa<SwitchOp>(current->op) && !current->unmergedIfs)
    return end<FallthroughOp>();
  return end<YieldOp>();
}

Next Structurizer::jump(Block *target) {
  auto [exit, construct] = getRole(target);
  if (exit == Exit::None)
    return target;
  if (exit == Exit::Follow)
    return follow(target);
  bool isBreak = exit == Exit::Break;
  if (construct != (isBreak ? current->breaks : current->continues)) {
    escape(target);
    return end<BreakOp>();
  }
  (isBreak ? construct->isMerged : construct->isContinued) = true;
  // A loop's body continues, and a case breaks, just by ending.
  if (b.getInsertionBlock()->getParentOp() == construct->op &&
      isBreak == isa<SwitchOp>(construct->op))
    return end<YieldOp>();
  return isBreak ? end<BreakOp>() : end<ContinueOp>();
}

Next Structurizer::resume(Construct &construct, Block *merge) {
  for (auto [target, flag] : construct.escapes) {
    if (failed(converter.grow()))
      return failure();
    auto retry = IfOp::create(b, b.load(flag));
    if (failed(fill(retry.getThenRegion(), [&] { return jump(target); })))
      return failure();
  }
  return construct.isMerged ? jump(merge) : end<UnreachableOp>();
}

//===----------------------------------------------------------------------===//
// Selections
//===----------------------------------------------------------------------===//

static bool doesNothing(Region &region) {
  return region.empty() || isa<YieldOp>(region.front().front());
}

IfOp Structurizer::createIf(spirv::BranchConditionalOp branch) {
  Value condition = converter.lookup(branch.getCondition());
  return condition ? IfOp::create(b, condition) : nullptr;
}

void Structurizer::negate(IfOp op) {
  Value condition = op.getCondition();
  auto negation = condition.getDefiningOp<NotOp>();
  op.getConditionMutable().set(negation ? negation.getOperand()
                                        : ShaderBuilder(op).bitNot(condition));
}

LogicalResult Structurizer::emitArms(IfOp op, Operation *branch) {
  for (unsigned edge : {0, 1})
    if (failed(
            fill(op->getRegion(edge), [&] { return emitEdge(branch, edge); })))
      return failure();
  if (doesNothing(op.getElseRegion())) {
    op.getElseRegion().getBlocks().clear();
  } else if (doesNothing(op.getThenRegion())) {
    op.getThenRegion().takeBody(op.getElseRegion());
    negate(op);
  }
  return success();
}

Next Structurizer::emitSelection(spirv::BranchConditionalOp branch,
                                 Block *merge) {
  IfOp op = createIf(branch);
  if (!op)
    return failure();
  Construct selection = nest(op);
  {
    llvm::SaveAndRestore inside(current, &selection);
    llvm::SaveAndRestore role(getRole(merge), Role{Exit::Follow, &selection});
    if (hasOneEdge(branch)) {
      // The body is needed once, within a construct that it can leave.
      op.getConditionMutable().set(ShaderBuilder(op).boolean(true));
      if (failed(fill(op.getThenRegion(), [&] { return emitEdge(branch, 0); })))
        return failure();
    } else if (failed(emitArms(op, branch))) {
      return failure();
    }
  }
  selection.isMerged = selection.follower;
  return resume(selection, merge);
}

Next Structurizer::emitUnmerged(spirv::BranchConditionalOp branch) {
  if (hasOneEdge(branch))
    return emitEdge(branch, 0);
  IfOp op = createIf(branch);
  if (!op)
    return failure();
  Exit exits[] = {getRole(branch.getTrueBlock()).exit,
                  getRole(branch.getFalseBlock()).exit};
  if (unsigned edge = exits[1] > exits[0]; exits[edge] >= Exit::Continue) {
    if (edge)
      negate(op);
    if (failed(
            fill(op.getThenRegion(), [&] { return emitEdge(branch, edge); })))
      return failure();
    return emitEdge(branch, !edge);
  }

  // The arms hold all the rest of the region.
  ++current->unmergedIfs;
  if (failed(emitArms(op, branch)))
    return failure();
  --current->unmergedIfs;
  return current->follower ? follow(current->follower) : end<UnreachableOp>();
}

//===----------------------------------------------------------------------===//
// Switches
//===----------------------------------------------------------------------===//

/// The values of either kind of switch, extended by the selector's sign.
static SmallVector<int64_t> getCaseValues(Operation *branch) {
  if (auto wide = dyn_cast<spirv_ext::SwitchOp>(branch))
    return SmallVector<int64_t>(wide.getValues());
  SmallVector<int64_t> values;
  bool isSigned = isSignedLike(branch->getOperand(0).getType());
  if (auto literals = cast<spirv::SwitchOp>(branch).getLiterals())
    for (APInt value : *literals)
      values.push_back(isSigned ? value.getSExtValue() : value.getZExtValue());
  return values;
}

FailureOr<Cases> Structurizer::groupCases(Operation *branch, Block *merge) {
  SmallVector<int64_t> values = getCaseValues(branch);
  // Edge 0 is the default, which reads best at the end.
  ValueRange operands = branch->getOperands().drop_front();
  ValueRange rest =
      operands.drop_front(branch->getSuccessor(0)->getNumArguments());
  Cases cases;
  for (unsigned index : llvm::seq(branch->getNumSuccessors())) {
    bool isDefault = index == values.size();
    Block *target = branch->getSuccessor(isDefault ? 0 : index + 1);
    if (isDefault)
      rest = operands;
    ValueRange arguments = rest.take_front(target->getNumArguments());
    rest = rest.drop_front(arguments.size());
    Case &entry = cases.try_emplace(target, Case{arguments}).first->second;
    if (!llvm::equal(arguments, entry.arguments))
      return unstructured() << "two cases pass different values to one block";
    entry.hasBody = target != merge && getRole(target).exit == Exit::None;
    if (isDefault)
      entry.isDefault = true;
    else
      entry.values.push_back(values[index]);
  }
  return cases;
}

LogicalResult Structurizer::emitCase(Block *target, Case &entry) {
  current->follower = nullptr;
  if (!entry.hasBody &&
      failed(converter.passArguments(target, entry.arguments)))
    return failure();
  LogicalResult result = emitSequence(entry.hasBody ? target : jump(target));
  entry.fallsTo = current->follower;
  return result;
}

/// Puts each case just before the one that it falls through to, and gives the
/// regions their values.
LogicalResult Structurizer::orderCases(SwitchOp op, const Cases &cases) {
  SmallPtrSet<Block *, 8> fallenInto;
  for (auto &[block, entry] : cases)
    if (entry.fallsTo && !fallenInto.insert(entry.fallsTo).second)
      return unstructured() << "two cases fall through to the same one";

  Region sorted;
  SmallVector<Attribute> values;
  for (Block *block : cases.keys()) {
    for (block = fallenInto.contains(block) ? nullptr : block; block;) {
      const auto *found = cases.find(block);
      if (found->second.isDefault)
        op.setDefaultIndex(values.size());
      values.push_back(b.getDenseI64ArrayAttr(found->second.values));
      sorted.getBlocks().splice(
          sorted.end(), op.getCases()[found - cases.begin()].getBlocks());
      block = found->second.fallsTo;
    }
  }
  for (Region &region : op.getCases().take_front(values.size()))
    region.getBlocks().splice(region.end(), sorted.getBlocks(), sorted.begin());
  if (values.size() != cases.size())
    return unstructured() << "cases fall through in a circle";
  op.setValuesAttr(b.getArrayAttr(values));
  return success();
}

Next Structurizer::emitSwitch(Operation *branch, Block *merge) {
  Value selector = converter.lookup(branch->getOperand(0));
  if (!selector)
    return failure();
  FailureOr<Cases> cases = groupCases(branch, merge);
  if (failed(cases))
    return failure();
  bool skipsByDefault =
      branch->getSuccessor(0) == merge && !merge->getNumArguments();
  if (skipsByDefault && cases->size() == 1)
    return jump(merge);
  if (skipsByDefault)
    cases->erase(merge);
  // Set in the case itself, phis would lose what a fall-through passes.
  for (auto &[target, entry] : *cases)
    if (entry.hasBody &&
        failed(converter.passArguments(target, entry.arguments)))
      return failure();

  auto op =
      SwitchOp::create(b, selector, b.getArrayAttr({}), nullptr, cases->size());
  Construct construct = nest(op);
  construct.breaks = &construct;
  construct.isMerged = skipsByDefault;
  {
    llvm::SaveAndRestore inside(current, &construct);
    llvm::SaveAndRestore role(getRole(merge), Role{Exit::Break, &construct});
    for (auto &[target, entry] : *cases)
      if (entry.hasBody)
        getRole(target) = {Exit::Follow, &construct};
    for (auto [region, entry] : llvm::zip_equal(op.getCases(), *cases))
      if (failed(converter.fill(
              region, [&] { return emitCase(entry.first, entry.second); })))
        return failure();
    for (auto &[target, entry] : *cases)
      if (entry.hasBody)
        getRole(target) = {};
  }
  b.setLoc(branch->getLoc());
  if (failed(orderCases(op, *cases)))
    return failure();
  return resume(construct, merge);
}

//===----------------------------------------------------------------------===//
// Loops and sequences
//===----------------------------------------------------------------------===//

Next Structurizer::emitLoop(Block *header, spirv_ext::MergeOp merge) {
  Block *exit = labels.lookup(merge.getMerge());
  Block *continuing = labels.lookup(merge.getContinuing());
  // An optimiser may have merged the whole body into the continue target.
  if (continuing && continuing->getSinglePredecessor() == header)
    continuing = header;

  b.setLoc(merge.getLoc());
  auto op = LoopOp::create(b);
  Construct loop{op, &loop, &loop};
  {
    llvm::SaveAndRestore inside(current, &loop);
    llvm::SaveAndRestore exitRole(getRole(exit), Role{Exit::Break, &loop});
    llvm::SaveAndRestore headerRole(getRole(header), Role());
    {
      llvm::SaveAndRestore role(getRole(continuing),
                                Role{Exit::Continue, &loop});
      if (failed(
              fill(op.getBody(), [&] { return emitBlock(header, nullptr); })))
        return failure();
    }
    getRole(header) = {Exit::Follow, &loop};
    if (loop.isContinued && continuing != header &&
        failed(fill(op.getContinuing(), [&] { return jump(continuing); })))
      return failure();
  }
  if (doesNothing(op.getContinuing()))
    op.getContinuing().getBlocks().clear();
  return resume(loop, exit);
}

Next Structurizer::emitBlock(Block *block, spirv_ext::MergeOp selection) {
  Operation *last = &block->back();
  for (Operation &op : llvm::drop_end(*block)) {
    if (!isa<spirv_ext::LabelOp, spirv_ext::MergeOp>(op) &&
        failed(converter.convert(&op)))
      return failure();
  }

  b.setLoc(last->getLoc());
  Block *merge = selection ? labels.lookup(selection.getMerge()) : nullptr;
  if (isa<spirv::BranchOp>(last))
    return emitEdge(last, 0);
  if (auto branch = dyn_cast<spirv::BranchConditionalOp>(last))
    return selection ? emitSelection(branch, merge) : emitUnmerged(branch);
  if (isa<spirv::SwitchOp, spirv_ext::SwitchOp>(last))
    return emitSwitch(last, merge);
  if (failed(converter.convert(last)))
    return failure();
  return nullptr;
}

LogicalResult Structurizer::emitSequence(Next next) {
  while (succeeded(next) && *next) {
    Block *block = *next;
    if (std::exchange(states.find(block)->second.isEmitted, true))
      return unstructured() << "two paths meet at a block that merges neither";
    auto merge =
        dyn_cast_or_null<spirv_ext::MergeOp>(block->back().getPrevNode());
    next = merge && merge.getContinuing() ? emitLoop(block, merge)
                                          : emitBlock(block, merge);
  }
  return next;
}

LogicalResult from_spirv::structurize(Converter &converter, Region &graph) {
  return Structurizer(converter, graph).emitSequence(&graph.front());
}
