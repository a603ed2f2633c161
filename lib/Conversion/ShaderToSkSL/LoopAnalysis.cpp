//===- LoopAnalysis.cpp - Counters and bounds of loops --------------------===//
//
// A loop is bounded if it goes round again only while a counter, which every
// trip moves the same way, is on one side of a bounded value.
//
//===----------------------------------------------------------------------===//

#include "LoopAnalysis.h"

using namespace mlir;
using namespace mlir::shader;
using namespace mlir::shader::sksl;

/// A larger bound says no more than that an int has 32 bits.
constexpr double kMaxBound = 1 << 24;
/// Below this many steps from zero, a float counter loses under a sixteenth of
/// each step to rounding.
constexpr double kMaxFloatSteps = 1 << 19;
constexpr unsigned kMaxConditionDepth = 16;
constexpr unsigned kMaxConditions = 64;
/// Each loop looks at all uses of its counter, which other loops may share.
constexpr unsigned kMaxCounterUses = 1024;

static Predicate negate(Predicate predicate) {
  using enum Predicate;
  static constexpr Predicate kNegated[] = {NE, EQ, GE, GT, LE, LT};
  return kNegated[unsigned(predicate)];
}

static Predicate mirror(Predicate predicate) {
  using enum Predicate;
  static constexpr Predicate kMirrored[] = {EQ, NE, GT, GE, LT, LE};
  return kMirrored[unsigned(predicate)];
}

/// Whether `op` is or holds a `continue` of the loop that it is in.
static bool continues(Operation &op) {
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
  IfOp test;
  CompareOp compare;
  Predicate predicate;
  /// The test is this comparison and no more.
  bool isWhole;
};

class Analysis {
public:
  Analysis(LoopOp loop, Ranges &ranges) : loop(loop), ranges(ranges) {}
  LoopFacts run();

private:
  void scan(Block &block);
  void addConditions(IfOp test, Value value, bool holds, unsigned depth);
  void addChoice(IfOp test, Value choice, ArrayRef<Value> arms, bool holds,
                 unsigned depth);
  void addMerge(IfOp test, LoadOp load, bool holds, unsigned depth);
  Value resolve(Value value);
  VarOp getReadVariable(Value value);
  std::optional<Counter> findCounter(Value value, Condition condition);
  Value findStart(VarOp variable, ArrayRef<Operation *> stores);
  std::optional<int64_t> getBound(Counter counter, Predicate predicate,
                                  Value limit);
  std::optional<CountedForm> matchForm(Counter counter, Condition condition,
                                       Value limit);
  bool isIndexOnly(Counter counter);

  LoopOp loop;
  Ranges &ranges;
  LoopFacts facts;
  /// The ops that run on every trip that is followed by another, in order.
  DenseMap<Operation *, unsigned> unconditional;
  SmallVector<Condition> conditions;
  unsigned visited = 0;
  bool neverRepeats = false;
};
} // namespace

void Analysis::scan(Block &block) {
  for (Operation &op : block) {
    if (continues(op)) {
      facts.hasContinue = true;
      return;
    }
    unconditional.try_emplace(&op, unconditional.size());
    neverRepeats |= isa<BreakOp, ReturnOp>(op);
    if (auto test = dyn_cast<IfOp>(op)) {
      if (leaves(test.getThenRegion()))
        addConditions(test, test.getCondition(), false, 0);
      if (leaves(test.getElseRegion()))
        addConditions(test, test.getCondition(), true, 0);
    }
  }
}

