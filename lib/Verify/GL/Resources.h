//===- Resources.h - Inputs as OpenGL objects -------------------*- C++ -*-===//
//
// Gives a program the buffers, textures and uniforms of one run.
//
//===----------------------------------------------------------------------===//

#ifndef SHADERDIALECT_LIB_VERIFY_GL_RESOURCES_H
#define SHADERDIALECT_LIB_VERIFY_GL_RESOURCES_H

#include "GL/Images.h"
#include "GL/Uniforms.h"

namespace mlir::shader::verify::gl {

class Resources {
public:
  Resources(const Text &text, const Bindings &bindings, const Shader &original,
            const Inputs &inputs)
      : text(text), bindings(bindings), original(original), inputs(inputs) {}

  /// Binds all that `program` uses, and makes it the current one.
  llvm::Error bind(GLuint program);
  /// Copies what a shader can write to `outputs`.
  void read(Outputs &outputs) const;

private:
  llvm::Expected<const Binding &> findBinding(llvm::StringRef name,
                                              bool isBlock) const;
  llvm::ArrayRef<Memory> getMemory(Id variable) const;
  llvm::Error bindBlocks(GLuint program, GLenum kind);
  llvm::Error bindUniform(const Uniform &uniform, GLuint program);
  llvm::Error bindUnit(const Binding &binding, unsigned element);

  const Text &text;
  const Bindings &bindings;
  const Shader &original;
  const Inputs &inputs;
  Objects objects;
  std::map<const Memory *, GLuint> buffers;
  std::map<std::pair<const Memory *, GLenum>, Texture> textures;
};

} // namespace mlir::shader::verify::gl

#endif // SHADERDIALECT_LIB_VERIFY_GL_RESOURCES_H
