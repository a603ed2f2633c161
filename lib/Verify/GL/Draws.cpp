//===- Draws.cpp - Draw one stage -----------------------------------------===//
//
// A fragment stage leaves its outputs in attachments, and a control stage in
// its partner's buffer. The others have transform feedback.
//
//===----------------------------------------------------------------------===//

#include "GL/Draws.h"

#include "GL/Images.h"
#include "GL/Rewrite.h"
#include "llvm/ADT/STLExtras.h"

#include <numeric>

using namespace mlir::shader::verify;
using namespace mlir::shader::verify::gl;
using llvm::bit_cast;

constexpr unsigned maxColors = 8;

namespace {
class Drawer {
public:
  Drawer(const Text &text, const Pass &pass, const Interface &original,
         const Inputs &inputs, Outputs &outputs)
      : text(text), pass(pass), original(original), inputs(inputs),
        outputs(outputs) {}

  void run();

private:
  GLint findUniform(const char *name) const {
    return glGetUniformLocation(pass.program, name);
  }
  const Slot *findInput(const SlotKey &key) const;
  uint32_t toPort(uint32_t word, const Slot &slot, const Port &port) const;
  void store(const Port &port, size_t record, const uint32_t *words);

  void setAttributes();
  void setPlanes();
  void setRows();
  void drawPrimitives();
  void capture();
  void drawControl();
  void drawFragments();

  const Text &text;
  const Pass &pass;
  const Interface &original;
  const Inputs &inputs;
  Outputs &outputs;
  Objects objects;
};
} // namespace

//===----------------------------------------------------------------------===//
// Values
//===----------------------------------------------------------------------===//

const Slot *Drawer::findInput(const SlotKey &key) const {
  for (const Slot &slot : original.inputs)
    if (slot.key == key)
      return &slot;
  return nullptr;
}

/// ES 100 passes integers as floats.
uint32_t Drawer::toPort(uint32_t word, const Slot &slot,
                        const Port &port) const {
  if (!text.isES100() || slot.scalar.isFloat() || port.kind != Scalar::Float)
    return word;
  return bit_cast<uint32_t>(float(int32_t(word)));
}

void Drawer::store(const Port &port, size_t record, const uint32_t *words) {
  for (unsigned i = 0; i < port.size; ++i) {
    std::optional<unsigned> slot = original.findOutput(port.getKey(i));
    if (!slot)
      continue;
    uint32_t word = words[i];
    float real = bit_cast<float>(word);
    if (text.isES100() && !original.outputs[*slot].scalar.isFloat() &&
        std::abs(real) <= 0x1p32f)
      word = int64_t(real);
    outputs.stage[record * original.outputs.size() + *slot] = word;
  }
}

//===----------------------------------------------------------------------===//
// Inputs
//===----------------------------------------------------------------------===//

void Drawer::setAttributes() {
  unsigned count = inputs.firstVertex + inputs.width;
  for (const Port &port : pass.inputs) {
    GLint location = glGetAttribLocation(pass.program, port.hostName.c_str());
    if (location < 0)
      continue;
    // Variables that share the location get the same four words.
    std::vector<uint32_t> words(4 * count);
    for (uint32_t i = 0; i < 4; ++i) {
      const Slot *slot =
          findInput({.location = port.key.location, .component = i});
      for (unsigned vertex = 0; slot && vertex < count; ++vertex)
        words[4 * vertex + i] = toPort(
            inputs.getAttribute(slot->key, slot->scalar, vertex), *slot, port);
    }
    objects.createBuffer(GL_ARRAY_BUFFER, words.data(), 4 * words.size());
    location += port.column;
    if (port.kind == Scalar::Float)
      glVertexAttribPointer(location, 4, GL_FLOAT, GL_FALSE, 0, nullptr);
    else
      glVertexAttribIPointer(location, 4, Format::get(port.kind).type, 0,
                             nullptr);
    glEnableVertexAttribArray(location);
  }
}

void Drawer::setPlanes() {
  size_t count = pass.inputs.size();
  std::vector<float> planes(12 * count);
  std::vector<GLint> words(4 * count);
  for (auto [index, port] : llvm::enumerate(pass.inputs)) {
    for (unsigned i = 0; i < port.size; ++i) {
      const Slot *slot = findInput(port.getKey(i));
      if (!slot)
        continue;
      // Another interpolation than the original's gets other values.
      Plane plane = inputs.getVarying(slot->key, slot->scalar,
                                      text.isES100() ? slot->interpolation
                                                     : port.interpolation);
      words[4 * index + i] = plane.base;
      planes[12 * index + i] = bit_cast<float>(toPort(plane.base, *slot, port));
      planes[12 * index + 4 + i] = plane.dx * inputs.width;
      planes[12 * index + 8 + i] = plane.dy * inputs.height;
    }
  }
  glUniform4fv(findUniform(planesName), 3 * count, planes.data());
  glUniform4iv(findUniform(wordsName), count, words.data());
}

