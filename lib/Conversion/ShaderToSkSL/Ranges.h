//===- Ranges.h - The numbers that a value can be -------------------------===//
//
// Bounds loops, and tells where a uint or a mask needs no helper. MLIR's own
// integer range analysis cannot follow `shader.break`, variables or floats.
//
//===----------------------------------------------------------------------===//

#ifndef SHADERDIALECT_LIB_CONVERSION_SHADERTOSKSL_RANGES_H
#define SHADERDIALECT_LIB_CONVERSION_SHADERTOSKSL_RANGES_H

#include "Lowering.h"

#include <cmath>

namespace mlir::shader::sksl {

/// Holds every scalar of a value, ends included.
struct Range {
  double low = -INFINITY, high = INFINITY;

  static Range none() { return {INFINITY, -INFINITY}; }
  /// All that a scalar or vector of `type` can hold.
  static Range of(Type type);

  bool isWithin(double from, double to) const {
    return low >= from && high <= to;
  }
  bool isWithin(Range other) const { return isWithin(other.low, other.high); }
  Range join(Range other) const {
    return {std::min(low, other.low), std::max(high, other.high)};
  }
  Range operator-() const { return {-high, -low}; }
};

/// Computes ranges on demand. The ops that it has seen must stay.
class Ranges {
public:
  explicit Ranges(ModuleOp module) : module(module) {}

  Range get(Value value);
  /// States what `variable` holds at all times.
  void setContents(Value variable, Range range) { contents[variable] = range; }

private:
  Range compute(Operation *op);
  Range compute(IntrinsicOp op);
  Range getParameter(BlockArgument parameter);
  Range getContents(Value root);
  Range getStored(Value pointer);
  Range getGlobal(StringAttr symbol);
  void indexModule();

  ModuleOp module;
  DenseMap<Value, Range> values, contents, stored;
  DenseMap<StringAttr, Range> globals;
  unsigned depth = 0;

  std::optional<SymbolTable> symbols;
  CallMap calls;
  AddressMap addresses;
};

} // namespace mlir::shader::sksl

#endif // SHADERDIALECT_LIB_CONVERSION_SHADERTOSKSL_RANGES_H
