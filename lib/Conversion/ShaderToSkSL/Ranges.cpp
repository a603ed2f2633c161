//===- Ranges.cpp - The numbers that a value can be -----------------------===//
//
// A variable holds whatever is stored in it anywhere. Whatever depends on
// itself, or lies too far back, can be anything.
//
//===----------------------------------------------------------------------===//

#include "Ranges.h"
#include "llvm/Support/SaveAndRestore.h"

using namespace mlir;
using namespace mlir::shader;
using namespace mlir::shader::sksl;

constexpr unsigned kMaxDepth = 48;

Range Range::of(Type type) {
  if (isBoolLike(type))
    return {0, 1};
  if (!isIntegerLike(type))
    return {};
  return isSignedLike(type) ? Range{INT32_MIN, INT32_MAX}
                            : Range{0, UINT32_MAX};
}

/// Looks `key` up or computes its range, which meanwhile is unknown.
template <typename Key>
static Range memoize(DenseMap<Key, Range> &cache, Key key, unsigned &depth,
                     function_ref<Range()> compute) {
  if (auto known = cache.find(key); known != cache.end())
    return known->second;
  if (depth == kMaxDepth)
    return {};
  llvm::SaveAndRestore deeper(depth, depth + 1);
  cache[key] = {};
  Range range = compute();
  return cache[key] = range;
}

static Range getConstant(Attribute value) {
  if (isa<IntegerAttr, FloatAttr>(value)) {
    double number = getNumber(value);
    return std::isnan(number) ? Range() : Range{number, number};
  }
  Range range = Range::none();
  if (auto vector = dyn_cast<DenseElementsAttr>(value))
    for (Attribute part : vector.getValues<Attribute>())
      range = range.join(getConstant(part));
  else if (auto parts = dyn_cast<ArrayAttr>(value))
    for (Attribute part : parts)
      range = range.join(getConstant(part));
  else
    return isa<UnitAttr>(value) ? Range{0, 0} : Range();
  return range;
}

/// The range of a function that is monotonic in each operand.
static Range getCorners(Range a, Range b, double (*apply)(double, double)) {
  Range range = Range::none();
  for (double x : {a.low, a.high})
    for (double y : {b.low, b.high}) {
      double corner = apply(x, y);
      if (std::isnan(corner))
        return {};
      range = range.join({corner, corner});
    }
  return range;
}

/// Allows for the error of a float operation that is not correctly rounded.
static Range loosen(Range range) {
  constexpr double kError = 1e-3;
  return {range.low - std::abs(range.low) * kError,
          range.high + std::abs(range.high) * kError};
}

static Range getMinimum(Range a, Range b) {
  return {std::min(a.low, b.low), std::min(a.high, b.high)};
}
static Range getMaximum(Range a, Range b) { return -getMinimum(-a, -b); }

Range Ranges::compute(IntrinsicOp op) {
  auto operand = [&](unsigned index) { return get(op.getOperand(index)); };
  switch (op.getKind()) {
  case Intrinsic::Min:
  case Intrinsic::NMin:
    return getMinimum(operand(0), operand(1));
  case Intrinsic::Max:
  case Intrinsic::NMax:
    return getMaximum(operand(0), operand(1));
  case Intrinsic::Clamp:
  case Intrinsic::NClamp:
    return getMinimum(getMaximum(operand(0), operand(1)), operand(2));
  case Intrinsic::Abs:
    return getMaximum(operand(0).join(-operand(0)), {0, 0});
  case Intrinsic::Floor:
  case Intrinsic::Ceil:
  case Intrinsic::Round:
  case Intrinsic::RoundEven:
  case Intrinsic::Trunc:
    return {std::floor(operand(0).low), std::ceil(operand(0).high)};
  case Intrinsic::Fract:
  case Intrinsic::Step:
  case Intrinsic::SmoothStep:
    return loosen({0, 1});
  case Intrinsic::Sin:
  case Intrinsic::Cos:
  case Intrinsic::Sign:
    return loosen({-1, 1});
  case Intrinsic::Mix:
    return operand(2).isWithin(0, 1) ? loosen(operand(0).join(operand(1)))
                                     : Range();
  default:
    return {};
  }
}

static Range getQuotient(Range a, Range b) {
  if (b.low <= 0 && b.high >= 0)
    return {};
  return getCorners(a, b, [](double x, double y) { return x / y; });
}

