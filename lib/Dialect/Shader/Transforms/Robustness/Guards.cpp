//===- Guards.cpp - What the robustness passes share ----------------------===//

#include "Guards.h"

using namespace mlir;
using namespace mlir::shader;

Value shader::toIndex(ShaderBuilder &b, Value index) {
  if (getScalarBits(index.getType()) > 32) {
    index = b.withSign(index, false);
    index = b.intrinsic(Intrinsic::Min,
                        {index, b.integer(index.getType(), UINT32_MAX)});
  }
  return b.convert(index, b.getUIntType());
}

Value shader::clampIndex(ShaderBuilder &b, Value index, Value length) {
  std::optional<int64_t> count = getConstantInt(length);
  if (std::optional<int64_t> number = getConstantInt(index); number && count)
    return b.u32(std::min<uint64_t>(*number, *count - 1));
  index = toIndex(b, index);
  Value last = count ? b.u32(*count - 1) : b.sub(length, b.u32(1));
  return b.intrinsic(Intrinsic::Min, {index, last});
}

Value shader::conjoin(ShaderBuilder &b, Value lhs, Value rhs) {
  return !lhs ? rhs : !rhs ? lhs : b.bitAnd(lhs, rhs);
}

Value shader::readCount(Program &program, ShaderBuilder &b, Builtin builtin) {
  auto variables = program.getModule().getOps<InterfaceOp>();
  auto found = llvm::find_if(variables, [&](InterfaceOp variable) {
    return variable.getIoAttr() && variable.getIoAttr().getBuiltin() == builtin;
  });
  InterfaceOp input = found != variables.end() ? *found : nullptr;
  if (!input) {
    input = program.createVariable<InterfaceOp>(
        program.getEntryPoint(), Space::Input, stringifyBuiltin(builtin),
        b.getUIntType());
    input.setIoAttr(IOAttr::get(b.getContext(), builtin));
  }
  return b.convert(b.load(AddressOfOp::create(b, input)), b.getUIntType());
}

void shader::runOnlyIf(Operation *op, Value condition, Value otherwise) {
  ShaderBuilder b(op);
  SmallVector<std::pair<OpResult, Value>, 2> copies;
  for (OpResult result : op->getResults())
    if (!result.use_empty())
      copies.emplace_back(result, b.var(result.getType()));
  auto setDefaults = [&] {
    for (auto [result, copy] : copies)
      b.store(copy, otherwise && !result.getResultNumber()
                        ? otherwise
                        : b.zero(result.getType()));
  };
  IfOp guard = b.ifThen(
      condition, [] {},
      copies.empty() ? nullptr : function_ref<void()>(setDefaults));
  for (auto [result, copy] : copies)
    result.replaceAllUsesWith(b.load(copy));
  b.setInsertionPoint(guard.getThenRegion().front().getTerminator());
  op->moveBefore(&*b.getInsertionPoint());
  for (auto [result, copy] : copies)
    b.store(copy, result);
}
