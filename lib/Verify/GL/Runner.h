//===- Runner.h - Run GLSL on OpenGL ----------------------------*- C++ -*-===//
//
// Checks and runs a text, whoever wrote it and however its bindings are known.
//
//===----------------------------------------------------------------------===//

#ifndef SHADERDIALECT_LIB_VERIFY_GL_RUNNER_H
#define SHADERDIALECT_LIB_VERIFY_GL_RUNNER_H

#include "GL/Bindings.h"
#include "ShaderDialect/Verify/Target.h"

namespace mlir::shader::verify::gl {

/// Has the driver compile `text`, and link it with the stages that it needs.
llvm::Error checkText(const Text &text, const Options &options);

/// Checks `text`, and runs it in place of `original` on each of `runs`.
llvm::Expected<std::vector<Outputs>>
runText(const Text &text, const Bindings &bindings, const Shader &original,
        llvm::ArrayRef<const Inputs *> runs, const Options &options);

} // namespace mlir::shader::verify::gl

#endif // SHADERDIALECT_LIB_VERIFY_GL_RUNNER_H