/// Sees through a variable that only carries a value within one trip.
Value Analysis::resolve(Value value) {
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

VarOp Analysis::getReadVariable(Value value) {
  auto load = value.getDefiningOp<LoadOp>();
  return load && loop->isAncestor(load) &&
                 !load.getPointer().hasNUsesOrMore(kMaxCounterUses)
             ? load.getPointer().getDefiningOp<VarOp>()
             : nullptr;
}

/// `a && b` is `a ? b : a`: for it to be true, `b` was chosen and is true.
void Analysis::addChoice(IfOp test, Value choice, ArrayRef<Value> arms,
                         bool holds, unsigned depth) {
  auto negation = choice.getDefiningOp<NotOp>();
  Value source = negation ? negation.getOperand() : choice;
  for (bool taken : {true, false}) {
    Value other = arms[taken];
    std::optional<int64_t> known = getConstantInt(other);
    if (other == source)
      known = taken == bool(negation);
    if (known && bool(*known) != holds) {
      addConditions(test, choice, taken, depth + 1);
      return addConditions(test, arms[!taken], holds, depth + 1);
    }
  }
}

/// A variable that both arms of an earlier `if` set is a choice too.
void Analysis::addMerge(IfOp test, LoadOp load, bool holds, unsigned depth) {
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
    addChoice(test, branch.getCondition(), arms, holds, depth);
}

void Analysis::addConditions(IfOp test, Value value, bool holds,
                             unsigned depth) {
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
        {test, compare, holds ? predicate : negate(predicate), depth == 0});
  } else if (holds ? isa<AndOp>(op) : isa<OrOp>(op)) {
    for (Value operand : op->getOperands())
      addConditions(test, operand, holds, depth + 1);
  } else if (auto load = dyn_cast<LoadOp>(op)) {
    addMerge(test, load, holds, depth);
  } else if (auto select = dyn_cast<SelectOp>(op)) {
    addChoice(test, select.getCondition(),
              {select.getTrueValue(), select.getFalseValue()}, holds, depth);
  }
}

