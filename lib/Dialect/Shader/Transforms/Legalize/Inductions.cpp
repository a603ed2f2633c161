//===- Inductions.cpp - Counters that follow from the number of a trip ----===//
//
// A variable is no legal subscript, but the index of the guard around its loop
// is. So in
//   for (int i = 1; i < n; i += 2) sum += table[i];
// the subscript becomes `trip * 2 + 1`.
//
//===----------------------------------------------------------------------===//

#include "Inductions.h"

using namespace mlir;
using namespace mlir::shader;

/// The integers that every target has, and that a float holds exactly.
constexpr double kMaxSmall = 65535;
constexpr double kMinGrain = 1.0 / 256;
/// With this, a small step cannot wrap round and land in the array again.
constexpr double kMaxScale = 4096;
/// Idle trips that are worth a search, where no array's length says so.
constexpr double kMaxIdleTrips = 256;
constexpr unsigned kMaxLimitSteps = 16;

/// An integer counts modulo 2^32, so a large unsigned one is a negative one.
static std::optional<double> getScalar(Value value) {
  if (std::optional<int64_t> number = getConstantInt(value))
    return int32_t(*number);
  auto constant = value.getDefiningOp<ConstantOp>();
  if (constant && value.getType().isF32())
    return getNumber(constant.getValue());
  return std::nullopt;
}

/// Whether `op`, which is in the loop, runs after the update in its trip.
static bool isAfterUpdate(Operation *op, StoreOp update) {
  if (Operation *beside = update->getBlock()->findAncestorOpInBlock(*op))
    return update->isBeforeInBlock(beside);
  return update->getParentRegion()->getRegionNumber() == 0;
}

//===----------------------------------------------------------------------===//
// What the subscripts that always run say of a counter
//===----------------------------------------------------------------------===//

/// Follows the subscript `value` back to the one variable that it depends on.
void InductionAnalysis::addLimit(Value value, Limit limit, Limits &limits) {
  Range &range = limit.range;
  for (unsigned steps = 0; steps < kMaxLimitSteps; ++steps) {
    Operation *op = value.getDefiningOp();
    if (Value copied = flow.getCopied(value)) {
      value = copied;
      continue;
    }
    if (!isIndexArithmetic(op)) {
      if (limit.scale <= kMaxScale)
        limits.try_emplace(value, limit);
      return;
    }
    if (isa<ConvertOp, BitcastOp>(op)) {
      value = op->getOperand(0);
      if (isFloatLike(value.getType()))
        range = {range.low - 1, range.high + 1};
      continue;
    }
    if (!isa<AddOp, SubOp, MulOp>(op) || !isIntegerLike(value.getType()))
      return;
    bool isRight = getScalar(op->getOperand(0)).has_value();
    std::optional<double> number = getScalar(op->getOperand(!isRight));
    if (!number || (isa<MulOp>(op) && *number <= 0))
      return;
    if (isa<MulOp>(op)) {
      range = {range.low / *number, range.high / *number};
      limit.scale *= *number;
    } else {
      double shift = isa<SubOp>(op) && !isRight ? *number : -*number;
      range = {range.low + shift, range.high + shift};
      if (isa<SubOp>(op) && isRight)
        range = -range;
    }
    value = op->getOperand(isRight);
  }
}

void InductionAnalysis::addLimits(Operation *op, Operation *from,
                                  Limits &limits) {
  if (auto call = dyn_cast<CallOp>(op)) {
    for (auto [parameter, limit] : getLimits(symbols.getCallee(call)))
      addLimit(call.getOperand(cast<BlockArgument>(parameter).getArgNumber()),
               {limit.range, limit.scale, from}, limits);
  } else if (isa<LoadOp, StoreOp>(op)) {
    for (Operation *step : getAccessPath(op->getOperand(0))) {
      Type whole = getPointee(step->getOperand(0));
      auto array = dyn_cast<ArrayType>(whole);
      if (isa<ElementOp>(step) && getPartCount(whole) &&
          !(array && array.getCountSymbol()))
        addLimit(step->getOperand(1), {{0, getPartCount(whole) - 1.0}, 1, from},
                 limits);
    }
  }
}

/// Of the parameters.
InductionAnalysis::Limits InductionAnalysis::getLimits(FuncOp function) {
  if (auto known = functionLimits.find(function); known != functionLimits.end())
    return known->second;
  Limits limits;
  for (Operation &op : *function.getBody()) {
    if (op.getNumRegions())
      break;
    addLimits(&op, nullptr, limits);
  }
  limits.remove_if([](auto &entry) { return !isParameter(entry.first); });
  return functionLimits[function] = limits;
}

