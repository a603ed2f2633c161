//===- Mutator.h - Damages SPIR-V modules ---------------------------------===//

#ifndef SHADERDIALECT_FUZZ_MUTATOR_H
#define SHADERDIALECT_FUZZ_MUTATOR_H

#include <cstdint>
#include <vector>

namespace mlir::shader {

/// Makes one to three changes, the same for a seed on every platform. Most keep
/// the instructions whole and swap like for like, so that the result gets past
/// the importer's first checks and is often still valid.
void damageModule(std::vector<uint32_t> &words, uint32_t seed);

} // namespace mlir::shader

#endif // SHADERDIALECT_FUZZ_MUTATOR_H
