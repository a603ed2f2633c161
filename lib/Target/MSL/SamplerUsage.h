//===- SamplerUsage.h - What each sampler is used with, and for -----------===//

#ifndef SHADERDIALECT_LIB_TARGET_MSL_SAMPLERUSAGE_H
#define SHADERDIALECT_LIB_TARGET_MSL_SAMPLERUSAGE_H

#include "ShaderDialect/Dialect/Shader/Reach.h"
#include "llvm/ADT/SetVector.h"

namespace mlir::shader::msl {

struct SamplerUsage {
  SamplerUsage(const Reach &reach, const SymbolTable &symbols);

  /// Each image with a sampler that it may be read through. A combined image
  /// and sampler is its own partner.
  llvm::SetVector<std::pair<ResourceOp, ResourceOp>> pairs;
  /// The resources whose sampler may compare depths.
  DenseSet<ResourceOp> comparing;
};

} // namespace mlir::shader::msl

#endif // SHADERDIALECT_LIB_TARGET_MSL_SAMPLERUSAGE_H
