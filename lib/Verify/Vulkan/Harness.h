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
enum HarnessBinding : uint32_t { Parameters, Records, Vertices, FirstResource };

/// The parameters are a uniform array of four-word vectors: the poison, then
/// {records in a row, index of the first record, limit of iterations, vertices
/// in a patch or primitive}, then a plane for each input and a word for each
/// loose uniform.
enum HarnessParameter : uint32_t { Poison, Grid, FirstInput };

/// The records are a storage array of four-word vectors: {hazards, most loop
/// iterations, vertices emitted}, then for each invocation its outputs and a 1
/// if it finished.
inline unsigned getVectorsPerRecord(const Interface &interface) {
  return interface.outputs.size() / 4 + 1;
}

class Editor;
/// Emits the stores of `words`, one for each output, to the record `index`.
void storeRecord(Editor &editor, Id records, Id index,
                 llvm::ArrayRef<Id> words);

struct Harness {
  std::vector<uint32_t> words;
  bool isPoisonUsed;
};

/// Returns `shader` with an entry point "main" that runs the original one.
/// With `isKernel` it is a compute stage, which a control stage can run as too.
Harness buildHarness(const Shader &shader, bool isKernel);

} // namespace mlir::shader::verify

#endif // SHADERDIALECT_LIB_VERIFY_VULKAN_HARNESS_H
