//===- Evaluate.cpp - Integer arithmetic at compile time ------------------===//

#include "ShaderDialect/Dialect/Shader/Transforms/Evaluate.h"
#include "ShaderDialect/Support/Intern.h"

using namespace mlir;
using namespace mlir::shader;

std::optional<int64_t> shader::evaluateInteger(Operation *op,
                                               KnownInteger getOperand) {
  if (op->getNumResults() != 1 || !op->getNumOperands() ||
      !isSmallInteger(op->getResult(0).getType()))
    return std::nullopt;
  SmallVector<Attribute, 3> numbers;
  for (Value operand : op->getOperands()) {
    std::optional<int64_t> number = getOperand(operand);
    if (!number || !isSmallInteger(operand.getType()))
      return std::nullopt;
    numbers.push_back(internNumber(operand.getType(), *number));
  }
  SmallVector<OpFoldResult, 1> results;
  if (failed(op->fold(numbers, results)) || results.empty())
    return std::nullopt;
  if (auto value = dyn_cast<Value>(results[0]))
    return getOperand(value);
  return getSmallInteger(cast<Attribute>(results[0]));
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
    if (!isSmallInteger(constant.getType()))
      continue;
    std::optional<int64_t> result = getSmallInteger(constant.getValueAttr());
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
