//===- Lowering.cpp - What the SkSL passes share --------------------------===//

#include "Lowering.h"

using namespace mlir;
using namespace mlir::shader;

unsigned sksl::getLevels(Region &region) {
  // A continuing region may be printed inside an `if` in the body.
  auto loop = dyn_cast<LoopOp>(region.getParentOp());
  return loop && &region == &loop.getContinuing() ? 2 : 1;
}

Value sksl::callHelper(ShaderBuilder &b, StringRef name, Type result,
                       ValueRange operands) {
  SmallVector<Value, 4> arguments;
  for (Value operand : operands)
    arguments.push_back(
        isIntegerLike(operand.getType()) ? b.withSign(operand, true) : operand);
  Type type = isIntegerLike(result) ? withSign(result, true) : result;
  return b.bitcast(HelperOp::create(b, type, name, arguments), result);
}
