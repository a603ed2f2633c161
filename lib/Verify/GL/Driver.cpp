//===- Driver.cpp - Mesa's OpenGL -----------------------------------------===//
//
// Starting the driver takes longer than most modules do, so a process starts it
// once, without threads, and forks for each piece of work.
//
//===----------------------------------------------------------------------===//

#include "GL/Driver.h"

#include "Process.h"
#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/Errno.h"

#include <EGL/egl.h>
#include <EGL/eglext.h>

#include <csignal>
#include <cstring>
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

using namespace mlir::shader::verify;
using namespace mlir::shader::verify::gl;
using llvm::ArrayRef;
using llvm::Error;
using llvm::Expected;
using llvm::StringRef;

static EGLDisplay display;
/// Of desktop OpenGL and of ES.
static EGLContext contexts[2];

//===----------------------------------------------------------------------===//
// Contexts
//===----------------------------------------------------------------------===//

void gl::useContext(bool isES) {
  eglBindAPI(isES ? EGL_OPENGL_ES_API : EGL_OPENGL_API);
  eglMakeCurrent(display, EGL_NO_SURFACE, EGL_NO_SURFACE, contexts[isES]);
}

bool gl::isContextES() { return eglGetCurrentContext() == contexts[true]; }

/// Makes the driver build its library functions and start its JIT, which each
/// child would otherwise do again.
static Error warmUp() {
  Text text("#version 100\n"
            "void main() { gl_FragColor = sin(gl_FragCoord); }",
            spv::ExecutionModelFragment);
  Expected<GLuint> program = linkProgram(addPartners(text));
  if (!program)
    return program.takeError();
  Objects objects;
  objects.createFramebuffer(GL_FRAMEBUFFER);
  for (GLenum side :
       {GL_FRAMEBUFFER_DEFAULT_WIDTH, GL_FRAMEBUFFER_DEFAULT_HEIGHT})
    glFramebufferParameteri(GL_FRAMEBUFFER, side, 1);
  glViewport(0, 0, 1, 1);
  glUseProgram(*program);
  drawCover(objects, *program);
  glFinish();
  return getCallError("draw");
}

static bool startDriver() {
  // The first three are as for lavapipe, whichever starts first.
  setenv("GALLIVM_PERF", "nopt", 0);
  setenv("LP_NATIVE_VECTOR_WIDTH", "256", 0);
  setenv("LP_NUM_THREADS", "0", 1);
  setenv("LIBGL_ALWAYS_SOFTWARE", "true", 1);
  setenv("GALLIUM_DRIVER", "llvmpipe", 1);
  setenv("MESA_SHADER_CACHE_DISABLE", "true", 1);
  // Llvmpipe has all that GLSL 460 adds, but does not claim OpenGL 4.6.
  setenv("MESA_GL_VERSION_OVERRIDE", "4.6", 0);
  setenv("MESA_GLSL_VERSION_OVERRIDE", "460", 0);
  display = eglGetPlatformDisplay(EGL_PLATFORM_SURFACELESS_MESA,
                                  EGL_DEFAULT_DISPLAY, nullptr);
  if (!eglInitialize(display, nullptr, nullptr))
    return false;
  for (bool isES : {false, true}) {
    const EGLint version[] = {EGL_CONTEXT_MAJOR_VERSION, isES ? 3 : 4,
                              EGL_CONTEXT_MINOR_VERSION, isES ? 2 : 5,
                              EGL_NONE};
    eglBindAPI(isES ? EGL_OPENGL_ES_API : EGL_OPENGL_API);
    contexts[isES] =
        eglCreateContext(display, EGL_NO_CONFIG_KHR, EGL_NO_CONTEXT, version);
    if (!contexts[isES])
      return false;
    useContext(isES);
    GLuint vertexArray;
    glGenVertexArrays(1, &vertexArray);
    glBindVertexArray(vertexArray);
    // The rest of the state is as in Vulkan and ES.
    if (!isES) {
      glProvokingVertex(GL_FIRST_VERTEX_CONVENTION);
      glEnable(GL_TEXTURE_CUBE_MAP_SEAMLESS);
      glEnable(GL_PROGRAM_POINT_SIZE);
    }
  }
  return !llvm::errorToBool(warmUp());
}

