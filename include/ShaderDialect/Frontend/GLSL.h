//===- GLSL.h - Compile GLSL to SPIR-V --------------------------*- C++ -*-===//
//
// A thin layer over glslang. It knows nothing of MLIR, so that the verifier can
// obtain a shader's SPIR-V without passing through the compiler.
//
//===----------------------------------------------------------------------===//

#ifndef SHADERDIALECT_FRONTEND_GLSL_H
#define SHADERDIALECT_FRONTEND_GLSL_H

#include "llvm/ADT/StringRef.h"

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

namespace mlir::shader {

enum class GLSLSemantics {
  /// GL_KHR_vulkan_glsl, with locations and bindings assigned where absent.
  Vulkan,
  /// What Flutter compiles: OpenGL 4.6 core with loose uniforms. Global
  /// variables stand in the order of their declarations.
  Flutter,
  /// Vulkan's, with Flutter's macros, includes and order.
  FlutterOnVulkan,
};

struct GLSLOptions {
  GLSLSemantics semantics = GLSLSemantics::Vulkan;
  /// A stage by its file extension, such as "frag". If empty,
  /// `#pragma shader_stage` decides, and then the path. A Flutter shader with
  /// neither is a fragment shader.
  std::string stage;
  std::vector<std::string> includeDirs;
  /// Macros, each `NAME` or `NAME=VALUE`.
  std::vector<std::string> defines;
  /// Whether Flutter's macros name Impeller, and not Skia.
  bool forImpeller = false;
  /// A macro that only some releases of Flutter define, so that to test it is
  /// an error.
  std::string versionMacro;

  bool isForFlutter() const { return semantics != GLSLSemantics::Vulkan; }
};

struct GLSLDiagnostic {
  bool isError = true;
  std::string file;
  /// One-based; 0 if the message is about the file as a whole.
  unsigned line = 0;
  std::string message;
};

struct GLSLResult {
  /// The module, with names and source lines. Empty after an error.
  std::vector<uint32_t> spirv;
  /// Every file that was included, once, in order of first use.
  std::vector<std::string> includedFiles;
  std::vector<GLSLDiagnostic> diagnostics;
  /// Whether it was refused for its size, so that other semantics cannot help.
  bool isOverLimit = false;

  bool succeeded() const { return !spirv.empty(); }
};

/// Returns the stage that a path such as `a.frag` or `a.FRAG.glsl` names.
std::optional<llvm::StringRef> getGLSLStage(llvm::StringRef path);

/// Returns whether the path's extension is a stage or `.glsl`.
bool hasGLSLExtension(llvm::StringRef path);

/// Compiles `source`. `path` names it in diagnostics and line information, and
/// gives the folder of its includes. Safe on any thread that `runOnLargeStack`
/// has started.
GLSLResult compileGLSL(llvm::StringRef source, llvm::StringRef path,
                       const GLSLOptions &options);

/// The files that `source` may include, whichever way its conditions go.
std::vector<std::string> findGLSLIncludes(llvm::StringRef source,
                                          llvm::StringRef path,
                                          const GLSLOptions &options);

} // namespace mlir::shader

#endif // SHADERDIALECT_FRONTEND_GLSL_H
