//===- Images.cpp - Inputs as OpenGL textures -----------------------------===//
//
// As on Vulkan, every format has 32-bit channels. Llvmpipe goes by the format
// that is bound, whatever the text declares.
//
//===----------------------------------------------------------------------===//

#include "GL/Images.h"

#include "llvm/ADT/StringSwitch.h"
#include "llvm/Support/FormatVariadic.h"

#include <cstring>

using namespace mlir::shader::verify;
using namespace mlir::shader::verify::gl;
using llvm::Error;
using llvm::Expected;
using llvm::StringRef;

Format Format::get(Scalar::Kind kind, unsigned channels) {
  static const Format formats[][3] = {
      {{GL_R32F, GL_RED, GL_FLOAT},
       {GL_RG32F, GL_RG, GL_FLOAT},
       {GL_RGBA32F, GL_RGBA, GL_FLOAT}},
      {{GL_R32I, GL_RED_INTEGER, GL_INT},
       {GL_RG32I, GL_RG_INTEGER, GL_INT},
       {GL_RGBA32I, GL_RGBA_INTEGER, GL_INT}},
      {{GL_R32UI, GL_RED_INTEGER, GL_UNSIGNED_INT},
       {GL_RG32UI, GL_RG_INTEGER, GL_UNSIGNED_INT},
       {GL_RGBA32UI, GL_RGBA_INTEGER, GL_UNSIGNED_INT}}};
  unsigned row = kind == Scalar::Float ? 0 : kind == Scalar::Signed ? 1 : 2;
  return formats[row][channels / 2];
}

Format Format::get(const ImageType &image) {
  if (image.isDepth && !image.isMultisampled)
    return {GL_DEPTH_COMPONENT32F, GL_DEPTH_COMPONENT, GL_FLOAT};
  return get(image.texel.kind, image.channels);
}

GLenum gl::getTarget(StringRef type) {
  type.consume_back("Shadow");
  return llvm::StringSwitch<GLenum>(type)
      .EndsWith("1D", GL_TEXTURE_1D)
      .EndsWith("1DArray", GL_TEXTURE_1D_ARRAY)
      .EndsWith("2DArray", GL_TEXTURE_2D_ARRAY)
      .EndsWith("2DRect", GL_TEXTURE_RECTANGLE)
      .EndsWith("2DMS", GL_TEXTURE_2D_MULTISAMPLE)
      .EndsWith("2DMSArray", GL_TEXTURE_2D_MULTISAMPLE_ARRAY)
      .EndsWith("3D", GL_TEXTURE_3D)
      .EndsWith("Cube", GL_TEXTURE_CUBE_MAP)
      .EndsWith("CubeArray", GL_TEXTURE_CUBE_MAP_ARRAY)
      .EndsWith("Buffer", GL_TEXTURE_BUFFER)
      .Default(GL_TEXTURE_2D);
}

static bool hasThreeAxes(GLenum target) {
  return target == GL_TEXTURE_3D || target == GL_TEXTURE_2D_ARRAY ||
         target == GL_TEXTURE_CUBE_MAP_ARRAY ||
         target == GL_TEXTURE_2D_MULTISAMPLE_ARRAY;
}

/// The extent of a level, with layers on the axis that OpenGL has for them.
static std::array<unsigned, 3> getExtent(const ImageShape &shape, GLenum target,
                                         unsigned level) {
  auto [width, height, depth] = shape.getExtent(level);
  if (target == GL_TEXTURE_1D_ARRAY)
    return {width, shape.layers, 1};
  return {width, height, depth * shape.layers};
}

static void attachLayer(GLenum framebuffer, const Texture &texture,
                        unsigned layer) {
  if (texture.target == GL_TEXTURE_CUBE_MAP)
    glFramebufferTexture2D(framebuffer, GL_COLOR_ATTACHMENT0,
                           GL_TEXTURE_CUBE_MAP_POSITIVE_X + layer,
                           texture.handle, 0);
  else if (hasThreeAxes(texture.target) ||
           texture.target == GL_TEXTURE_1D_ARRAY)
    glFramebufferTextureLayer(framebuffer, GL_COLOR_ATTACHMENT0, texture.handle,
                              0, layer);
  else
    glFramebufferTexture(framebuffer, GL_COLOR_ATTACHMENT0, texture.handle, 0);
}