void Drawer::setRows() {
  const Draw &draw = inputs.draw;
  size_t width = std::max<size_t>(pass.inputs.size(), 1);
  unsigned height =
      std::max(draw.numVertices, draw.numInstances * Draw::maxVertices);
  std::vector<uint32_t> words(4 * width * height);
  for (auto [index, port] : llvm::enumerate(pass.inputs)) {
    for (unsigned i = 0; i < port.size; ++i) {
      const Slot *slot = findInput(port.getKey(i));
      for (unsigned row = 0; slot && row < height; ++row)
        words[4 * (row * width + index) + i] =
            inputs.getStageInput(slot->key, slot->scalar, row);
    }
  }
  createPlainTexture(objects, Format::get(Scalar::Unsigned), width, height,
                     words.data());
  glUniform1i(findUniform(rowsName), rowsUnit);
  if (!text.isEvaluation())
    return;
  std::vector<float> places;
  for (unsigned record = 0; record < inputs.getNumRecords(); ++record)
    for (uint32_t i = 0; i < 3; ++i)
      places.push_back(bit_cast<float>(inputs.getStageInput(
          {.builtIn = spv::BuiltInTessCoord, .component = i},
          {Scalar::Float, 32}, record)));
  glUniform3fv(findUniform(placesName), inputs.getNumRecords(), places.data());
}

//===----------------------------------------------------------------------===//
// Stages before the rasteriser
//===----------------------------------------------------------------------===//

static GLenum getTopology(const Draw &draw) {
  static const GLenum topologies[][3] = {
      {GL_POINTS},
      {GL_LINES, GL_LINE_STRIP},
      {GL_TRIANGLES, GL_TRIANGLE_STRIP, GL_TRIANGLE_FAN},
      {GL_LINES_ADJACENCY, GL_LINE_STRIP_ADJACENCY},
      {GL_TRIANGLES_ADJACENCY, GL_TRIANGLE_STRIP_ADJACENCY}};
  return topologies[std::clamp(draw.primitiveSize, 1u, 5u) - 1]
                   [static_cast<int>(draw.topology)];
}

void Drawer::drawPrimitives() {
  const Draw &draw = inputs.draw;
  std::vector<uint32_t> indices = draw.indices;
  if (indices.empty()) {
    indices.resize(original.isVertex() ? inputs.width : draw.numVertices);
    std::iota(indices.begin(), indices.end(), 0);
  }
  objects.createBuffer(GL_ELEMENT_ARRAY_BUFFER, indices.data(),
                       4 * indices.size());
  // In OpenGL, only an indexed draw has a base vertex.
  if (original.isVertex())
    return glDrawElementsInstancedBaseVertexBaseInstance(
        GL_POINTS, indices.size(), GL_UNSIGNED_INT, nullptr, inputs.height,
        inputs.firstVertex, inputs.firstInstance);
  if (!text.isGeometry())
    glPatchParameteri(GL_PATCH_VERTICES, draw.primitiveSize);
  glDrawElementsInstanced(text.isGeometry() ? getTopology(draw) : GL_PATCHES,
                          indices.size(), GL_UNSIGNED_INT, nullptr,
                          draw.numInstances);
}

void Drawer::capture() {
  size_t stride = text.isEvaluation();
  for (const Port &port : pass.outputs)
    stride += port.size;
  size_t count = inputs.getNumRecords();
  if (!stride) {
    drawPrimitives();
    llvm::fill(outputs.finished, 1);
    return;
  }
  std::vector<uint32_t> words(stride * count);
  GLuint buffer = objects.createBuffer(GL_TRANSFORM_FEEDBACK_BUFFER,
                                       words.data(), 4 * words.size());
  glBindBufferBase(GL_TRANSFORM_FEEDBACK_BUFFER, 0, buffer);
  unsigned corners = text.isGeometry() ? original.shape.corners : 1;
  GLuint query, numPrimitives = 0;
  glGenQueries(1, &query);
  glBeginQuery(GL_TRANSFORM_FEEDBACK_PRIMITIVES_WRITTEN, query);
  glBeginTransformFeedback(getTopology({.primitiveSize = corners}));
  drawPrimitives();
  glEndTransformFeedback();
  glEndQuery(GL_TRANSFORM_FEEDBACK_PRIMITIVES_WRITTEN);
  glGetQueryObjectuiv(query, GL_QUERY_RESULT, &numPrimitives);
  glDeleteQueries(1, &query);
  readBuffer(buffer, words.data(), 4 * words.size());

  for (size_t i = 0; i < std::min<size_t>(count, numPrimitives * corners);
       ++i) {
    const uint32_t *next = &words[i * stride];
    size_t record = text.isEvaluation() ? next[stride - 1] % count : i;
    outputs.finished[record] = 1;
    for (const Port &port : pass.outputs) {
      // The first corner speaks for its primitive.
      bool isOfPrimitive =
          port.key.isBuiltIn() && port.key.builtIn > spv::BuiltInCullDistance;
      store(port, record, next - (isOfPrimitive ? i % corners * stride : 0));
      next += port.size;
    }
  }
}

