//===- Loops.cpp - The counters of loops ----------------------------------===//

#include "ShaderDialect/Dialect/Shader/Analysis/Loops.h"

using namespace mlir;
using namespace mlir::shader;

constexpr unsigned kMaxConditionDepth = 16;
constexpr unsigned kMaxConditions = 64;
/// Each loop looks at all uses of its counter, which other loops may share.
constexpr unsigned kMaxCounterUses = 1024;

bool shader::continues(Operation &op) {
  if (!isa<IfOp, SwitchOp>(op))
    return isa<ContinueOp>(op);
  return llvm::any_of(op.getRegions(), [](Region &region) {
    return llvm::any_of(region.getOps(), continues);
  });
}

static bool leaves(Region &region) {
  return !region.empty() && isa<BreakOp, ReturnOp>(region.front().back());
}

namespace {
/// A comparison that holds whenever the loop goes round again.
struct Condition {
  Region *exit;
  CompareOp compare;
  Predicate predicate;
  /// The test is this comparison and no more.
  bool isWhole;
};

class CounterFinder {
public:
  explicit CounterFinder(LoopOp loop) : loop(loop) {
    for (Region &region : loop->getRegions())
      for (Block &block : region)
        scan(block);
  }
  SmallVector<Counter, 1> findTested();
  SmallVector<Counter, 1> findStepped();

  bool hasContinue = false, neverRepeats = false;

private:
  void scan(Block &block);
  void addConditions(Value value, bool holds, unsigned depth);
  void addChoice(Value choice, ArrayRef<Value> arms, bool holds,
                 unsigned depth);
  void addMerge(LoadOp load, bool holds, unsigned depth);
  Value resolve(Value value);
  VarOp getReadVariable(Value value);
  std::optional<Counter> findCounter(Value value, Condition condition);
  bool findUpdate(Counter &counter);
  Value findStart(VarOp variable, ArrayRef<Operation *> stores);

  LoopOp loop;
  /// The region that leaves the loop, of the test in hand.
  Region *exit = nullptr;
  /// The ops that run on every trip that is followed by another, in order.
  DenseMap<Operation *, unsigned> unconditional;
  SmallVector<Condition> conditions;
  unsigned visited = 0;
};
} // namespace

void CounterFinder::scan(Block &block) {
  for (Operation &op : block) {
    if (continues(op)) {
      hasContinue = true;
      return;
    }
    unconditional.try_emplace(&op, unconditional.size());
    neverRepeats |= isa<BreakOp, ReturnOp>(op);
    if (auto test = dyn_cast<IfOp>(op)) {
      for (Region &region : test->getRegions())
        if (leaves(*(exit = &region)))
          addConditions(test.getCondition(), exit == &test.getElseRegion(), 0);
    }
  }
}

/// Sees through a variable that only carries a value within one trip.
Value CounterFinder::resolve(Value value) {
  for (unsigned depth = 0; depth < kMaxConditionDepth; ++depth) {
    VarOp variable = getReadVariable(value);
    if (!variable || !unconditional.contains(value.getDefiningOp()))
      break;
    Operation *source = variable.getInit() ? variable : nullptr;
    for (Operation *user : variable->getUsers())
      if (!isa<LoadOp>(user) && std::exchange(source, user))
        return value;
    if (!isa_and_nonnull<VarOp, StoreOp>(source) ||
        unconditional.lookup_or(source, ~0u) >
            unconditional.at(value.getDefiningOp()))
      break;
    value = source->getOperands().back();
  }
  return value;
}

VarOp CounterFinder::getReadVariable(Value value) {
  auto load = value.getDefiningOp<LoadOp>();
  return load && loop->isAncestor(load) &&
                 !load.getPointer().hasNUsesOrMore(kMaxCounterUses)
             ? load.getPointer().getDefiningOp<VarOp>()
             : nullptr;
}

/// `a && b` is `a ? b : a`: for it to be true, `b` was chosen and is true.
void CounterFinder::addChoice(Value choice, ArrayRef<Value> arms, bool holds,
                              unsigned depth) {
  auto negation = choice.getDefiningOp<NotOp>();
  Value source = negation ? negation.getOperand() : choice;
  for (bool taken : {true, false}) {
    Value other = arms[taken];
    std::optional<int64_t> known = getConstantInt(other);
    if (other == source)
      known = taken == bool(negation);
    if (known && bool(*known) != holds) {
      addConditions(choice, taken, depth + 1);
      return addConditions(arms[!taken], holds, depth + 1);
    }
  }
}

