//===- Passes.h - Target-neutral passes -----------------------------------===//

#ifndef SHADERDIALECT_DIALECT_SHADER_TRANSFORMS_PASSES_H
#define SHADERDIALECT_DIALECT_SHADER_TRANSFORMS_PASSES_H

#include "mlir/Pass/Pass.h"

namespace mlir::shader {
#define GEN_PASS_DECL
#define GEN_PASS_REGISTRATION
#include "ShaderDialect/Dialect/Shader/Transforms/Passes.h.inc"
} // namespace mlir::shader

#endif // SHADERDIALECT_DIALECT_SHADER_TRANSFORMS_PASSES_H
