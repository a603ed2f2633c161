//===- Resources.cpp - Inputs as OpenGL objects ---------------------------===//
//
// Starts from what the driver lists as active, so that nothing stays unbound
// without a report.
//
//===----------------------------------------------------------------------===//

#include "GL/Resources.h"

#include "llvm/ADT/STLExtras.h"

using namespace mlir::shader::verify;
using namespace mlir::shader::verify::gl;
using llvm::ArrayRef;
using llvm::Error;
using llvm::Expected;
using llvm::StringRef;

/// Counts the elements of `variable` before the one, or the array of them, that
/// `name` such as `maps[1][2]` is.
static unsigned getElement(StringRef name, const Variable &variable) {
  unsigned element = 0;
  for (unsigned length : variable.lengths) {
    unsigned subscript = 0;
    name = name.split('[').second;
    name.consumeInteger(10, subscript);
    element = element * length + subscript;
  }
  return element;
}

Expected<const Binding &> Resources::findBinding(StringRef name,
                                                 bool isBlock) const {
  for (const Binding &binding : bindings.resources)
    if (binding.name == name && binding.isBlock() == isBlock &&
        text.findResource(name, isBlock))
      return binding;
  if (bindings.isComplete)
    return llvm::make_error<TranslationFault>("the reflection lacks '" + name +
                                              "'");
  return makeError("cannot tell which of the original's resources '" + name +
                   "' is");
}

ArrayRef<Memory> Resources::getMemory(Id variable) const {
  for (auto [resource, first] :
       llvm::zip(original.interface.resources, inputs.firstMemory))
    if (resource.variable == variable)
      return ArrayRef(inputs.memory).slice(first, resource.count);
  return {};
}

Error Resources::bindBlocks(GLuint program, GLenum kind) {
  bool isUniform = kind == GL_UNIFORM_BLOCK;
  GLenum target = isUniform ? GL_UNIFORM_BUFFER : GL_SHADER_STORAGE_BUFFER;
  GLint count = 0;
  glGetProgramInterfaceiv(program, kind, GL_ACTIVE_RESOURCES, &count);
  for (GLint block = 0; block < count; ++block) {
    char name[2048] = "";
    glGetProgramResourceName(program, kind, block, sizeof name, nullptr, name);
    StringRef root = StringRef(name).split('[').first;
    if (root.starts_with(ownPrefix))
      continue;
    Expected<const Binding &> binding = findBinding(root, /*isBlock=*/true);
    if (!binding)
      return binding.takeError();
    unsigned element = getElement(name, *text.findResource(root, true));
    unsigned index = binding->index + element;
    if (isUniform)
      glUniformBlockBinding(program, block, index);
    else if (!text.isES)
      glShaderStorageBlockBinding(program, block, index);
    ArrayRef<Memory> all = getMemory(binding->variable);
    if (element >= all.size())
      continue;
    const Memory &memory = all[element];
    GLuint &buffer = buffers[&memory];
    if (!buffer)
      buffer = objects.createBuffer(target, memory.bytes.data(),
                                    memory.bytes.size());
    // The size of a storage buffer gives the length of its last array.
    glBindBufferRange(target, index, buffer, 0,
                      isUniform ? memory.bytes.size() : memory.size);
  }
  return Error::success();
}

static GLuint createSampler(Objects &objects, AddressMode mode, bool compares) {
  static const GLenum modes[] = {GL_REPEAT, GL_CLAMP_TO_EDGE,
                                 GL_MIRRORED_REPEAT};
  GLuint sampler = objects.createSampler();
  for (GLenum axis : {GL_TEXTURE_WRAP_S, GL_TEXTURE_WRAP_T, GL_TEXTURE_WRAP_R})
    glSamplerParameteri(sampler, axis, modes[static_cast<int>(mode)]);
  glSamplerParameteri(sampler, GL_TEXTURE_MAG_FILTER, GL_NEAREST);
  glSamplerParameteri(sampler, GL_TEXTURE_MIN_FILTER,
                      GL_NEAREST_MIPMAP_NEAREST);
  glSamplerParameteri(sampler, GL_TEXTURE_COMPARE_FUNC, GL_LESS);
  glSamplerParameteri(sampler, GL_TEXTURE_COMPARE_MODE,
                      compares ? GL_COMPARE_REF_TO_TEXTURE : GL_NONE);
  return sampler;
}