/// For a variable, the first of its loads in the loop that has a limit.
DenseMap<Operation *, std::pair<Operation *, InductionAnalysis::Limit>>
InductionAnalysis::getLimits(LoopOp loop) {
  Limits limits;
  Block &body = loop.getBody().front();
  Operation *from = &body.front();
  for (Operation &op : body) {
    if (continues(op))
      break;
    if (op.getNumRegions())
      from = op.getNextNode();
    addLimits(&op, from, limits);
  }
  DenseMap<Operation *, std::pair<Operation *, Limit>> byVariable;
  for (auto [value, limit] : limits)
    if (VarOp variable = getLoadedVariable(value);
        variable && value.getParentBlock() == &body)
      byVariable.try_emplace(variable, value.getDefiningOp(), limit);
  return byVariable;
}

//===----------------------------------------------------------------------===//
// Choosing
//===----------------------------------------------------------------------===//

bool InductionAnalysis::isUniform(Value value) {
  auto isLeaf = [](Value leaf) {
    auto load = leaf.getDefiningOp<LoadOp>();
    return load && llvm::is_contained(
                       {Space::Handle, Space::Uniform, Space::PushConstant},
                       getSpace(load.getPointer()));
  };
  return flow.isBuiltFrom(value, [&](Value leaf) {
    Operation *op = leaf.getDefiningOp();
    if (!isa_and_nonnull<IntrinsicOp, ExtractOp>(op))
      return isLeaf(leaf);
    return llvm::all_of(op->getOperands(), [&](Value operand) {
      return flow.isBuiltFrom(operand, isLeaf);
    });
  });
}

std::optional<LateStart>
InductionAnalysis::findLateStart(const LoopShape &shape, Induction induction,
                                 std::optional<Limit> limit) {
  Type type = induction.start.getType();
  if (!isIntegerLike(type) || std::abs(induction.step) != 1)
    return std::nullopt;
  // Pixels run side by side. A few trips at another place for each would add up
  // to the whole array, with the whole body.
  bool runsToEnd = llvm::any_of(shape.counters, [&](const Counter &counter) {
    return counter.variable == induction.variable && getScalar(counter.limit);
  });
  if (!runsToEnd && !isUniform(induction.start))
    return std::nullopt;

  Range range = ranges.get(induction.start);
  Operation *from = nullptr;
  if (limit && limit->scale == 1 &&
      limit->range.high - limit->range.low < range.high - range.low) {
    range = limit->range;
    from = limit->from;
  } else if (range.high - range.low > kMaxIdleTrips) {
    return std::nullopt;
  }
  if (!range.isWithin(isSignedLike(type) ? -kMaxSmall : 0, kMaxSmall))
    return std::nullopt;
  return LateStart{induction,
                   int64_t(induction.step > 0 ? range.low : range.high),
                   int64_t(range.high - range.low), from};
}

/// The grain of a float counter, if none of `trips` steps can round.
static std::optional<double> findGrain(const Induction &induction,
                                       std::optional<int64_t> trips) {
  std::optional<double> start = getScalar(induction.start);
  if (!trips || !start || (*start == 0 && std::signbit(*start)))
    return std::nullopt;
  double grain = 1;
  while (std::fmod(*start, grain) != 0 || std::fmod(induction.step, grain) != 0)
    if ((grain /= 2) < kMinGrain)
      return std::nullopt;
  double reach = std::abs(*start) + std::abs(induction.step) * double(*trips);
  return reach <= kMaxSmall * grain ? std::optional(grain) : std::nullopt;
}

static std::optional<Induction> getInduction(const Counter &counter) {
  if (!counter.start || !counter.step)
    return std::nullopt;
  Type type = counter.start.getType();
  double step = getScalar(counter.step).value_or(0);
  if (!(type.isInteger(32) || type.isF32()) || step == 0 ||
      !(std::abs(step) <= kMaxSmall))
    return std::nullopt;
  return Induction{counter.variable, counter.update, counter.start,
                   isa<SubOp>(counter.increment) ? -step : step};
}

InductionAnalysis::StartLimits
InductionAnalysis::getStartLimits(LoopOp loop, ArrayRef<Induction> candidates) {
  StartLimits limits;
  auto loadLimits = getLimits(loop);
  for (Induction induction : candidates) {
    auto [load, limit] = loadLimits.lookup(induction.variable);
    if (!load)
      continue;
    if (isAfterUpdate(load, induction.update))
      limit.range = {limit.range.low - induction.step,
                     limit.range.high - induction.step};
    limits[induction.variable] = limit;
  }
  return limits;
}

std::optional<int64_t>
InductionAnalysis::findArrayBound(ArrayRef<Induction> candidates,
                                  const StartLimits &limits) const {
  std::optional<int64_t> bound;
  for (Induction induction : candidates) {
    std::optional<Limit> limit = limits.lookup(induction.variable);
    if (!limit)
      continue;
    double trips =
        (limit->range.high - limit->range.low) / std::abs(induction.step) + 2;
    // A float that is too large for its step stands still.
    if (trips <= double(bound.value_or(tripLimit)) &&
        (isIntegerLike(induction.start.getType()) ||
         findGrain(induction, int64_t(trips))))
      bound = int64_t(trips);
  }
  return bound;
}

