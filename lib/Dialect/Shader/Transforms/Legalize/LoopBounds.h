//===- LoopBounds.h - How often a loop can run ----------------------------===//

#ifndef SHADERDIALECT_LIB_DIALECT_SHADER_TRANSFORMS_LEGALIZE_LOOPBOUNDS_H
#define SHADERDIALECT_LIB_DIALECT_SHADER_TRANSFORMS_LEGALIZE_LOOPBOUNDS_H

#include "ShaderDialect/Dialect/Shader/Analysis/Ranges.h"

namespace mlir::shader {

/// The parts of a loop that has the form of `shader.counted_loop`.
struct CountedForm {
  Counter counter;
  TypedAttr start, limit, step;
};

struct LoopBounds {
  bool hasContinue = false;
  /// The body starts at most this many times.
  std::optional<int64_t> bound;
  /// If it has that form, and at most `tripLimit` trips.
  std::optional<CountedForm> form;
};

/// Outer loops go first, since their counters may bound inner ones.
LoopBounds findBounds(const LoopShape &shape, RangeAnalysis &ranges,
                      unsigned tripLimit);

/// The bound that `counter` sets, if its step depends on its own value.
std::optional<int64_t> getGeometricBound(LoopOp loop, Counter counter,
                                         RangeAnalysis &ranges);

} // namespace mlir::shader

#endif // SHADERDIALECT_LIB_DIALECT_SHADER_TRANSFORMS_LEGALIZE_LOOPBOUNDS_H
