//===- Decorations.h - What a run on llvmpipe does not show -----*- C++ -*-===//
//
// Holds the declarations of a GLSL text against the original's.
//
//===----------------------------------------------------------------------===//

#ifndef SHADERDIALECT_LIB_VERIFY_GL_DECORATIONS_H
#define SHADERDIALECT_LIB_VERIFY_GL_DECORATIONS_H

#include "GL/Bindings.h"

namespace mlir::shader::verify::gl {

/// Returns a `TranslationFault` for the first that differs.
llvm::Error checkDecorations(const Text &text, const Bindings &bindings,
                             const Shader &original);

} // namespace mlir::shader::verify::gl

#endif // SHADERDIALECT_LIB_VERIFY_GL_DECORATIONS_H
