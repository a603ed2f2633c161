//===- SamplerState.h - A sampler that the shader declares ----------------===//

#ifndef SHADERDIALECT_DIALECT_MSL_SAMPLERSTATE_H
#define SHADERDIALECT_DIALECT_MSL_SAMPLERSTATE_H

#include "mlir/Support/LLVM.h"
#include "llvm/Support/Error.h"

namespace mlir::shader::msl {

struct SamplerState {
  /// Reads keys and values, as in `filter:linear,address:repeat`.
  static llvm::Expected<SamplerState> parse(StringRef text);

  /// Those of a `constexpr sampler`.
  std::string arguments;
  /// It has a border, a range of levels or anisotropy, which Metal added later.
  bool isExtended = false;
};

} // namespace mlir::shader::msl

#endif // SHADERDIALECT_DIALECT_MSL_SAMPLERSTATE_H
