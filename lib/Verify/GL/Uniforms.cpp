//===- Uniforms.cpp - Uniforms outside a block ----------------------------===//
//
// The name that the driver gives a uniform is a path into the original's type,
// whichever way the text wraps its arrays and splits its matrices.
//
//===----------------------------------------------------------------------===//

#include "GL/Uniforms.h"

#include "llvm/ADT/STLExtras.h"

#include <cstring>

using namespace mlir::shader::verify;
using namespace mlir::shader::verify::gl;
using llvm::ArrayRef;
using llvm::Error;
using llvm::StringRef;

StringRef Uniform::getRoot() const {
  return StringRef(name).take_front(name.find_first_of(".["));
}

std::vector<Uniform> gl::listUniforms(GLuint program) {
  GLint count = 0, maxLength = 0;
  glGetProgramiv(program, GL_ACTIVE_UNIFORMS, &count);
  glGetProgramiv(program, GL_ACTIVE_UNIFORM_MAX_LENGTH, &maxLength);
  std::vector<Uniform> uniforms;
  std::vector<char> buffer(maxLength + 1);
  for (GLuint i = 0; i < GLuint(count); ++i) {
    Uniform uniform;
    GLint block = -1;
    glGetActiveUniformsiv(program, 1, &i, GL_UNIFORM_BLOCK_INDEX, &block);
    if (block >= 0)
      continue;
    glGetActiveUniform(program, i, buffer.size(), nullptr, &uniform.count,
                       &uniform.type, buffer.data());
    StringRef name = buffer.data();
    uniform.location = glGetUniformLocation(program, buffer.data());
    uniform.isArray = name.consume_back("[0]");
    uniform.name = name;
    if (uniform.location >= 0)
      uniforms.push_back(std::move(uniform));
  }
  return uniforms;
}

namespace {
struct UniformType {
  GLenum type;
  Scalar scalar;
  unsigned columns, rows;
  void (*set)(GLint location, GLsizei count, const void *data);
};

template <typename T, void (*function)(GLint, GLsizei, const T *)>
void setVectors(GLint location, GLsizei count, const void *data) {
  function(location, count, static_cast<const T *>(data));
}

template <typename T, void (*function)(GLint, GLsizei, GLboolean, const T *)>
void setMatrices(GLint location, GLsizei count, const void *data) {
  function(location, count, GL_FALSE, static_cast<const T *>(data));
}
} // namespace

