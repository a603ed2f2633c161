//===- Lowering.cpp - What the SkSL passes share --------------------------===//

#include "Lowering.h"

using namespace mlir;
using namespace mlir::shader;

unsigned sksl::getLevels(Region &region) {
  // A continuing region may be printed inside an `if` in the body.
  auto loop = dyn_cast<LoopOp>(region.getParentOp());
  return loop && &region == &loop.getContinuing() ? 2 : 1;
}