/// A variable that both arms of an earlier `if` set is a choice too.
void CounterFinder::addMerge(LoadOp load, bool holds, unsigned depth) {
  VarOp variable = getReadVariable(load);
  if (!variable || !variable.getResult().hasNUses(3))
    return;
  IfOp branch;
  Value arms[2];
  for (Operation *user : variable->getUsers()) {
    auto parent = dyn_cast<IfOp>(user->getParentOp());
    if (!isa<StoreOp>(user) || !parent || (branch && branch != parent))
      continue;
    branch = parent;
    arms[user->getParentRegion()->getRegionNumber()] = user->getOperand(1);
  }
  if (arms[0] && arms[1] && load->getBlock() == branch->getBlock() &&
      branch->isBeforeInBlock(load))
    addChoice(branch.getCondition(), arms, holds, depth);
}

void CounterFinder::addConditions(Value value, bool holds, unsigned depth) {
  value = resolve(value);
  while (auto negation = value.getDefiningOp<NotOp>()) {
    value = negation.getOperand();
    holds = !holds;
  }
  Operation *op = value.getDefiningOp();
  if (std::optional<int64_t> constant = getConstantInt(value))
    neverRepeats |= bool(*constant) != holds;
  if (!op || depth > kMaxConditionDepth || ++visited > kMaxConditions)
    return;
  if (auto compare = dyn_cast<CompareOp>(op)) {
    Predicate predicate = compare.getPredicate();
    conditions.push_back(
        {exit, compare, holds ? predicate : negate(predicate), depth == 0});
  } else if (holds ? isa<AndOp>(op) : isa<OrOp>(op)) {
    for (Value operand : op->getOperands())
      addConditions(operand, holds, depth + 1);
  } else if (auto load = dyn_cast<LoadOp>(op)) {
    addMerge(load, holds, depth);
  } else if (auto select = dyn_cast<SelectOp>(op)) {
    addChoice(select.getCondition(),
              {select.getTrueValue(), select.getFalseValue()}, holds, depth);
  }
}

/// The value that `variable` has on entry, given its stores outside the loop.
Value CounterFinder::findStart(VarOp variable, ArrayRef<Operation *> stores) {
  Block *block = loop->getBlock();
  Operation *last = variable->getBlock() == block ? variable : nullptr;
  for (Operation *store : stores) {
    Operation *op = block->findAncestorOpInBlock(*store);
    if (op && op->isBeforeInBlock(loop) && (!last || last->isBeforeInBlock(op)))
      last = op;
  }
  if (!isa_and_nonnull<VarOp, StoreOp>(last) || !last->getNumOperands())
    return nullptr;
  return last->getOperands().back();
}

static bool isUpdate(Operation *op) {
  return isa_and_nonnull<AddOp, SubOp, MulOp, DivOp, ShlOp, ShrOp>(op);
}

/// Fills in how the counter's variable starts, and how the loop changes it.
bool CounterFinder::findUpdate(Counter &counter) {
  if (!counter.variable || loop->isAncestor(counter.variable) ||
      !isNumericLike(getPointee(counter.variable)))
    return false;
  SmallVector<Operation *> outside;
  for (Operation *user : counter.variable->getUsers()) {
    auto store = dyn_cast<StoreOp>(user);
    if (store && store.getValue() == counter.variable.getResult())
      return false;
    if (store && !loop->isAncestor(store))
      outside.push_back(store);
    else if (store ? bool(std::exchange(counter.update, store))
                   : !isa<LoadOp>(user))
      return false;
  }
  Operation *next = counter.update
                        ? resolve(counter.update.getValue()).getDefiningOp()
                        : nullptr;
  if (!isUpdate(next))
    return false;
  for (unsigned side : llvm::seq(isa<AddOp>(next) ? 2u : isa<SubOp>(next)))
    if (getReadVariable(resolve(next->getOperand(side))) == counter.variable)
      counter.step = next->getOperand(1 - side);
  counter.increment = next;
  counter.isUnconditional = unconditional.contains(counter.update);
  counter.start = findStart(counter.variable, outside);
  counter.startsOnce = outside.size() + bool(counter.variable.getInit()) == 1;
  return true;
}

