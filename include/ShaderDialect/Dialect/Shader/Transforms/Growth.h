//===- Growth.h - A budget for what a pass adds to a module ---------------===//
//
// A few words of input can ask for a function to be copied, or a type to be
// written out, millions of times. A pass counts that here, before it does it.
//
//===----------------------------------------------------------------------===//

#ifndef SHADERDIALECT_DIALECT_SHADER_TRANSFORMS_GROWTH_H
#define SHADERDIALECT_DIALECT_SHADER_TRANSFORMS_GROWTH_H

#include "ShaderDialect/Dialect/Shader/ShaderOps.h"
#include "ShaderDialect/Limits.h"

namespace mlir::shader {

class Growth {
public:
  /// About what it adds to repeat an access for one value of its index.
  static constexpr uint64_t kPartsOfCase = 8;

  /// `what` is the subject of the error, such as "copying functions".
  explicit Growth(StringRef what, uint64_t limit = limits::kExpansion)
      : what(what), limit(limit) {}

  /// Fails once the sum passes the limit, with an error the first time.
  LogicalResult add(Location loc, uint64_t parts);
  /// Adds the ops and operands of a copy of `function`.
  LogicalResult addCopy(Location loc, Operation *function);
  /// Adds a value of `type` that is taken apart. Arrays of up to `unrolled`
  /// elements count each, and longer ones, which get a loop, count one. Small
  /// values are free, since they leave the output in proportion to the input.
  LogicalResult addValue(Location loc, Type type, uint32_t unrolled);

private:
  uint64_t countParts(Type type, uint32_t unrolled);

  StringRef what;
  uint64_t limit, sum = 0;
  DenseMap<std::pair<Type, uint64_t>, uint64_t> counts;
};

} // namespace mlir::shader

#endif // SHADERDIALECT_DIALECT_SHADER_TRANSFORMS_GROWTH_H
