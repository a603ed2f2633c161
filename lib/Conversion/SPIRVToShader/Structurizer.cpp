//===- Structurizer.cpp - From a control-flow graph to a tree -------------===//
//
// SPIR-V's merge information says where each construct ends. Blocks are emitted
// by following branches until one leaves the construct; only nesting recurses.
// A branch that exits on one side does not nest what follows it:
//
//   ^header:                             shader.loop {
//     OpLoopMerge ^end ^next               shader.if !%c { shader.break }
//     OpBranchConditional %c ^a ^end       <a>
//   ^a: ... OpBranch ^next               } continuing { <next> }
//
//===----------------------------------------------------------------------===//

#include "Scopes.h"
#include "llvm/ADT/MapVector.h"

using namespace mlir;
using namespace mlir::shader;
using namespace mlir::shader::from_spirv;
using decoded::Node;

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
  const Node *node = nullptr;
  /// The number of edges that lead here.
  unsigned ways = 0;
  Role role;
  bool isEmitted = false;
};

/// The edges of a switch that go to one block.
struct Case {
  ArrayRef<Value> arguments;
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
  Structurizer(Converter &converter, Block &body, const decoded::Graph &graph);

  LogicalResult emitSequence(Next next);

private:
  Next emitBlock(const Node &node);
  Next emitLoop(const Node &node);
  Next emitSelection(const Node &branch, Block *merge);
  Next emitUnmerged(const Node &branch);
  Next emitSwitch(const Node &branch, Block *merge);
  LogicalResult emitCase(Block *target, Case &entry);
  FailureOr<Cases> groupCases(const Node &branch, Block *merge);
  LogicalResult orderCases(SwitchOp op, const Cases &cases);
  LogicalResult emitArms(IfOp op, const Node &branch);
  IfOp createIf(const Node &branch);
  void negate(IfOp op);

  Next emitEdge(const Node &branch, unsigned edge);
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
    return scopes.fill(region, [&] { return emitSequence(start()); });
  }
  InFlightDiagnostic unstructured() {
    return converter.error() << "control flow is not structured: ";
  }

  Converter &converter;
  ShaderBuilder &b;
  Scopes scopes;
  /// Has every block from the start, so that references into it stay valid.
  llvm::SmallDenseMap<Block *, BlockState> states;
  llvm::SmallDenseMap<uint64_t, Block *> labels;
  Construct function;
  Construct *current = &function;
};
} // namespace

Structurizer::Structurizer(Converter &converter, Block &body,
                           const decoded::Graph &graph)
    : converter(converter), b(converter.b), scopes(converter, body, graph) {
  states[nullptr];
  for (const Node &node : graph) {
    states[node.block].node = &node;
    for (uint32_t label : node.labels)
      labels[label] = node.block;
    for (const decoded::Edge &edge : node.edges)
      ++states[edge.target].ways;
  }
}

//===----------------------------------------------------------------------===//
// Edges
//===----------------------------------------------------------------------===//

static bool hasOneEdge(const Node &branch) {
  return branch.edges[0].target == branch.edges[1].target &&
         branch.edges[0].arguments == branch.edges[1].arguments;
}