/// Without a sampler, a texture of integers is complete only like this.
static void filterNearest(GLenum target, bool hasLevels) {
  glTexParameteri(target, GL_TEXTURE_MAG_FILTER, GL_NEAREST);
  glTexParameteri(target, GL_TEXTURE_MIN_FILTER,
                  hasLevels ? GL_NEAREST_MIPMAP_NEAREST : GL_NEAREST);
}

GLuint gl::createPlainTexture(Objects &objects, Format format, unsigned width,
                              unsigned height, const void *words) {
  GLuint texture = objects.createTexture(GL_TEXTURE_2D);
  glTexImage2D(GL_TEXTURE_2D, 0, format.internal, width, height, 0,
               format.layout, format.type, words);
  filterNearest(GL_TEXTURE_2D, /*hasLevels=*/false);
  return texture;
}

static void upload(const Memory &memory, GLenum target) {
  const ImageType &image = memory.resource->image;
  const ImageShape &shape = memory.shape;
  auto [internal, layout, type] = Format::get(image);
  unsigned levels = target == GL_TEXTURE_RECTANGLE ? 1 : shape.levels;
  auto [width, height, depth] = getExtent(shape, target, 0);
  if (target == GL_TEXTURE_1D)
    glTexStorage1D(target, levels, internal, width);
  else if (hasThreeAxes(target))
    glTexStorage3D(target, levels, internal, width, height, depth);
  else
    glTexStorage2D(target, levels, internal, width, height);
  filterNearest(target, levels > 1);
  for (unsigned level = 0; level < levels; ++level) {
    auto [x, y, z] = getExtent(shape, target, level);
    size_t texelSize = 4 * image.channels;
    const uint8_t *data = &memory.bytes[shape.getLevelStart(level) * texelSize];
    if (target == GL_TEXTURE_1D)
      glTexSubImage1D(target, level, 0, x, layout, type, data);
    else if (hasThreeAxes(target))
      glTexSubImage3D(target, level, 0, 0, 0, x, y, z, layout, type, data);
    else if (target != GL_TEXTURE_CUBE_MAP)
      glTexSubImage2D(target, level, 0, 0, x, y, layout, type, data);
    for (unsigned face = 0; target == GL_TEXTURE_CUBE_MAP && face < 6; ++face)
      glTexSubImage2D(GL_TEXTURE_CUBE_MAP_POSITIVE_X + face, level, 0, 0, x, y,
                      layout, type, data + face * x * y * texelSize);
  }
}

/// Returns a program that gives each sample a texel of a wider texture.
static Expected<GLuint> getFillProgram(Scalar::Kind kind) {
  static std::map<std::pair<bool, Scalar::Kind>, GLuint> programs;
  GLuint &program = programs[{isContextES(), kind}];
  if (program)
    return program;
  std::string source = llvm::formatv(
      "#version 320 es\n"
      "uniform highp {0}sampler2D texels;\nout highp {0}vec4 color;\n"
      "void main() {{\n"
      "  highp ivec2 at = ivec2(gl_FragCoord.xy);\n"
      "  color = texelFetch(texels, ivec2(at.x * 4 + gl_SampleID, at.y), 0);\n"
      "}\n",
      kind == Scalar::Float    ? ""
      : kind == Scalar::Signed ? "i"
                               : "u");
  Text text(source, spv::ExecutionModelFragment);
  if (Error error = linkProgram(addPartners(text)).moveInto(program))
    return makeError(llvm::toString(std::move(error)));
  return program;
}

