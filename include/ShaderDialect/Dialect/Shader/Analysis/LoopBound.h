//===- LoopBound.h - Loops that count to a limit --------------------------===//

#ifndef SHADERDIALECT_DIALECT_SHADER_ANALYSIS_LOOPBOUND_H
#define SHADERDIALECT_DIALECT_SHADER_ANALYSIS_LOOPBOUND_H

#include "ShaderDialect/Dialect/Shader/ShaderOps.h"

namespace mlir::shader {

/// A loop that starts by leaving unless `counter predicate limit` holds, where
/// only `increment` changes the counter, once a trip at most, towards the
/// limit.
struct CountedLoop {
  VarOp counter;
  Predicate predicate;
  Value limit;
  /// The `add` or `sub` of a constant, and what it adds.
  Operation *increment;
  int64_t step;

  static std::optional<CountedLoop> match(LoopOp loop);

  /// Whether the test keeps `increment` within the range of its type.
  bool cannotOverflow() const;
};

} // namespace mlir::shader

#endif // SHADERDIALECT_DIALECT_SHADER_ANALYSIS_LOOPBOUND_H
