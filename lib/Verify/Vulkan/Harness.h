//===- Harness.h - Make a module observable ---------------------*- C++ -*-===//
//
// Wraps an entry point so that one draw or dispatch feeds it the seeded inputs
// and records its outputs exactly, whatever their types.
//
//===----------------------------------------------------------------------===//

#ifndef SHADERDIALECT_LIB_VERIFY_VULKAN_HARNESS_H
#define SHADERDIALECT_LIB_VERIFY_VULKAN_HARNESS_H

#include "ShaderDialect/Verify/Inputs.h"

namespace mlir::shader::verify {

/// All descriptors move to set 0. Resource `i` gets `FirstResource + i`.
enum HarnessBinding : uint32_t { Parameters, Records, FirstResource };

/// The parameters are a uniform array of four-word vectors: the poison, then
/// {records in a row, index of the first record, limit of iterations}, then a
/// plane for each input
/// and a word for each loose uniform.
enum HarnessParameter : uint32_t { Poison, Grid, FirstInput };

/// The records are a storage array of four-word vectors: {hazards, most loop
/// iterations}, then for each invocation its outputs and a 1 if it finished.
inline unsigned getVectorsPerRecord(const Interface &interface) {
  return interface.outputs.size() / 4 + 1;
}

struct Harness {
  std::vector<uint32_t> words;
  bool isPoisonUsed;
};

/// Returns `shader` with an entry point "main" that runs the original one.
Harness buildHarness(const Shader &shader);

} // namespace mlir::shader::verify

#endif // SHADERDIALECT_LIB_VERIFY_VULKAN_HARNESS_H