Inductions InductionAnalysis::find(const LoopShape &shape,
                                   const LoopBounds &bounds) {
  Inductions found;
  if (flow.isEmpty())
    return found;
  VarOp index = bounds.form ? bounds.form->counter.variable : nullptr;
  if (index) {
    replaced.insert(index);
    if (!isa<IntegerAttr>(bounds.form->start))
      return found;
  }
  SmallVector<Induction> candidates;
  for (Counter counter : shape.findSteppedVariables())
    if (counter.variable != index && flow.reachesSubscript(counter.variable))
      if (std::optional<Induction> induction = getInduction(counter))
        candidates.push_back(*induction);
  if (candidates.empty())
    return found;

  StartLimits limits = getStartLimits(shape.loop, candidates);
  found.arrayBound = findArrayBound(candidates, limits);
  std::optional<int64_t> trips = bounds.bound;
  if (found.arrayBound && (!trips || found.arrayBound < trips))
    trips = found.arrayBound;

  auto isIndex = [&](Value leaf) {
    return isLoopIndex(leaf) || replaced.contains(getLoadedVariable(leaf));
  };
  for (Induction induction : candidates) {
    if (!isFloatLike(induction.start.getType())) {
      if (flow.isBuiltFrom(induction.start, isIndex))
        found.fixed.push_back(induction);
    } else if (std::optional<double> grain = findGrain(induction, trips)) {
      induction.grain = *grain;
      found.fixed.push_back(induction);
    }
  }
  for (Induction induction : candidates) {
    if (!found.fixed.empty() || found.late || index || !trips)
      break;
    found.late =
        findLateStart(shape, induction, limits.lookup(induction.variable));
    if (found.late &&
        bounds.bound.value_or(*trips) + found.late->span > tripLimit)
      found.late.reset();
  }
  // A parameter may become a constant when its function is inlined.
  for (Induction induction : candidates)
    if (!found.late && isIntegerLike(induction.start.getType()) &&
        !flow.isBuiltFrom(induction.start, isIndex) &&
        flow.isBuiltFrom(induction.start, [&](Value leaf) {
          return isParameter(leaf) || isIndex(leaf);
        }))
      found.fixed.push_back(induction);
  for (Induction induction : found.fixed)
    replaced.insert(induction.variable);
  return found;
}

//===----------------------------------------------------------------------===//
// Rewriting
//===----------------------------------------------------------------------===//

static Value buildNumber(ShaderBuilder &b, Type type, double number) {
  return isFloatLike(type) ? b.real(type, number)
                           : b.integer(type, int64_t(number));
}

Value shader::buildInduction(ShaderBuilder &b, const Induction &induction,
                             function_ref<Value(Type)> getTrip) {
  Value start = induction.start;
  Type type = start.getType();
  // A float is counted in grains, which also keeps the sign of its zero.
  if (isFloatLike(type))
    start =
        buildNumber(b, b.getSIntType(), *getScalar(start) / induction.grain);
  Value value = getTrip(start.getType());
  if (double size = std::abs(induction.step) / induction.grain; size != 1)
    value = b.mul(value, buildNumber(b, start.getType(), size));
  if (induction.step < 0)
    value = b.sub(start, value);
  else if (getConstantInt(start) != 0)
    value = b.add(value, start);
  value = b.convert(value, type);
  return induction.grain == 1 ? value
                              : b.mul(value, b.real(type, induction.grain));
}

void shader::replaceLoads(ShaderBuilder &b, LoopOp loop, Induction induction,
                          Value value, bool isStepLate, Operation *from) {
  Type type = value.getType();
  // The loads, with the steps that they are ahead of `value`.
  SmallVector<std::pair<Operation *, int>> loads;
  for (Operation *user : induction.variable->getUsers()) {
    if (!isa<LoadOp>(user) || !loop->isAncestor(user))
      continue;
    Operation *inBody = loop.getBody().front().findAncestorOpInBlock(*user);
    int ahead = isAfterUpdate(user, induction.update) - (isStepLate && !inBody);
    // A difference that seems to wrap would call for wider integers.
    if ((ahead >= 0 || !type.isUnsignedInteger()) &&
        !(from && inBody && inBody->isBeforeInBlock(from)))
      loads.emplace_back(user, ahead);
  }
  Value copy =
      isLoopIndex(value)
          ? Value()
          : b.var(type, value, induction.variable.getName().value_or(""));
  for (auto [load, ahead] : loads) {
    ShaderBuilder here(load);
    Value current = copy ? here.load(copy) : value;
    if (ahead) {
      Value size = buildNumber(here, type, std::abs(induction.step));
      current = ahead * induction.step > 0 ? here.add(current, size)
                                           : here.sub(current, size);
    }
    replaceOp(load, current);
  }
}