void Drawer::drawControl() {
  size_t stride = 4 * pass.outputs.size();
  std::vector<uint32_t> words(stride * inputs.getNumRecords() + 1);
  GLuint buffer = objects.createBuffer(GL_SHADER_STORAGE_BUFFER, words.data(),
                                       4 * words.size());
  glBindBufferBase(GL_SHADER_STORAGE_BUFFER, recordsBinding, buffer);
  drawPrimitives();
  glMemoryBarrier(GL_ALL_BARRIER_BITS);
  readBuffer(buffer, words.data(), 4 * words.size());
  llvm::fill(outputs.finished, 1);
  for (size_t record = 0; record < inputs.getNumRecords(); ++record)
    for (auto [index, port] : llvm::enumerate(pass.outputs))
      store(port, record, &words[record * stride + 4 * index]);
}

//===----------------------------------------------------------------------===//
// Fragments
//===----------------------------------------------------------------------===//

void Drawer::drawFragments() {
  auto getAttachment = [&](const Port &port) -> unsigned {
    return pass.isProbe ? &port - pass.outputs.data()
                        : port.key.location % maxColors;
  };
  auto getKind = [&](const Port &port) {
    return pass.isProbe && !text.isES100() ? Scalar::Unsigned : port.kind;
  };
  auto attach = [&](GLenum attachment, Format format) {
    // Zeros, whatever the format.
    std::vector<uint32_t> words(4 * inputs.getNumRecords());
    glFramebufferTexture2D(GL_FRAMEBUFFER, attachment, GL_TEXTURE_2D,
                           createPlainTexture(objects, format, inputs.width,
                                              inputs.height, words.data()),
                           0);
  };
  objects.createFramebuffer(GL_FRAMEBUFFER);
  GLenum colors[maxColors] = {};
  for (const Port &port : pass.outputs) {
    unsigned index = getAttachment(port);
    attach(colors[index] = GL_COLOR_ATTACHMENT0 + index,
           Format::get(getKind(port)));
  }
  glDrawBuffers(maxColors, colors);

  // The stencil buffer counts the fragments that are not discarded.
  attach(GL_DEPTH_STENCIL_ATTACHMENT,
         {GL_DEPTH24_STENCIL8, GL_DEPTH_STENCIL, GL_UNSIGNED_INT_24_8});
  glEnable(GL_STENCIL_TEST);
  glStencilOp(GL_KEEP, GL_KEEP, GL_INCR);
  bool isFront = inputs
                     .getVarying({spv::BuiltInFrontFacing}, {Scalar::Bool, 32},
                                 Interpolation::Flat)
                     .base;
  glFrontFace(isFront ? GL_CCW : GL_CW);
  glViewport(0, 0, inputs.width, inputs.height);
  setPlanes();
  drawCover(objects, pass.program);
  glDisable(GL_STENCIL_TEST);

  std::vector<uint32_t> counts(inputs.getNumRecords());
  glReadPixels(0, 0, inputs.width, inputs.height, GL_DEPTH_STENCIL,
               GL_UNSIGNED_INT_24_8, counts.data());
  for (auto [finished, count] : llvm::zip(outputs.finished, counts))
    finished = (count & 0xff) != 0;
  for (const Port &port : pass.outputs) {
    glReadBuffer(colors[getAttachment(port)]);
    std::vector<uint32_t> words =
        readPixels(getKind(port), inputs.width, inputs.height);
    unsigned first =
        pass.isProbe ? 0 : std::min(port.key.component, 4 - port.size);
    for (size_t record = 0; record < counts.size(); ++record)
      store(port, record, &words[4 * record + first]);
  }
}

void Drawer::run() {
  for (const Port &port : pass.outputs)
    for (unsigned i = 0; i < port.size; ++i)
      if (std::optional<unsigned> slot = original.findOutput(port.getKey(i)))
        outputs.missing[*slot] = 0;
  if (original.isCompute())
    return glDispatchCompute(inputs.workgroups[0], inputs.workgroups[1],
                             inputs.workgroups[2]);
  if (original.isFragment())
    return drawFragments();

  // Even a draw that is not rasterised needs a complete framebuffer.
  objects.createFramebuffer(GL_FRAMEBUFFER);
  for (GLenum side :
       {GL_FRAMEBUFFER_DEFAULT_WIDTH, GL_FRAMEBUFFER_DEFAULT_HEIGHT})
    glFramebufferParameteri(GL_FRAMEBUFFER, side, 1);
  if (original.isVertex())
    setAttributes();
  else
    setRows();
  glEnable(GL_RASTERIZER_DISCARD);
  if (original.isControl())
    drawControl();
  else
    capture();
  glDisable(GL_RASTERIZER_DISCARD);
  GLint numAttributes = 0;
  glGetIntegerv(GL_MAX_VERTEX_ATTRIBS, &numAttributes);
  for (GLint i = 0; i < numAttributes; ++i)
    glDisableVertexAttribArray(i);
}

void gl::draw(const Text &text, const Pass &pass, const Interface &original,
              const Inputs &inputs, Outputs &outputs) {
  Drawer(text, pass, original, inputs, outputs).run();
}
