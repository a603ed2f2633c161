//===- Evaluate.cpp - Integer arithmetic at compile time ------------------===//

#include "ShaderDialect/Dialect/Shader/Transforms/Evaluate.h"
#include "llvm/ADT/TypeSwitch.h"

using namespace mlir;
using namespace mlir::shader;

static std::optional<int64_t> compare(Predicate predicate, int64_t x,
                                      int64_t y) {
  const bool outcomes[] = {x == y, x != y, (x < y), x <= y, (x > y), x >= y};
  return outcomes[unsigned(predicate)];
}

/// The result of `op` on numbers of at most 32 bits, before it wraps.
static std::optional<int64_t> evaluate(Operation *op, ArrayRef<int64_t> in) {
  using Result = std::optional<int64_t>;
  int64_t x = in.front(), y = in.back();
  return TypeSwitch<Operation *, Result>(op)
      .Case([&](AddOp) { return x + y; })
      .Case([&](SubOp) { return x - y; })
      .Case([&](MulOp) { return uint64_t(x) * uint64_t(y); })
      .Case([&](DivOp) { return y ? Result(x / y) : Result(); })
      .Case([&](RemOp) { return y ? Result(x % y) : Result(); })
      .Case([&](ModOp) { return y ? Result((x % y + y) % y) : Result(); })
      .Case([&](AndOp) { return x & y; })
      .Case([&](OrOp) { return x | y; })
      .Case([&](XorOp) { return x ^ y; })
      .Case([&](ShlOp) { return uint64_t(x) << (y & 31); })
      .Case([&](ShrOp) { return x >> (y & 31); })
      .Case([&](NegOp) { return -x; })
      .Case([&](NotOp) { return ~x; })
      .Case([&](SelectOp) { return x ? in[1] : y; })
      .Case([&](CompareOp op) { return compare(op.getPredicate(), x, y); })
      .Case([&](BitcastOp) { return x; })
      .Case([&](ConvertOp op) { return isBoolLike(op.getType()) ? x != 0 : x; })
      .Default([](Operation *) { return std::nullopt; });
}

static bool isSmall(Type type) {
  return type.isInteger() && type.getIntOrFloatBitWidth() <= 32;
}

static int64_t wrap(uint64_t number, Type type) {
  unsigned bits = type.getIntOrFloatBitWidth();
  return type.isSignedInteger() ? llvm::SignExtend64(number, bits)
                                : int64_t(number & llvm::maxUIntN(bits));
}

std::optional<int64_t> shader::evaluateInteger(Operation *op,
                                               KnownInteger getOperand) {
  if (op->getNumResults() != 1 || !op->getNumOperands() ||
      !isSmall(op->getResult(0).getType()))
    return std::nullopt;
  SmallVector<int64_t, 3> numbers;
  for (Value operand : op->getOperands()) {
    std::optional<int64_t> number = getOperand(operand);
    if (!number || !isSmall(operand.getType()))
      return std::nullopt;
    numbers.push_back(*number);
  }
  std::optional<int64_t> result = evaluate(op, numbers);
  return result ? wrap(*result, op->getResult(0).getType()) : result;
}

DenseMap<StringAttr, int64_t> shader::evaluateDefaults(ModuleOp module) {
  DenseMap<StringAttr, int64_t> defaults;
  DenseMap<Value, std::optional<int64_t>> computed;
  auto get = [&](Value value) -> std::optional<int64_t> {
    if (auto use = value.getDefiningOp<SpecValueOp>()) {
      auto known = defaults.find(use.getConstantAttr().getAttr());
      return known == defaults.end() ? std::nullopt
                                     : std::optional(known->second);
    }
    return value.getDefiningOp<ConstantOp>() ? getConstantInt(value)
                                             : computed.lookup(value);
  };
  for (auto constant : module.getOps<SpecConstantOp>()) {
    if (!isSmall(constant.getType()))
      continue;
    std::optional<int64_t> result;
    if (auto value = dyn_cast_or_null<IntegerAttr>(constant.getValueAttr()))
      result = wrap(value.getValue().getZExtValue(), constant.getType());
    for (Operation &op : constant.getBody().getOps()) {
      if (isa<YieldOp>(op))
        result = get(op.getOperand(0));
      else if (std::optional<int64_t> number = evaluateInteger(&op, get))
        computed[op.getResult(0)] = number;
    }
    if (result)
      defaults[constant.getSymNameAttr()] = *result;
  }
  return defaults;
}

FlatSymbolRefAttr shader::getCastSource(SpecConstantOp constant) {
  if (constant.getBody().empty() || !constant.getType().isInteger(32))
    return nullptr;
  Operation *cast =
      constant.getBody().front().back().getOperand(0).getDefiningOp();
  if (!isa<BitcastOp, ConvertOp>(cast) ||
      !cast->getOperand(0).getType().isInteger(32))
    return nullptr;
  auto source = cast->getOperand(0).getDefiningOp<SpecValueOp>();
  return source ? source.getConstantAttr() : nullptr;
}
