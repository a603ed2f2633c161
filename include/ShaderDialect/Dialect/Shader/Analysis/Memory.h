//===- Memory.h - What may alias, and what ops do to memory ---------------===//
//
// A pass that moves, merges or drops a load or a store asks here, unless it
// stops at every write.
//
//===----------------------------------------------------------------------===//

#ifndef SHADERDIALECT_DIALECT_SHADER_ANALYSIS_MEMORY_H
#define SHADERDIALECT_DIALECT_SHADER_ANALYSIS_MEMORY_H

#include "ShaderDialect/Dialect/Shader/ShaderOps.h"

namespace mlir::shader {

/// The memory that a pointer may lead into, as far as the pointer shows. Parts
/// of one variable are not told apart.
class Place {
public:
  explicit Place(Value pointer);

  /// All that other functions and other invocations can reach.
  static Place outside() { return {Outside, kAllMemories}; }
  static Place anywhere() { return {Anywhere, kAllMemories}; }

  /// Whether this is a variable that only its own function can name.
  bool isLocal() const { return kind == Local; }
  bool overlaps(Place other) const;

private:
  friend class MemoryAnalysis;
  friend class WriteLog;

  /// From the most known to the least, which `mayOverlap` relies on.
  enum Kind : uint8_t {
    Local,
    /// A variable that shares its bytes with no other, but that a parameter
    /// may point to.
    Global,
    /// Whatever is not local.
    Outside,
    /// The target of a pointer that was chosen, loaded or returned.
    Anywhere,
  };
  /// No pointer leads from one of these into another.
  enum Memory : uint8_t { Function, Private, Workgroup, Device, Other };
  static constexpr uint8_t kAllMemories = (2 << Other) - 1;

  Place(Kind kind, uint8_t memories) : kind(kind), memories(memories) {}
  static Memory getMemory(Space space);
  /// Whether places of these kinds can overlap though they are not one
  /// variable.
  static bool mayOverlap(Kind a, Kind b);

  Kind kind;
  /// A bit for each `Memory`.
  uint8_t memories;
  /// Identifies a local or global variable.
  const void *variable = nullptr;
};

inline bool mayAlias(Value a, Value b) { return Place(a).overlaps(Place(b)); }

/// Whether another argument of `call` may point into the same variable as
/// argument `index`. With `distinctParameters`, each parameter of the caller is
/// known to be a variable of its own.
bool hasAliasingArgument(CallOp call, unsigned index,
                         bool distinctParameters = false);

/// Tells what ops do to memory. It looks into a callee once, when first asked.
class MemoryAnalysis {
public:
  /// As `shader::getEffect`, but a call has the effect that its caller can see.
  /// Declarations, control flow and ops with regions have none of their own.
  Effect getVisibleEffect(Operation *op);

  /// Visits what `op` may read, or write if its effect says so. The ops in its
  /// regions speak for themselves.
  void forEachPlace(Operation *op, function_ref<void(Place)> visit);

  /// Whether `op`, or an op in it, may write what `pointer` points to.
  bool mayWrite(Operation *op, Value pointer) {
    return mayTouch(op, Place(pointer), Effect::Write);
  }
  /// Whether `op`, or an op in it, may read or write that.
  bool mayAccess(Operation *op, Value pointer) {
    return mayTouch(op, Place(pointer), Effect::Read);
  }
  /// Whether the callee may reach a local variable that is no argument, through
  /// a pointer that it loads or chooses.
  bool reachesCallers(CallOp call) { return getSummary(call).reachesCallers; }

private:
  struct Summary {
    Effect effect = Effect::Write;
    /// It follows a pointer that may lead to a variable of any of its callers.
    bool reachesCallers = true;
  };

  Summary getSummary(CallOp call);
  Summary summarize(FuncOp function);
  bool mayTouch(Operation *op, Place place, Effect least);

  SymbolTableCollection symbols;
  DenseMap<Operation *, Summary> summaries;
};

/// Finds in constant time the last of many writes that overlaps a place.
class WriteLog {
public:
  /// `time` is above 0, and never falls.
  void add(Place place, unsigned time);
  /// 0 if no write overlaps `place`.
  unsigned getLast(Place place) const;

private:
  llvm::SmallDenseMap<const void *, unsigned, 16> byVariable;
  unsigned byKind[Place::Other + 1][Place::Anywhere + 1] = {};
};

} // namespace mlir::shader

#endif // SHADERDIALECT_DIALECT_SHADER_ANALYSIS_MEMORY_H
