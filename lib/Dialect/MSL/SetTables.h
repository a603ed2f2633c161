//===- SetTables.h - A set's tables in a binding map ----------------------===//

#ifndef SHADERDIALECT_LIB_DIALECT_MSL_SETTABLES_H
#define SHADERDIALECT_LIB_DIALECT_MSL_SETTABLES_H

#include <cstdint>

namespace mlir::shader::msl {

/// As the `binding` of a `Binding`, these mean the tables in the argument
/// buffer of its set. SPIRV-Cross's hosts use the same numbers.
constexpr uint32_t kSwizzlesBinding = ~1u, kBufferSizesBinding = ~2u;

inline bool isTableBinding(uint32_t binding) {
  return binding == kSwizzlesBinding || binding == kBufferSizesBinding;
}

} // namespace mlir::shader::msl

#endif // SHADERDIALECT_LIB_DIALECT_MSL_SETTABLES_H
