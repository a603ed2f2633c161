//===- LoopAnalysis.h - Counters and bounds of loops ----------------------===//

#ifndef SHADERDIALECT_LIB_CONVERSION_SHADERTOSKSL_LOOPANALYSIS_H
#define SHADERDIALECT_LIB_CONVERSION_SHADERTOSKSL_LOOPANALYSIS_H

#include "Ranges.h"

namespace mlir::shader::sksl {

/// A variable that changes by `step` once on every trip.
struct Counter {
  VarOp variable;
  Value start;
  /// The one store in the loop, of a sum or difference with `step`.
  StoreOp update;
  Value step;
  bool subtracts = false;
  /// Nothing but `start` is stored outside the loop.
  bool startsOnce = false;
};

/// The parts of a loop that has the form of `sksl.for`.
struct CountedForm {
  Counter counter;
  /// The leading `if (!(counter OP limit)) break`.
  IfOp test;
  TypedAttr start, limit, step;
  Predicate predicate;
};

struct LoopFacts {
  bool hasContinue = false;
  /// The body starts at most this many times.
  std::optional<int64_t> bound;
  std::optional<CountedForm> form;
};

/// Outer loops go first, since their counters may bound inner ones.
LoopFacts analyzeLoop(LoopOp loop, Ranges &ranges);

} // namespace mlir::shader::sksl

#endif // SHADERDIALECT_LIB_CONVERSION_SHADERTOSKSL_LOOPANALYSIS_H
