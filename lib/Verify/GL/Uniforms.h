//===- Uniforms.h - Uniforms outside a block --------------------*- C++ -*-===//
//
// Lists a program's uniforms, and sets them to the original's values.
//
//===----------------------------------------------------------------------===//

#ifndef SHADERDIALECT_LIB_VERIFY_GL_UNIFORMS_H
#define SHADERDIALECT_LIB_VERIFY_GL_UNIFORMS_H

#include "GL/Bindings.h"
#include "GL/Driver.h"

namespace mlir::shader::verify::gl {

/// A scalar, a vector, a matrix or an opaque uniform, or an array of them.
struct Uniform {
  /// The variable that it is a part of.
  llvm::StringRef getRoot() const;

  /// Such as `ubo.lights[2].weights`, without a subscript for the array.
  std::string name;
  GLenum type;
  GLint location, count;
  bool isArray;
};

/// Returns the active uniforms that are in no block.
std::vector<Uniform> listUniforms(GLuint program);

/// Sets `uniform` of the current program, which is a part of `binding`.
/// `memory` has the descriptors of a block, and is empty for a loose uniform.
llvm::Error setUniform(const Uniform &uniform, const Binding &binding,
                       const Shader &original, const Inputs &inputs,
                       llvm::ArrayRef<Memory> memory);

} // namespace mlir::shader::verify::gl

#endif // SHADERDIALECT_LIB_VERIFY_GL_UNIFORMS_H
