//===- Polyfill.h - Build missing operations from others ------------------===//

#ifndef SHADERDIALECT_DIALECT_SHADER_TRANSFORMS_POLYFILL_H
#define SHADERDIALECT_DIALECT_SHADER_TRANSFORMS_POLYFILL_H

#include "ShaderDialect/Dialect/Shader/Transforms/Passes.h"
#include "ShaderDialect/Dialect/Shader/Transforms/Program.h"

namespace mlir::shader {

/// Adds a pattern for each thing that `missing` says a target lacks. Long
/// formulas become functions, by way of `symbols`, which must be those of the
/// module whenever the patterns are applied.
void populatePolyfillPatterns(RewritePatternSet &patterns,
                              const PolyfillPassOptions &missing,
                              ModuleSymbols &symbols);

} // namespace mlir::shader

#endif // SHADERDIALECT_DIALECT_SHADER_TRANSFORMS_POLYFILL_H