Error gl::getCallError(const llvm::Twine &action) {
  if (GLenum error = glGetError())
    return makeError("OpenGL cannot " + action + " (error 0x" +
                     llvm::utohexstr(error) + ")");
  return Error::success();
}

//===----------------------------------------------------------------------===//
// The child process
//===----------------------------------------------------------------------===//

namespace {
/// The last block that a child sends is one of these, and then any message.
enum Ending : uint8_t { Done, Failed, Faulted };
} // namespace

[[noreturn]] static void report(Expected<std::vector<Bytes>> blocks, int pipe) {
  std::string last(1, Done);
  if (blocks) {
    for (const Bytes &block : *blocks)
      sendBlock(pipe, block.data(), block.size());
  } else {
    last[0] = blocks.errorIsA<TranslationFault>() ? Faulted : Failed;
    last += llvm::toString(blocks.takeError());
  }
  _exit(!sendBlock(pipe, last.data(), last.size()));
}

Expected<std::vector<Bytes>>
gl::runWithDriver(llvm::function_ref<Expected<std::vector<Bytes>>()> work,
                  unsigned seconds) {
  static const bool hasDriver = startDriver();
  if (!hasDriver)
    return makeError("no OpenGL 4.5 and ES 3.2; install Mesa's llvmpipe");
  int ends[2];
  if (pipe(ends))
    return makeError("cannot make a pipe: " + llvm::sys::StrError());
  pid_t child = fork();
  if (!child) {
    rlimit time = {seconds, seconds + 1}, core = {0, 0};
    setrlimit(RLIMIT_CPU, &time);
    setrlimit(RLIMIT_CORE, &core);
    report(work(), ends[1]);
  }
  close(ends[1]);
  std::vector<Bytes> blocks;
  for (Bytes block; receiveBlock(ends[0], block);)
    blocks.push_back(block);
  close(ends[0]);
  int status = 0;
  if (child < 0 ||
      llvm::sys::RetryAfterSignal(-1, waitpid, child, &status, 0) < 0)
    return makeError("cannot start a process: " + llvm::sys::StrError());
  if (WIFSIGNALED(status) && WTERMSIG(status) == SIGXCPU)
    return makeError("the OpenGL driver did not finish; raise --time-limit");
  if (status || blocks.empty())
    return makeError(
        llvm::Twine("the OpenGL driver ended: ") +
        (WIFSIGNALED(status) ? strsignal(WTERMSIG(status)) : "it gave up"));
  std::string message(blocks.back().begin() + 1, blocks.back().end());
  if (blocks.back()[0] == Faulted)
    return llvm::make_error<TranslationFault>(message);
  if (blocks.back()[0] == Failed)
    return makeError(message);
  blocks.pop_back();
  return blocks;
}

//===----------------------------------------------------------------------===//
// Programs
//===----------------------------------------------------------------------===//

static std::string getFirstProblem(GLuint object,
                                   PFNGLGETSHADERINFOLOGPROC getLog) {
  std::string log(1 << 16, 0);
  GLsizei size = 0;
  getLog(object, log.size(), &size, log.data());
  log.resize(size);
  return getFirstError(log).trim().str();
}