/// OpenGL has no call that writes samples, so they are drawn.
static Error drawSamples(const Memory &memory, const Texture &texture) {
  const ImageShape &shape = memory.shape;
  Format format = Format::get(memory.resource->image);
  if (hasThreeAxes(texture.target))
    glTexStorage3DMultisample(texture.target, shape.samples, format.internal,
                              shape.width, shape.height, shape.layers, GL_TRUE);
  else
    glTexStorage2DMultisample(texture.target, shape.samples, format.internal,
                              shape.width, shape.height, GL_TRUE);
  Expected<GLuint> program = getFillProgram(memory.resource->image.texel.kind);
  if (!program)
    return program.takeError();
  Objects objects;
  objects.createFramebuffer(GL_FRAMEBUFFER);
  glViewport(0, 0, shape.width, shape.height);
  glUseProgram(*program);
  glUniform1i(glGetUniformLocation(*program, "texels"), rowsUnit);
  glActiveTexture(GL_TEXTURE0 + rowsUnit);
  for (unsigned layer = 0; layer < shape.layers; ++layer) {
    createPlainTexture(
        objects, format, shape.width * shape.samples, shape.height,
        &memory.bytes[memory.bytes.size() / shape.layers * layer]);
    attachLayer(GL_FRAMEBUFFER, texture, layer);
    drawCover(objects, *program);
  }
  return Error::success();
}

/// ES has neither 1D nor rectangular images, and no OpenGL has subpass inputs.
static bool canHold(GLenum target, const ImageType &image) {
  static const char *const dims[] = {"1D",     "2D",     "3D", "Cube",
                                     "2DRect", "Buffer", "2D"};
  std::string suffix = std::string(image.isMultisampled ? "MS" : "") +
                       (image.isArrayed ? "Array" : "");
  bool isFlat = image.dim == spv::Dim1D || image.dim == spv::DimRect;
  return image.dim < std::size(dims) &&
         (target == getTarget(dims[image.dim] + suffix) ||
          (isFlat && target == getTarget("2D" + suffix)));
}

Expected<Texture> gl::createTexture(Objects &objects, const Memory &memory,
                                    GLenum target) {
  const ImageType &image = memory.resource->image;
  if (!canHold(target, image))
    return llvm::make_error<TranslationFault>(
        "'" + memory.name + "' has another type of image than the original's");
  Texture texture = {target, objects.createTexture(target)};
  if (target == GL_TEXTURE_BUFFER) {
    texture.buffer =
        objects.createBuffer(target, memory.bytes.data(), memory.bytes.size());
    glTexBuffer(target, Format::get(image).internal, texture.buffer);
  } else if (!image.isMultisampled) {
    upload(memory, target);
  } else if (Error error = drawSamples(memory, texture)) {
    return error;
  }
  return texture;
}

std::vector<uint32_t> gl::readPixels(Scalar::Kind kind, unsigned width,
                                     unsigned height) {
  std::vector<uint32_t> words(size_t(4) * width * height);
  Format format = Format::get(kind);
  glReadPixels(0, 0, width, height, format.layout, format.type, words.data());
  return words;
}

void gl::readTexture(const Texture &texture, const Memory &memory,
                     Bytes &bytes) {
  const ImageType &image = memory.resource->image;
  const ImageShape &shape = memory.shape;
  if (texture.buffer)
    return readBuffer(texture.buffer, bytes.data(), bytes.size());
  // The original's samples are not read back either.
  if (image.isMultisampled)
    return;
  Objects objects;
  objects.createFramebuffer(GL_READ_FRAMEBUFFER);
  uint8_t *out = bytes.data();
  for (unsigned layer = 0; layer < shape.layers * shape.depth; ++layer) {
    attachLayer(GL_READ_FRAMEBUFFER, texture, layer);
    std::vector<uint32_t> words =
        readPixels(image.texel.kind, shape.width, shape.height);
    for (size_t i = 0; i < words.size(); i += 4, out += 4 * image.channels)
      std::memcpy(out, &words[i], 4 * image.channels);
  }
}
