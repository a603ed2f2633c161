//===- GLSLProcess.h - Compile GLSL in a process of its own -----*- C++ -*-===//

#ifndef SHADERDIALECT_FRONTEND_GLSLPROCESS_H
#define SHADERDIALECT_FRONTEND_GLSLPROCESS_H

#include "ShaderDialect/Frontend/GLSL.h"
#include "ShaderDialect/Support/LimitedProcess.h"

namespace mlir::shader {

/// `compileGLSL` for tools: whatever glslang does, the answer comes within the
/// limits of time and memory. One process serves many shaders, since glslang
/// takes longer to start than to compile one.
class GLSLProcess {
public:
  GLSLProcess();

  /// See `LimitedProcess::serveIfChild`.
  static void serveIfChild(int argc, const char *const *argv) {
    GLSLProcess().process.serveIfChild(argc, argv);
  }

  GLSLResult compile(llvm::StringRef source, llvm::StringRef path,
                     const GLSLOptions &options);
  bool couldNotStart() const { return process.couldNotStart(); }

private:
  LimitedProcess process;
};

} // namespace mlir::shader

#endif // SHADERDIALECT_FRONTEND_GLSLPROCESS_H