/// An array of textures has each image with each sampler, image by image.
Error Resources::bindUnit(const Binding &binding, unsigned element) {
  ArrayRef<Memory> images = getMemory(binding.variable);
  ArrayRef<Memory> samplers = getMemory(binding.sampler);
  if (binding.samplerElement && *binding.samplerElement < samplers.size())
    samplers = samplers.slice(*binding.samplerElement, 1);
  size_t numSamplers = std::max<size_t>(samplers.size(), 1);
  if (element / numSamplers >= images.size())
    return Error::success();
  const Memory &image = images[element / numSamplers];
  const Memory &sampler =
      samplers.empty() ? image : samplers[element % numSamplers];
  StringRef type = text.findResource(binding.name, /*isBlock=*/false)->type;
  GLenum target = getTarget(type);

  // New textures are bound where they displace none of the text's.
  glActiveTexture(GL_TEXTURE0 + rowsUnit);
  Texture &texture = textures[{&image, target}];
  if (!texture.handle)
    if (Error error = createTexture(objects, image, target).moveInto(texture))
      return error;
  unsigned unit = binding.index + element;
  if (binding.kind == Binding::Image) {
    glBindImageTexture(unit, texture.handle, 0, GL_TRUE, 0, GL_READ_WRITE,
                       Format::get(image.resource->image).internal);
    return Error::success();
  }
  glActiveTexture(GL_TEXTURE0 + unit);
  glBindTexture(target, texture.handle);
  glBindSampler(unit, createSampler(objects, sampler.addressMode,
                                    type.ends_with("Shadow")));
  glActiveTexture(GL_TEXTURE0 + rowsUnit);
  return Error::success();
}

Error Resources::bindUniform(const Uniform &uniform, GLuint program) {
  StringRef root = uniform.getRoot();
  if (root.starts_with(ownPrefix))
    return Error::success();
  Expected<const Binding &> binding = findBinding(root, /*isBlock=*/false);
  if (!binding)
    return binding.takeError();
  if (binding->kind >= Binding::BaseVertex) {
    glUniform1i(uniform.location, binding->kind == Binding::BaseVertex
                                      ? inputs.firstVertex
                                      : inputs.firstInstance);
    return Error::success();
  }
  if (binding->kind == Binding::Uniform ||
      binding->kind == Binding::Flattened) {
    if (!original.interface.live.contains(binding->variable))
      return Error::success();
    return setUniform(uniform, *binding, original, inputs,
                      getMemory(binding->variable));
  }
  unsigned first = getElement(uniform.name, *text.findResource(root, false));
  std::vector<GLint> units;
  for (unsigned element = first; element < first + uniform.count; ++element) {
    if (Error error = bindUnit(*binding, element))
      return error;
    units.push_back(binding->index + element);
  }
  glUseProgram(program);
  if (binding->kind == Binding::Texture || !text.isES)
    glUniform1iv(uniform.location, units.size(), units.data());
  return Error::success();
}

Error Resources::bind(GLuint program) {
  glUseProgram(program);
  glActiveTexture(GL_TEXTURE0 + rowsUnit);
  for (GLenum kind : {GL_UNIFORM_BLOCK, GL_SHADER_STORAGE_BLOCK})
    if (Error error = bindBlocks(program, kind))
      return error;
  for (const Uniform &uniform : listUniforms(program))
    if (Error error = bindUniform(uniform, program))
      return error;
  return getCallError("bind the resources");
}

void Resources::read(Outputs &outputs) const {
  glMemoryBarrier(GL_ALL_BARRIER_BITS);
  glFinish();
  auto getBytes = [&](const Memory *memory) -> Bytes & {
    return outputs.memory[memory - inputs.memory.data()];
  };
  for (auto [memory, buffer] : buffers)
    readBuffer(buffer, getBytes(memory).data(), memory->bytes.size());
  for (auto &[key, texture] : textures)
    if (key.first->resource->kind == Resource::StorageImage)
      readTexture(texture, *key.first, getBytes(key.first));
}
