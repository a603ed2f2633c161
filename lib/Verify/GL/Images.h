//===- Images.h - Inputs as OpenGL textures ---------------------*- C++ -*-===//
//
// Moves texels in and out, with the calls that ES and desktop OpenGL share.
//
//===----------------------------------------------------------------------===//

#ifndef SHADERDIALECT_LIB_VERIFY_GL_IMAGES_H
#define SHADERDIALECT_LIB_VERIFY_GL_IMAGES_H

#include "GL/Driver.h"

namespace mlir::shader::verify::gl {

struct Format {
  static Format get(Scalar::Kind kind, unsigned channels = 4);
  static Format get(const ImageType &image);

  GLenum internal, layout, type;
};

/// Returns the target of a GLSL type such as `usampler2DArray`.
GLenum getTarget(llvm::StringRef type);

struct Texture {
  GLenum target = 0;
  GLuint handle = 0;
  /// Behind a buffer texture.
  GLuint buffer = 0;
};

/// Makes a texture of `memory`. The target may have more dimensions than the
/// original's image. The current program and framebuffer may change.
llvm::Expected<Texture> createTexture(Objects &objects, const Memory &memory,
                                      GLenum target);
/// Makes a 2D texture of one level, from `words` if they are given.
GLuint createPlainTexture(Objects &objects, Format format, unsigned width,
                          unsigned height, const void *words = nullptr);
/// Copies the first level of `texture` to `bytes`, which are like `memory`'s.
void readTexture(const Texture &texture, const Memory &memory, Bytes &bytes);

/// Returns four words for each pixel of the framebuffer's read buffer.
std::vector<uint32_t> readPixels(Scalar::Kind kind, unsigned width,
                                 unsigned height);

} // namespace mlir::shader::verify::gl

#endif // SHADERDIALECT_LIB_VERIFY_GL_IMAGES_H