/// The value that `variable` has on entry, given its stores outside the loop.
Value Analysis::findStart(VarOp variable, ArrayRef<Operation *> stores) {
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

/// The counter that `value` is, either before or after this trip's step.
std::optional<Counter> Analysis::findCounter(Value value, Condition condition) {
  value = resolve(value);
  Operation *sum = value.getDefiningOp();
  bool isAfterStep = isa_and_nonnull<AddOp, SubOp>(sum);
  Counter counter;
  counter.variable =
      getReadVariable(isAfterStep ? resolve(sum->getOperand(0)) : value);
  if (!counter.variable || loop->isAncestor(counter.variable) ||
      !isNumericLike(value.getType()))
    return std::nullopt;

  SmallVector<Operation *> outside;
  for (Operation *user : counter.variable->getUsers()) {
    auto store = dyn_cast<StoreOp>(user);
    if (store && !loop->isAncestor(store))
      outside.push_back(store);
    else if (store ? bool(std::exchange(counter.update, store))
                   : !isa<LoadOp>(user))
      return std::nullopt;
  }
  if (!counter.update ||
      !(unconditional.contains(counter.update) ||
        (!unconditional.contains(condition.compare) &&
         counter.update->getBlock() == condition.compare->getBlock())))
    return std::nullopt;

  Operation *next = resolve(counter.update.getValue()).getDefiningOp();
  if (!isa_and_nonnull<AddOp, SubOp>(next) || (isAfterStep && next != sum))
    return std::nullopt;
  counter.subtracts = isa<SubOp>(next);
  for (unsigned side : llvm::seq(counter.subtracts ? 1u : 2u))
    if (getReadVariable(resolve(next->getOperand(side))) == counter.variable)
      counter.step = next->getOperand(1 - side);
  counter.start = findStart(counter.variable, outside);
  counter.startsOnce = outside.size() + bool(counter.variable.getInit()) == 1;
  if (!counter.step || !counter.start)
    return std::nullopt;
  return counter;
}

std::optional<int64_t> Analysis::getBound(Counter counter, Predicate predicate,
                                          Value limit) {
  Type type = limit.getType();
  Range start = ranges.get(counter.start), end = ranges.get(limit);
  Range step = ranges.get(counter.step), possible = Range::of(type);
  // A falling counter is the mirror image of a rising one.
  bool falls = counter.subtracts ? step.low > 0 : step.high < 0;
  if (counter.subtracts != falls)
    step = -step;
  if (falls) {
    start = -start, end = -end, possible = -possible;
    predicate = mirror(predicate);
  }
  // A counter cannot pass a fixed limit ahead of it if it steps by one.
  bool meetsLimit = predicate == Predicate::NE && isIntegerLike(type) &&
                    step.isWithin(1, 1) && end.low == end.high &&
                    start.high < end.low;
  if (step.low <= 0 ||
      !(predicate == Predicate::LT || predicate == Predicate::LE || meetsLimit))
    return std::nullopt;

  Range reach = {start.low, std::max(start.high, end.high) + step.high};
  double steps = std::max(0.0, end.high - start.low) / step.low;
  if (isFloatLike(type)) {
    if (!reach.isWithin(-kMaxFloatSteps * step.low, kMaxFloatSteps * step.low))
      return std::nullopt;
    steps *= 16.0 / 15.0;
  }
  if (!reach.isWithin(possible) || !(steps < kMaxBound))
    return std::nullopt;
  // The step may follow the test that fails.
  reach.high += step.high;
  if (counter.startsOnce && reach.isWithin(possible))
    ranges.setContents(counter.variable, falls ? -reach : reach);
  // One trip for the last value that passes, and one to find that none does.
  return int64_t(steps) + 2;
}

/// Whether the counter is read only in the loop, and there before its step.
bool Analysis::isIndexOnly(Counter counter) {
  if (!unconditional.contains(counter.update))
    return false;
  Block *block = counter.update->getBlock();
  return llvm::all_of(counter.variable->getUsers(), [&](Operation *user) {
    if (!isa<LoadOp>(user))
      return true;
    if (Operation *op = block->findAncestorOpInBlock(*user))
      return op->isBeforeInBlock(counter.update);
    return loop.getBody().isAncestor(user->getParentRegion());
  });
}

/// A scalar constant as the si32 or f32 attribute that `sksl.for` takes.
static TypedAttr getIndexConstant(Value value, bool negated = false) {
  auto constant = value.getDefiningOp<ConstantOp>();
  if (!constant)
    return nullptr;
  double number = getNumber(constant.getValue()) * (negated ? -1 : 1);
  if (value.getType().isF32())
    return number == 0 || std::isnormal(float(number))
               ? FloatAttr::get(value.getType(), number)
               : nullptr;
  return std::abs(number) > INT32_MAX
             ? nullptr
             : IntegerAttr::get(withSign(value.getType(), true), number);
}

std::optional<CountedForm>
Analysis::matchForm(Counter counter, Condition condition, Value limit) {
  CountedForm form{counter,
                   condition.test,
                   getIndexConstant(counter.start),
                   getIndexConstant(limit),
                   getIndexConstant(counter.step, counter.subtracts),
                   condition.predicate};
  if (!condition.isWhole || !form.start || !form.limit || !form.step ||
      !isIndexOnly(counter))
    return std::nullopt;
  std::optional<double> trips =
      countTrips(getNumber(form.start), form.predicate, getNumber(form.limit),
                 getNumber(form.step));
  // Skia drops a loop that it counts no trip for, and rounds as it counts.
  if (!trips || *trips < 1 || *trips > kMaxTrips - isFloatLike(limit.getType()))
    return std::nullopt;

  if (form.test->getParentRegion() != &loop.getBody() ||
      !form.test.getElseRegion().empty() ||
      !isa<BreakOp>(form.test.getThenRegion().front().front()))
    return std::nullopt;
  auto writes = [&](Operation &op) {
    return !isa<YieldOp>(op) && &op != counter.update &&
           getEffect(&op) >= Effect::Write;
  };
  for (Operation *op = form.test->getPrevNode(); op; op = op->getPrevNode())
    if (writes(*op))
      return std::nullopt;
  // A `continue` would skip whatever else is moved to the end of the body.
  if (facts.hasContinue && llvm::any_of(loop.getContinuing().getOps(), writes))
    return std::nullopt;
  return form;
}

LoopFacts Analysis::run() {
  for (Region &region : loop->getRegions())
    for (Block &block : region)
      scan(block);
  if (neverRepeats) {
    facts.bound = facts.hasContinue ? 2 : 1;
    return facts;
  }
  for (Condition condition : conditions) {
    for (unsigned side : {0, 1}) {
      Value value = condition.compare->getOperand(side);
      Value limit = condition.compare->getOperand(1 - side);
      if (side)
        condition.predicate = mirror(condition.predicate);
      std::optional<Counter> counter = findCounter(value, condition);
      if (!counter)
        continue;
      std::optional<int64_t> bound =
          getBound(*counter, condition.predicate, limit);
      if (bound && (!facts.bound || bound < facts.bound))
        facts.bound = bound;
      // An unsigned counter that might wrap is not the int that Skia counts.
      if (!facts.form && getReadVariable(value) &&
          (bound || !value.getType().isUnsignedInteger()))
        facts.form = matchForm(*counter, condition, limit);
    }
  }
  return facts;
}

LoopFacts sksl::analyzeLoop(LoopOp loop, Ranges &ranges) {
  return Analysis(loop, ranges).run();
}