static Expected<GLuint> compile(const StageText &stage, bool isPartner) {
  static const GLenum kinds[] = {
      GL_VERTEX_SHADER,   GL_TESS_CONTROL_SHADER, GL_TESS_EVALUATION_SHADER,
      GL_GEOMETRY_SHADER, GL_FRAGMENT_SHADER,     GL_COMPUTE_SHADER};
  GLuint shader = glCreateShader(kinds[stage.stage]);
  const char *text = stage.text.data();
  GLint size = stage.text.size(), isCompiled = 0;
  glShaderSource(shader, 1, &text, &size);
  glCompileShader(shader);
  glGetShaderiv(shader, GL_COMPILE_STATUS, &isCompiled);
  if (isCompiled)
    return shader;
  std::string problem = getFirstProblem(shader, glGetShaderInfoLog);
  if (isPartner)
    return makeError("cannot write a stage that links with it: " + problem);
  auto [name, rest] =
      StringRef(problem).split("error: extension `").second.split('\'');
  if (rest.starts_with(" unsupported"))
    return makeError("the OpenGL driver has no " + name + " at this version");
  return llvm::make_error<TranslationFault>("the driver refuses it: " +
                                            problem);
}

Expected<GLuint> gl::linkProgram(ArrayRef<StageText> stages,
                                 ArrayRef<std::string> captured) {
  GLuint program = glCreateProgram();
  for (const StageText &stage : stages) {
    Expected<GLuint> shader = compile(stage, &stage != stages.begin());
    if (!shader)
      return shader.takeError();
    glAttachShader(program, *shader);
  }
  std::vector<const char *> names;
  for (const std::string &name : captured)
    names.push_back(name.c_str());
  glTransformFeedbackVaryings(program, names.size(), names.data(),
                              GL_INTERLEAVED_ATTRIBS);
  glLinkProgram(program);
  GLint isLinked = 0;
  glGetProgramiv(program, GL_LINK_STATUS, &isLinked);
  if (isLinked)
    return program;
  return llvm::make_error<TranslationFault>(
      "the driver does not link it: " +
      getFirstProblem(program, glGetProgramInfoLog));
}

//===----------------------------------------------------------------------===//
// Objects
//===----------------------------------------------------------------------===//

Objects::~Objects() {
  glDeleteFramebuffers(framebuffers.size(), framebuffers.data());
  glDeleteTextures(textures.size(), textures.data());
  glDeleteSamplers(samplers.size(), samplers.data());
  glDeleteBuffers(buffers.size(), buffers.data());
}

GLuint Objects::createBuffer(GLenum target, const void *data, size_t size) {
  glGenBuffers(1, &buffers.emplace_back());
  glBindBuffer(target, buffers.back());
  glBufferData(target, size, data, GL_DYNAMIC_READ);
  return buffers.back();
}

GLuint Objects::createTexture(GLenum target) {
  glGenTextures(1, &textures.emplace_back());
  glBindTexture(target, textures.back());
  return textures.back();
}

GLuint Objects::createFramebuffer(GLenum target) {
  glGenFramebuffers(1, &framebuffers.emplace_back());
  glBindFramebuffer(target, framebuffers.back());
  return framebuffers.back();
}

GLuint Objects::createSampler() {
  glGenSamplers(1, &samplers.emplace_back());
  return samplers.back();
}

void gl::readBuffer(GLuint buffer, void *data, size_t size) {
  if (!size)
    return;
  glBindBuffer(GL_COPY_READ_BUFFER, buffer);
  if (void *mapped =
          glMapBufferRange(GL_COPY_READ_BUFFER, 0, size, GL_MAP_READ_BIT))
    std::memcpy(data, mapped, size);
  glUnmapBuffer(GL_COPY_READ_BUFFER);
}

void gl::drawCover(Objects &objects, GLuint program) {
  static const float corners[] = {0, 0, 2, 0, 0, 2};
  objects.createBuffer(GL_ARRAY_BUFFER, corners, sizeof corners);
  GLint location = glGetAttribLocation(program, cornerName);
  glVertexAttribPointer(location, 2, GL_FLOAT, GL_FALSE, 0, nullptr);
  glEnableVertexAttribArray(location);
  glDrawArrays(GL_TRIANGLES, 0, 3);
  glDisableVertexAttribArray(location);
}
