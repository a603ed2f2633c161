//===- Scopes.cpp - Keeps values in sight while blocks are nested ---------===//

#include "Scopes.h"

using namespace mlir;
using namespace mlir::shader;
using namespace mlir::shader::from_spirv;

Scopes::Scopes(Converter &converter, Block &body, const decoded::Graph &graph)
    : converter(converter), b(converter.b), body(body),
      first(graph.front().block),
      lastAtTop(body.empty() ? nullptr : &body.back()) {
  auto noteUse = [&](Value value) {
    if (isa_and_nonnull<BlockArgument>(value))
      variables.try_emplace(value);
  };
  for (const decoded::Node &node : graph) {
    graphBlocks.insert(node.block);
    for (BlockArgument phi : node.block->getArguments())
      if (!phi.use_empty())
        noteUse(phi);
    noteUse(node.selector);
    for (const decoded::Edge &edge : node.edges)
      llvm::for_each(edge.arguments, noteUse);
  }
}

LogicalResult Scopes::fill(Region &region, function_ref<LogicalResult()> body) {
  if (openBlocks.size() >= limits::kControlFlowDepth)
    return converter.error() << "control flow nests deeper than the limit of "
                             << limits::kControlFlowDepth;
  OpBuilder::InsertionGuard guard(b);
  Block *block = b.createBlock(&region);
  openBlocks.insert(block);
  LogicalResult result = body();
  openBlocks.erase(block);
  return result;
}

Value Scopes::hoist(VarOp variable) {
  if (Value initializer = variable.getInit()) {
    ShaderBuilder after(variable);
    after.setInsertionPointAfter(variable);
    after.store(variable, initializer);
    variable.getInitMutable().clear();
  }
  if (lastAtTop)
    variable->moveAfter(lastAtTop);
  else
    variable->moveBefore(&body, body.begin());
  lastAtTop = variable;
  return variable;
}

Value Scopes::getVariable(Value value) {
  Value &variable = variables[value];
  if (variable)
    return variable;
  variable = hoist(VarOp::create(b, value.getType(), StringAttr()));
  if (isa<OpResult>(value)) {
    OpBuilder::InsertionGuard guard(b);
    b.setInsertionPointAfterValue(value);
    b.store(variable, value);
  }
  return variable;
}

/// Whether `op` gives a pointer or a handle, and the same one each time.
static bool isRepeatable(Operation *op) {
  if (op->getNumResults() != 1 || op->getNumRegions())
    return false;
  if (Type type = op->getResult(0).getType();
      !isa<PointerType>(type) && !isHandle(type))
    return false;
  auto load = dyn_cast<LoadOp>(op);
  return load ? getSpace(load.getPointer()) == Space::Handle
              : isMemoryEffectFree(op);
}

Value Scopes::repeat(Operation *op) {
  Value latest = latestCopies.lookup(op->getResult(0));
  if (latest && isInSight(latest))
    return latest;
  llvm::SaveAndRestore deeper(repeatDepth, repeatDepth + 1);
  if (repeatDepth > limits::kRecomputeDepth)
    return null(converter.error()
                << "a pointer or handle from another construct takes more than "
                   "the limit of "
                << limits::kRecomputeDepth << " steps to compute");
  if (failed(converter.grow(op->getNumOperands())))
    return nullptr;
  Operation *copy = b.clone(*op);
  if (failed(seeOperands(copy)))
    return nullptr;
  return latestCopies[op->getResult(0)] = copy->getResult(0);
}

// A phi's variable changes only on the way into its block, which dominates each
// use. So a load at the use is always right, and a phi is never out of sight.
Value Scopes::see(Value value) {
  if (isInSight(value))
    return value;
  if (Operation *op = value.getDefiningOp()) {
    if (graphBlocks.contains(op->getBlock()))
      return null(converter.error()
                  << "an operand comes from a construct that has not run");
    if (auto variable = dyn_cast<VarOp>(op))
      return hoist(variable);
    if (isRepeatable(op))
      return repeat(op);
  }
  return b.load(getVariable(value));
}

LogicalResult Scopes::seeOperands(Operation *op) {
  auto see = [&](OpOperand &operand) {
    if (isInSight(operand.get()))
      return true;
    if (op->getNumRegions() &&
        op->isAncestor(operand.get().getParentBlock()->getParentOp()))
      return true;
    OpBuilder::InsertionGuard guard(b);
    b.setInsertionPoint(op);
    b.setLoc(op->getLoc());
    Value value = this->see(operand.get());
    if (value)
      operand.set(value);
    return value != nullptr;
  };
  if (!op->getNumRegions())
    return success(llvm::all_of(op->getOpOperands(), see));
  WalkResult result = op->walk<WalkOrder::PreOrder>([&](Operation *inner) {
    return WalkResult(success(llvm::all_of(inner->getOpOperands(), see)));
  });
  return failure(result.wasInterrupted());
}

LogicalResult Scopes::take(Block *block) {
  if (block->empty())
    return success();
  Operation *start = &block->front();
  Block *target = b.getInsertionBlock();
  target->getOperations().splice(target->end(), block->getOperations());
  if (block != first)
    for (Operation *op = start; op; op = op->getNextNode())
      if (failed(seeOperands(op)))
        return failure();
  return success();
}

// All sources are read before any phi is set, as one may be another's source.
LogicalResult Scopes::passArguments(Block *target, ArrayRef<Value> sources) {
  SmallVector<std::pair<Value, Value>> stores;
  for (auto [phi, source] : llvm::zip(target->getArguments(), sources)) {
    if (!variables.contains(phi) || phi == source ||
        source.getDefiningOp<UndefOp>())
      continue;
    Value variable = getVariable(phi);
    Value value = see(source);
    if (!value)
      return failure();
    stores.emplace_back(variable, value);
  }
  for (auto [variable, value] : stores)
    b.store(variable, value);
  return success();
}