// clang-format off
#define VECTORS(NAME, KIND, T, S)                                              \
  {NAME, {KIND, 8 * sizeof(T)}, 1, 1, setVectors<T, glUniform1##S>},           \
  {NAME##_VEC2, {KIND, 8 * sizeof(T)}, 1, 2, setVectors<T, glUniform2##S>},    \
  {NAME##_VEC3, {KIND, 8 * sizeof(T)}, 1, 3, setVectors<T, glUniform3##S>},    \
  {NAME##_VEC4, {KIND, 8 * sizeof(T)}, 1, 4, setVectors<T, glUniform4##S>}
#define MATRICES(SHAPE, COLUMNS, ROWS)                                         \
  {GL_FLOAT_MAT##SHAPE, {Scalar::Float, 32}, COLUMNS, ROWS,                    \
   setMatrices<GLfloat, glUniformMatrix##SHAPE##fv>},                          \
  {GL_DOUBLE_MAT##SHAPE, {Scalar::Float, 64}, COLUMNS, ROWS,                   \
   setMatrices<GLdouble, glUniformMatrix##SHAPE##dv>}
static const UniformType uniformTypes[] = {
    VECTORS(GL_FLOAT, Scalar::Float, GLfloat, fv),
    VECTORS(GL_DOUBLE, Scalar::Float, GLdouble, dv),
    VECTORS(GL_INT, Scalar::Signed, GLint, iv),
    VECTORS(GL_UNSIGNED_INT, Scalar::Unsigned, GLuint, uiv),
    VECTORS(GL_BOOL, Scalar::Bool, GLint, iv),
    MATRICES(2, 2, 2),   MATRICES(2x3, 2, 3), MATRICES(2x4, 2, 4),
    MATRICES(3x2, 3, 2), MATRICES(3, 3, 3),   MATRICES(3x4, 3, 4),
    MATRICES(4x2, 4, 2), MATRICES(4x3, 4, 3), MATRICES(4, 4, 4)};
#undef VECTORS
#undef MATRICES
// clang-format on

namespace {
using Path = llvm::SmallVector<uint32_t, 8>;

/// Reads the scalars of one variable of the original.
struct Reader {
  bool findPath(StringRef name, Path &path, bool &isTransposed) const;
  std::optional<Scalar> getScalar(ArrayRef<uint32_t> path) const;
  uint64_t readLoose(ArrayRef<uint32_t> path) const;
  uint64_t readBlock(ArrayRef<uint32_t> path, Scalar scalar) const;
  std::optional<uint64_t> read(ArrayRef<uint32_t> path, Scalar wanted) const;

  const Binding &binding;
  const Module &module;
  const Interface &interface;
  const Inputs &inputs;
  ArrayRef<Memory> memory;
};
} // namespace

/// Turns what follows the variable's name into indices.
bool Reader::findPath(StringRef name, Path &path, bool &isTransposed) const {
  Id type = module.getPointee(binding.variable);
  const std::vector<Member> *members = &binding.members;
  while (!name.empty()) {
    uint32_t index = 0;
    if (name.consume_front("[")) {
      if (name.consumeInteger(10, index) || !name.consume_front("]"))
        return false;
    } else {
      StringRef field = name.slice(1, name.find_first_of(".[", 1));
      name = name.drop_front(field.size() + 1);
      // The text has wrapped an inner array, or a matrix's columns.
      if (module.get(type).opcode != spv::OpTypeStruct)
        continue;
      auto member = llvm::find_if(
          *members, [&](const Member &other) { return other.name == field; });
      if (member == members->end())
        return false;
      index = member - members->begin();
      isTransposed = member->isTransposed;
      members = &member->members;
    }
    path.push_back(index);
    type = module.getPartType(type, index);
  }
  return true;
}

std::optional<Scalar> Reader::getScalar(ArrayRef<uint32_t> path) const {
  Id type = module.getPointee(binding.variable);
  for (uint32_t index : path) {
    if (index >= module.getNumParts(type))
      return std::nullopt;
    type = module.getPartType(type, index);
  }
  return module.getNumParts(type) ? std::nullopt : module.getScalar(type);
}

uint64_t Reader::readLoose(ArrayRef<uint32_t> path) const {
  for (const Slot &slot : interface.uniforms)
    if (slot.variable == binding.variable && ArrayRef(slot.path) == path)
      return inputs.getUniform(slot.key, slot.scalar);
  return 0;
}

uint64_t Reader::readBlock(ArrayRef<uint32_t> path, Scalar scalar) const {
  Id type = module.getPointee(binding.variable);
  size_t descriptor = 0, offset = 0;
  for (; module.get(type).opcode == spv::OpTypeArray;
       type = module.get(type)[0])
    descriptor = descriptor * module.getNumParts(type) + path.consume_front();
  uint32_t columnStride = 0, rowStride = 0;
  for (uint32_t index : path) {
    auto get = [&](spv::Decoration decoration, int member = -1) {
      return module.getDecoration(type, decoration, member);
    };
    spv::Op opcode = module.get(type).opcode;
    if (opcode == spv::OpTypeStruct) {
      offset += get(spv::DecorationOffset, index).value_or(0);
      columnStride = get(spv::DecorationMatrixStride, index).value_or(0);
      rowStride = scalar.getBytes();
      if (columnStride && get(spv::DecorationRowMajor, index))
        std::swap(columnStride, rowStride);
    } else {
      offset += index * (opcode == spv::OpTypeMatrix ? columnStride
                         : opcode == spv::OpTypeVector
                             ? rowStride
                             : get(spv::DecorationArrayStride).value_or(0));
    }
    type = module.getPartType(type, index);
  }
  uint64_t bits = 0;
  const Bytes &bytes = memory[descriptor].bytes;
  if (offset + scalar.getBytes() <= bytes.size())
    std::memcpy(&bits, &bytes[offset], scalar.getBytes());
  return bits;
}

/// Returns the number at `path` as a `wanted`, which may be wider.
std::optional<uint64_t> Reader::read(ArrayRef<uint32_t> path,
                                     Scalar wanted) const {
  std::optional<Scalar> scalar = getScalar(path);
  if (!scalar || scalar->isFloat() != wanted.isFloat())
    return std::nullopt;
  if (memory.empty())
    scalar = scalar->widen();
  uint64_t bits = memory.empty() ? readLoose(path) : readBlock(path, *scalar);
  if (scalar->isFloat() && scalar->bits != wanted.bits)
    return wanted.encodeFloat(scalar->decodeFloat(bits));
  return scalar->kind == Scalar::Signed ? llvm::SignExtend64(bits, scalar->bits)
                                        : bits;
}

static std::optional<Bytes>
gather(const Uniform &uniform, const UniformType &type, const Reader &reader) {
  Path start;
  bool isTransposed = false;
  if (!reader.findPath(StringRef(uniform.name).substr(uniform.getRoot().size()),
                       start, isTransposed))
    return std::nullopt;
  Bytes bytes;
  unsigned size = type.columns * type.rows;
  for (unsigned i = 0; i < uniform.count * size; ++i) {
    Path path = start;
    if (uniform.isArray)
      path.push_back(i / size);
    if (type.columns > 1)
      path.push_back(i % size / type.rows);
    if (type.rows > 1)
      path.push_back(i % type.rows);
    if (isTransposed && path.size() > 2)
      std::swap(path.back(), path.end()[-2]);
    std::optional<uint64_t> bits = reader.read(path, type.scalar);
    if (!bits)
      return std::nullopt;
    bytes.resize(bytes.size() + type.scalar.getBytes());
    std::memcpy(&bytes.end()[-ptrdiff_t(type.scalar.getBytes())], &*bits,
                type.scalar.getBytes());
  }
  return bytes;
}

Error gl::setUniform(const Uniform &uniform, const Binding &binding,
                     const Shader &original, const Inputs &inputs,
                     ArrayRef<Memory> memory) {
  const UniformType *type = llvm::find_if(
      uniformTypes, [&](auto &other) { return other.type == uniform.type; });
  if (type == std::end(uniformTypes))
    return makeError("cannot set a uniform of the type of '" + uniform.name +
                     "'");
  std::optional<Bytes> bytes;
  if (binding.kind != Binding::Flattened) {
    bytes =
        gather(uniform, *type,
               {binding, original.module, original.interface, inputs, memory});
  } else if (!memory.empty()) {
    bytes = memory[0].bytes;
    bytes->resize(size_t(uniform.count) * type->columns * type->rows *
                  type->scalar.getBytes());
  }
  if (!bytes)
    return llvm::make_error<TranslationFault>(
        "the original has nothing of the type of the uniform '" + uniform.name +
        "'");
  type->set(uniform.location, uniform.count, bytes->data());
  return Error::success();
}
