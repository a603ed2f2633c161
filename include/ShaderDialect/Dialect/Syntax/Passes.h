//===- Passes.h - Passes that shape source text ---------------------------===//

#ifndef SHADERDIALECT_DIALECT_SYNTAX_PASSES_H
#define SHADERDIALECT_DIALECT_SYNTAX_PASSES_H

#include "mlir/Pass/Pass.h"

namespace mlir::shader::syntax {
#define GEN_PASS_DECL
#define GEN_PASS_REGISTRATION
#include "ShaderDialect/Dialect/Syntax/Passes.h.inc"
} // namespace mlir::shader::syntax

#endif // SHADERDIALECT_DIALECT_SYNTAX_PASSES_H