Range Ranges::compute(Operation *op) {
  auto operand = [&](unsigned index) { return get(op->getOperand(index)); };
  auto joinOperands = [&](ValueRange operands) {
    Range range = Range::none();
    for (Value value : operands)
      range = range.join(get(value));
    return range;
  };
  bool isInteger = isIntegerLike(op->getResult(0).getType());
  return TypeSwitch<Operation *, Range>(op)
      .Case(
          [](ConstantOp constant) { return getConstant(constant.getValue()); })
      .Case([&](LoadOp load) {
        return getContents(getRootPointer(load.getPointer()));
      })
      .Case([&](IntrinsicOp intrinsic) { return compute(intrinsic); })
      .Case<ConstructOp, InsertOp, ExtractOp, SwizzleOp, ConvertOp>(
          [&](auto) { return joinOperands(op->getOperands()); })
      .Case(
          [&](SelectOp) { return joinOperands(op->getOperands().slice(1, 2)); })
      .Case([&](BitcastOp cast) {
        bool keepsNumber =
            isInteger && isIntegerLike(cast.getOperand().getType());
        return keepsNumber ? operand(0) : Range();
      })
      .Case([&](NegOp) { return -operand(0); })
      .Case<AddOp, SubOp>([&](auto) {
        return getCorners(operand(0), isa<AddOp>(op) ? operand(1) : -operand(1),
                          [](double x, double y) { return x + y; });
      })
      .Case([&](MulOp) {
        return getCorners(operand(0), operand(1),
                          [](double x, double y) { return x * y; });
      })
      .Case([&](DivOp) {
        Range quotient = getQuotient(operand(0), operand(1));
        return isInteger ? quotient : loosen(quotient);
      })
      .Case<ModOp, RemOp>([&](auto) {
        if (!isInteger || operand(1).low <= 0)
          return Range();
        double top = operand(1).high - 1;
        return Range{isa<ModOp>(op) || operand(0).low >= 0 ? 0 : -top, top};
      })
      .Case([&](AndOp) {
        Range range;
        for (Range side : {operand(0), operand(1)})
          if (side.low >= 0)
            range = {0, std::min(range.high, side.high)};
        return range;
      })
      .Case<OrOp, XorOp>([&](auto) {
        Range both = joinOperands(op->getOperands());
        return both.low < 0 ? Range()
                            : Range{0, llvm::NextPowerOf2(both.high) - 1.0};
      })
      .Case([&](ShrOp) {
        if (!operand(1).isWithin(0, 31))
          return operand(0).join({0, 0});
        return getCorners(operand(0), operand(1), [](double x, double count) {
          return std::floor(std::ldexp(x, -int(count)));
        });
      })
      .Default([](Operation *) { return Range(); });
}

Range Ranges::get(Value value) {
  Range range = memoize(values, value, depth, [&] {
    Operation *op = value.getDefiningOp();
    return op ? compute(op) : getParameter(cast<BlockArgument>(value));
  });
  // Rounding keeps order, so it applies to the ends as it does to the value.
  Type type = value.getType();
  if (isFloatLike(type))
    range = {float(range.low), float(range.high)};
  else if (isIntegerLike(type))
    range = {std::trunc(range.low), std::trunc(range.high)};
  // Outside its type a number has wrapped, and an empty range is undefined.
  Range limits = Range::of(type);
  bool isKnown = !isBoolLike(type) && range.low <= range.high;
  return isKnown && range.isWithin(limits) ? range : limits;
}

void Ranges::indexModule() {
  if (symbols)
    return;
  symbols.emplace(module);
  calls = collectCalls(module);
  addresses = collectAddresses(module);
}

Range Ranges::getParameter(BlockArgument parameter) {
  Operation *owner = parameter.getOwner()->getParentOp();
  if (auto loop = dyn_cast<ForOp>(owner))
    return getConstant(loop.getStart()).join(getConstant(loop.getLimit()));
  indexModule();
  auto found = calls.find(cast<FuncOp>(owner).getSymNameAttr());
  if (found == calls.end())
    return {};
  Range range = Range::none();
  for (CallOp call : found->second) {
    Value argument = call.getOperand(parameter.getArgNumber());
    range = range.join(isa<PointerType>(argument.getType())
                           ? getContents(getRootPointer(argument))
                           : get(argument));
  }
  return range;
}

/// What is written through `pointer`, here or in a callee.
Range Ranges::getStored(Value pointer) {
  return memoize(stored, pointer, depth, [&] {
    Range range = Range::none();
    for (OpOperand &use : pointer.getUses()) {
      Operation *user = use.getOwner();
      if (auto store = dyn_cast<StoreOp>(user)) {
        range = range.join(get(store.getValue()));
      } else if (isa<MemberOp, ElementOp>(user)) {
        range = range.join(getStored(user->getResult(0)));
      } else if (auto call = dyn_cast<CallOp>(user)) {
        indexModule();
        auto callee = symbols->lookup<FuncOp>(call.getCalleeAttr().getAttr());
        range =
            range.join(getStored(callee.getArgument(use.getOperandNumber())));
      } else if (!isa<LoadOp>(user)) {
        return Range();
      }
    }
    return range;
  });
}

Range Ranges::getGlobal(StringAttr symbol) {
  return memoize(globals, symbol, depth, [&] {
    indexModule();
    auto global = symbols->lookup<GlobalOp>(symbol);
    if (!global)
      return Range();
    Attribute initializer = global.getInitializerAttr();
    Range range = initializer ? getConstant(initializer) : Range::none();
    for (AddressOfOp address : addresses.lookup(symbol))
      range = range.join(getStored(address));
    return range;
  });
}

Range Ranges::getContents(Value root) {
  if (auto address = root.getDefiningOp<AddressOfOp>())
    return getGlobal(address.getVariableAttr().getAttr());
  return memoize(contents, root, depth, [&] {
    if (auto parameter = dyn_cast<BlockArgument>(root))
      return getParameter(parameter).join(getStored(root));
    auto variable = root.getDefiningOp<VarOp>();
    if (!variable)
      return Range();
    return getStored(root).join(variable.getInit() ? get(variable.getInit())
                                                   : Range::none());
  });
}
