//===- Limits.h - How large and deep an input may be ----------------------===//
//
// Input beyond these is refused, so that later stages can recurse over types
// and regions, and take time and memory in proportion to the input.
// docs/limits.md explains each.
//
//===----------------------------------------------------------------------===//

#ifndef SHADERDIALECT_LIMITS_H
#define SHADERDIALECT_LIMITS_H

#include <cstdint>

namespace mlir::shader::limits {

constexpr uint64_t kFileBytes = 64 << 20;
constexpr uint32_t kIdBound = 0x400000;
/// Levels of structs, arrays and pointers around a matrix or vector.
constexpr uint32_t kTypeDepth = 255;
/// The parts of a type written out in full; an array counts one element.
constexpr uint32_t kTypeWeight = 1 << 17;
/// The parts of a constant written out in full; a vector or null counts one.
constexpr uint32_t kConstantWeight = 1 << 18;
constexpr uint32_t kControlFlowDepth = 1023;
constexpr uint32_t kCallDepth = 255;
constexpr uint32_t kParameters = 255;
/// Steps of a pointer or handle that a use outside its construct repeats.
constexpr uint32_t kRecomputeDepth = 64;
/// What import or conversion may add by repeating parts of the input.
constexpr uint32_t kGrowth = 1 << 20;
/// What a pass may add by copying functions or taking values apart.
constexpr uint32_t kExpansion = 1 << 18;
/// The ops and operands of a module times the entry points that are translated
/// together.
constexpr uint32_t kLibraryOps = 1 << 24;
/// The ops of a module times its entry points.
constexpr uint32_t kEntryPointOps = 1 << 28;

/// Steps, offsets and casts in a row that lead to one pointer.
constexpr uint32_t kPointerSteps = 511;

} // namespace mlir::shader::limits

#endif // SHADERDIALECT_LIMITS_H
