//===- Races.h - Accesses that nothing orders -------------------*- C++ -*-===//
//
// Remembers who last read and wrote each scalar. Only barriers order accesses,
// so what synchronises through atomics counts as a race.
//
//===----------------------------------------------------------------------===//

#ifndef SHADERDIALECT_LIB_VERIFY_INTERPRETER_RACES_H
#define SHADERDIALECT_LIB_VERIFY_INTERPRETER_RACES_H

#include "ShaderDialect/Verify/Inputs.h"

namespace mlir::shader::verify::interpreter {

/// What a barrier can order. Every one orders `Turns`.
enum Ordered { Turns, SharedMemory, Buffers, Images, NumOrdered };

/// An invocation, and the last barriers that it has passed.
struct Clock {
  /// Invocations of different groups have no barrier in common.
  uint32_t group = 0, index = 0;
  std::array<uint32_t, NumOrdered> ofGroup = {}, ofSubgroup = {};
};

class Races {
public:
  explicit Races(unsigned subgroupSize) : subgroupSize(subgroupSize) {}

  struct Access {
    bool writes, isAtomic;
    /// It writes another value than the one that is there.
    bool changes;
    /// It reads a component that is then thrown away.
    bool isIdle;
  };
  void note(uint64_t address, Ordered memory, const Clock &clock,
            Access access);

  /// The first address at which the order decides a value.
  std::optional<uint64_t> race;
  /// There is one, if only with an idle read, or across a barrier that does not
  /// cover the memory.
  bool hasAnyRace = false;

private:
  struct Visit {
    uint32_t group = ~0u, index = 0;
    /// The barriers of the group and of the subgroup: all, and those that cover
    /// the memory.
    std::array<uint32_t, 2> turns = {}, fences = {};
    Access access = {};
  };
  /// The latest visit, and an earlier one by another invocation.
  using Visits = std::array<Visit, 2>;
  struct Cell {
    Visits reads, writes;
  };

  unsigned subgroupSize;
  llvm::DenseMap<uint64_t, Cell> cells;
};

} // namespace mlir::shader::verify::interpreter

#endif // SHADERDIALECT_LIB_VERIFY_INTERPRETER_RACES_H
