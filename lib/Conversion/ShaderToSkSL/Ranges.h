//===- Ranges.h - The numbers that a value can be in SkSL -----------------===//

#ifndef SHADERDIALECT_LIB_CONVERSION_SHADERTOSKSL_RANGES_H
#define SHADERDIALECT_LIB_CONVERSION_SHADERTOSKSL_RANGES_H

#include "Lowering.h"
#include "ShaderDialect/Dialect/Shader/Analysis/Ranges.h"

namespace mlir::shader::sksl {

/// Also knows the counter of `sksl.for`.
class Ranges : public RangeAnalysis {
public:
  explicit Ranges(ModuleOp module) : RangeAnalysis(module, Trusted) {}

private:
  Range getCounter(BlockArgument counter) override {
    auto loop = cast<ForOp>(counter.getOwner()->getParentOp());
    return getConstant(loop.getStart()).join(getConstant(loop.getLimit()));
  }
};

} // namespace mlir::shader::sksl

#endif // SHADERDIALECT_LIB_CONVERSION_SHADERTOSKSL_RANGES_H