Next Structurizer::emitEdge(const Node &branch, unsigned edge) {
  b.setLoc(branch.loc);
  const auto &[target, arguments] = branch.edges[edge];
  if (failed(scopes.passArguments(target, arguments)))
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

IfOp Structurizer::createIf(const Node &branch) {
  Value condition = scopes.see(branch.selector);
  return condition ? IfOp::create(b, condition) : nullptr;
}

void Structurizer::negate(IfOp op) {
  Value condition = op.getCondition();
  auto negation = condition.getDefiningOp<NotOp>();
  op.getConditionMutable().set(negation ? negation.getOperand()
                                        : ShaderBuilder(op).bitNot(condition));
}

LogicalResult Structurizer::emitArms(IfOp op, const Node &branch) {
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

Next Structurizer::emitSelection(const Node &branch, Block *merge) {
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

Next Structurizer::emitUnmerged(const Node &branch) {
  if (hasOneEdge(branch))
    return emitEdge(branch, 0);
  IfOp op = createIf(branch);
  if (!op)
    return failure();
  Exit exits[] = {getRole(branch.edges[0].target).exit,
                  getRole(branch.edges[1].target).exit};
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

FailureOr<Cases> Structurizer::groupCases(const Node &branch, Block *merge) {
  // The verifier would miss a value whose case is dropped for doing nothing.
  SmallVector<int64_t, 16> sorted(branch.values.begin(), branch.values.end());
  llvm::sort(sorted);
  if (const int64_t *twin = llvm::adjacent_find(sorted); twin != sorted.end())
    return converter.error() << "a switch lists " << *twin << " twice";

  Cases cases;
  for (unsigned index : llvm::seq(branch.edges.size())) {
    // Edge 0 is the default, which reads best at the end.
    bool isDefault = index == branch.values.size();
    const auto &[target, arguments] = branch.edges[isDefault ? 0 : index + 1];
    Case &entry = cases.try_emplace(target, Case{arguments}).first->second;
    if (!llvm::equal(arguments, entry.arguments))
      return unstructured() << "two cases pass different values to one block";
    entry.hasBody = target != merge && getRole(target).exit == Exit::None;
    if (isDefault)
      entry.isDefault = true;
    else
      entry.values.push_back(branch.values[index]);
  }
  return cases;
}

LogicalResult Structurizer::emitCase(Block *target, Case &entry) {
  current->follower = nullptr;
  if (!entry.hasBody && failed(scopes.passArguments(target, entry.arguments)))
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

Next Structurizer::emitSwitch(const Node &branch, Block *merge) {
  Value selector = scopes.see(branch.selector);
  if (!selector)
    return failure();
  FailureOr<Cases> cases = groupCases(branch, merge);
  if (failed(cases))
    return failure();
  bool skipsByDefault =
      branch.edges[0].target == merge && !merge->getNumArguments();
  if (skipsByDefault && cases->size() == 1)
    return jump(merge);
  if (skipsByDefault)
    cases->erase(merge);
  // Set in the case itself, phis would lose what a fall-through passes.
  for (auto &[target, entry] : *cases)
    if (entry.hasBody && failed(scopes.passArguments(target, entry.arguments)))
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
      if (failed(scopes.fill(
              region, [&] { return emitCase(entry.first, entry.second); })))
        return failure();
    for (auto &[target, entry] : *cases)
      if (entry.hasBody)
        getRole(target) = {};
  }
  b.setLoc(branch.loc);
  if (failed(orderCases(op, *cases)))
    return failure();
  return resume(construct, merge);
}

//===----------------------------------------------------------------------===//
// Loops and sequences
//===----------------------------------------------------------------------===//

Next Structurizer::emitLoop(const Node &node) {
  Block *header = node.block, *exit = labels.lookup(node.merge);
  Block *continuing = labels.lookup(node.continuing);
  // An optimiser may have merged the whole body into the continue target.
  if (states.at(continuing).ways == 1 &&
      llvm::is_contained(llvm::map_range(node.edges,
                                         [](const decoded::Edge &edge) {
                                           return edge.target;
                                         }),
                         continuing))
    continuing = header;

  b.setLoc(node.mergeLoc);
  auto op = LoopOp::create(b);
  Construct loop{op, &loop, &loop};
  {
    llvm::SaveAndRestore inside(current, &loop);
    llvm::SaveAndRestore exitRole(getRole(exit), Role{Exit::Break, &loop});
    llvm::SaveAndRestore headerRole(getRole(header), Role());
    {
      llvm::SaveAndRestore role(getRole(continuing),
                                Role{Exit::Continue, &loop});
      if (failed(fill(op.getBody(), [&] { return emitBlock(node); })))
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

Next Structurizer::emitBlock(const Node &node) {
  if (failed(scopes.take(node.block)))
    return failure();
  if (node.edges.empty())
    return nullptr;
  b.setLoc(node.loc);
  if (!node.selector)
    return emitEdge(node, 0);
  bool isSelection = node.mergeLoc && !node.continuing;
  Block *merge = isSelection ? labels.lookup(node.merge) : nullptr;
  if (node.isSwitch)
    return emitSwitch(node, merge);
  return isSelection ? emitSelection(node, merge) : emitUnmerged(node);
}

LogicalResult Structurizer::emitSequence(Next next) {
  while (succeeded(next) && *next) {
    BlockState &state = states.find(*next)->second;
    if (std::exchange(state.isEmitted, true))
      return unstructured() << "two paths meet at a block that merges neither";
    next =
        state.node->continuing ? emitLoop(*state.node) : emitBlock(*state.node);
  }
  return next;
}

LogicalResult from_spirv::structurize(Converter &converter, Block &body,
                                      const decoded::Graph &graph) {
  converter.b.setInsertionPointToEnd(&body);
  if (failed(Structurizer(converter, body, graph)
                 .emitSequence(graph.front().block)))
    return failure();
  for (const Node &node : graph)
    node.block->dropAllReferences();
  eraseUnusedLeaves(body);
  return success();
}
