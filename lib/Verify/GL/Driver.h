//===- Driver.h - Mesa's OpenGL ---------------------------------*- C++ -*-===//
//
// Contexts without a window, programs, and a process in which both may crash.
//
//===----------------------------------------------------------------------===//

#ifndef SHADERDIALECT_LIB_VERIFY_GL_DRIVER_H
#define SHADERDIALECT_LIB_VERIFY_GL_DRIVER_H

#include "GL/Partners.h"
#include "ShaderDialect/Verify/Target.h"

#define GL_GLEXT_PROTOTYPES
#include <GL/glcorearb.h>

namespace mlir::shader::verify::gl {

/// Calls `work` in a child process that has a driver, for at most `seconds` of
/// processor time, and returns what it returns. The functions below are for
/// `work`, and the objects that they make end with it.
llvm::Expected<std::vector<Bytes>>
runWithDriver(llvm::function_ref<llvm::Expected<std::vector<Bytes>>()> work,
              unsigned seconds);

/// Makes the context of ES 3.2, or that of desktop OpenGL, the current one.
void useContext(bool isES);
bool isContextES();

/// Fails if OpenGL has refused a call since the last time.
llvm::Error getCallError(const llvm::Twine &action);

/// Links `stages` with transform feedback of `captured`. A refusal of the first
/// stage or of the whole is a `TranslationFault`, unless it is for an extension
/// that the driver lacks.
llvm::Expected<GLuint> linkProgram(llvm::ArrayRef<StageText> stages,
                                   llvm::ArrayRef<std::string> captured = {});

/// The objects of one run, which are deleted together.
class Objects {
public:
  Objects() = default;
  Objects(const Objects &) = delete;
  ~Objects();

  /// Each of these binds the new object to `target`.
  GLuint createBuffer(GLenum target, const void *data, size_t size);
  GLuint createTexture(GLenum target);
  GLuint createFramebuffer(GLenum target);
  GLuint createSampler();

private:
  std::vector<GLuint> buffers, textures, framebuffers, samplers;
};

void readBuffer(GLuint buffer, void *data, size_t size);

/// Draws the triangle that `cornerName` describes.
void drawCover(Objects &objects, GLuint program);

} // namespace mlir::shader::verify::gl

#endif // SHADERDIALECT_LIB_VERIFY_GL_DRIVER_H