/// The counter that `value` is, either before or after this trip's step.
std::optional<Counter> CounterFinder::findCounter(Value value,
                                                  Condition condition) {
  Counter counter{};
  counter.isWholeTest = condition.isWhole && getReadVariable(value);
  value = resolve(value);
  Operation *sum = value.getDefiningOp();
  bool isAfterStep = isUpdate(sum);
  counter.isWholeTest &= !isAfterStep;
  counter.variable =
      getReadVariable(isAfterStep ? resolve(sum->getOperand(0)) : value);
  if (!findUpdate(counter) || (isAfterStep && counter.increment != sum))
    return std::nullopt;
  counter.stopsAtNaN =
      condition.predicate == condition.compare.getPredicate() &&
      condition.predicate != Predicate::NE;
  counter.stepsAfterEachTest =
      counter.isUnconditional ||
      (!unconditional.contains(condition.compare) &&
       counter.update->getBlock() == condition.compare->getBlock());
  counter.exit = condition.exit;
  counter.test = cast<IfOp>(condition.exit->getParentOp());
  return counter;
}

SmallVector<Counter, 1> CounterFinder::findStepped() {
  SmallVector<Counter, 1> stepped;
  for (Region &region : loop->getRegions())
    for (StoreOp store : region.getOps<StoreOp>()) {
      Counter counter{};
      counter.variable = store.getPointer().getDefiningOp<VarOp>();
      if (unconditional.contains(store) &&
          !store.getPointer().hasNUsesOrMore(kMaxCounterUses) &&
          findUpdate(counter))
        stepped.push_back(counter);
    }
  return stepped;
}

SmallVector<Counter, 1> CounterFinder::findTested() {
  SmallVector<Counter, 1> tested;
  for (Condition condition : conditions) {
    for (unsigned side : {0, 1}) {
      std::optional<Counter> counter =
          findCounter(condition.compare->getOperand(side), condition);
      if (!counter)
        continue;
      counter->limit = condition.compare->getOperand(1 - side);
      counter->predicate =
          side ? mirror(condition.predicate) : condition.predicate;
      tested.push_back(*counter);
    }
  }
  return tested;
}

LoopShape::LoopShape(LoopOp loop) : loop(loop) {
  CounterFinder finder(loop);
  counters = finder.findTested();
  hasContinue = finder.hasContinue;
  neverRepeats = finder.neverRepeats;
}

SmallVector<Counter, 1> LoopShape::findSteppedVariables() const {
  return CounterFinder(loop).findStepped();
}

int64_t Counter::getStride() const {
  int64_t number = step ? getConstantInt(step).value_or(0) : 0;
  return isa<SubOp>(increment) ? -number : number;
}

std::optional<Counter> LoopShape::getHeader() const {
  auto first = llvm::find_if(loop->getRegion(0).front(), [](Operation &op) {
    return getEffect(&op) >= Effect::Write;
  });
  for (Counter counter : counters) {
    if (counter.test != &*first || !counter.isWholeTest ||
        !counter.limit.getType().isInteger(32) ||
        isEquality(counter.predicate) ||
        counter.update->getParentOfType<LoopOp>() != loop ||
        counter.exit->isAncestor(counter.update->getParentRegion()))
      continue;
    bool countsUp = counter.predicate == Predicate::LT ||
                    counter.predicate == Predicate::LE;
    if (countsUp ? counter.getStride() > 0 : counter.getStride() < 0)
      return counter;
  }
  return std::nullopt;
}

static bool staysInRange(Counter counter) {
  // The test says nothing of an increment that has run before it.
  if (counter.increment->getBlock() == counter.test->getBlock() &&
      counter.increment->isBeforeInBlock(counter.test))
    return false;
  bool isSigned = isSignedLike(counter.limit.getType());
  int64_t least = isSigned ? INT32_MIN : 0, stride = counter.getStride();
  int64_t most = isSigned ? INT32_MAX : int64_t(UINT32_MAX);
  int64_t last =
      getConstantInt(counter.limit).value_or(stride > 0 ? most : least);
  last += (counter.predicate == Predicate::GT) -
          (counter.predicate == Predicate::LT);
  return last + stride >= least && last + stride <= most;
}

bool LoopSteps::cannotOverflow(Operation *op) {
  auto loop = op->getParentOfType<LoopOp>();
  if (loop && known.insert(loop).second)
    if (std::optional<Counter> header = LoopShape(loop).getHeader();
        header && staysInRange(*header))
      known.insert(header->increment);
  return known.contains(op);
}
