//===- Inductions.h - Counters that follow from the number of a trip ------===//

#ifndef SHADERDIALECT_LIB_DIALECT_SHADER_TRANSFORMS_LEGALIZE_INDUCTIONS_H
#define SHADERDIALECT_LIB_DIALECT_SHADER_TRANSFORMS_LEGALIZE_INDUCTIONS_H

#include "../IndexFlow.h"
#include "LoopBounds.h"

namespace mlir::shader {

/// A variable that holds `start + trip * step` as each trip begins.
struct Induction {
  VarOp variable;
  StoreOp update;
  Value start;
  double step;
  /// A float is always a whole number of these, so no step rounds.
  double grain = 1;
};

/// An induction that steps by one from a start that is only known at run time.
/// The guard counts from `origin`, and idles until it comes to that start.
struct LateStart {
  Induction induction;
  int64_t origin;
  /// The most trips that it idles.
  int64_t span;
  /// If not null, the start is that near only if this op of the body runs,
  /// since a subscript would otherwise be out of range.
  Operation *provenFrom = nullptr;
};

/// Those of one loop that reach a subscript.
struct Inductions {
  SmallVector<Induction, 1> fixed;
  /// Only if there are no others.
  std::optional<LateStart> late;
  /// After this many trips, a subscript has left its array.
  std::optional<int64_t> arrayBound;
};

class InductionAnalysis {
public:
  InductionAnalysis(ModuleOp module, RangeAnalysis &ranges, unsigned tripLimit)
      : symbols(module), flow(symbols, /*throughCounters=*/true),
        ranges(ranges), tripLimit(tripLimit) {}

  /// Outer loops go first, since inner ones may start at their counters.
  Inductions find(const LoopShape &shape, const LoopBounds &bounds);

private:
  /// The numbers that keep a subscript in its array, of a value that is
  /// multiplied by `scale` on its way there.
  struct Limit {
    Range range;
    double scale = 1;
    /// Once this op runs, so does the access.
    Operation *from = nullptr;
  };
  /// By the load or parameter.
  using Limits = llvm::MapVector<Value, Limit>;
  /// By the variable, as a trip begins.
  using StartLimits = DenseMap<Operation *, std::optional<Limit>>;

  void addLimit(Value value, Limit limit, Limits &limits);
  void addLimits(Operation *op, Operation *from, Limits &limits);
  Limits getLimits(FuncOp function);
  DenseMap<Operation *, std::pair<Operation *, Limit>> getLimits(LoopOp loop);
  StartLimits getStartLimits(LoopOp loop, ArrayRef<Induction> candidates);
  std::optional<int64_t> findArrayBound(ArrayRef<Induction> candidates,
                                        const StartLimits &limits) const;
  bool isUniform(Value value);
  std::optional<LateStart> findLateStart(const LoopShape &shape,
                                         Induction induction,
                                         std::optional<Limit> limit);

  ModuleSymbols symbols;
  IndexFlow flow;
  RangeAnalysis &ranges;
  unsigned tripLimit;
  DenseMap<Operation *, Limits> functionLimits;
  /// The variables that a loop's index will replace.
  DenseSet<Operation *> replaced;
};

/// Lets the loads of `induction` in `loop` read `value`, which it has as a trip
/// begins. If `isStepLate`, the continuing region runs at the start of the next
/// trip. With `from`, the loads before that op of the body stay.
void replaceLoads(ShaderBuilder &b, LoopOp loop, Induction induction,
                  Value value, bool isStepLate, Operation *from = nullptr);

/// `start + trip * step`, where `getTrip` gives the trip as an integer type.
Value buildInduction(ShaderBuilder &b, const Induction &induction,
                     function_ref<Value(Type)> getTrip);

} // namespace mlir::shader

#endif // SHADERDIALECT_LIB_DIALECT_SHADER_TRANSFORMS_LEGALIZE_INDUCTIONS_H
