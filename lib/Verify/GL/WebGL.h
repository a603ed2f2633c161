//===- WebGL.h - Check GLSL in a browser ------------------------*- C++ -*-===//
//
// WebGL refuses more than a driver does, such as most loops in ES 100.
//
//===----------------------------------------------------------------------===//

#ifndef SHADERDIALECT_LIB_VERIFY_GL_WEBGL_H
#define SHADERDIALECT_LIB_VERIFY_GL_WEBGL_H

#include "GL/Text.h"
#include "ShaderDialect/Verify/Target.h"

namespace mlir::shader::verify::gl {

/// Has Chromium compile `text`, and link it with the stage that it needs.
llvm::Error checkInWebGL(const Text &text, const Options &options);

} // namespace mlir::shader::verify::gl

#endif // SHADERDIALECT_LIB_VERIFY_GL_WEBGL_H
