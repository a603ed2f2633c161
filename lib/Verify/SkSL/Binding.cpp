//===- Binding.cpp - Inputs by Flutter's contract -------------------------===//
//
// Flutter binds by position, so this works out every position from the original
// and asks the compiler nothing. A misplaced uniform then shows as a
// difference.
//
//===----------------------------------------------------------------------===//

#include "SkSL/Skia.h"

#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/bit.h"

#include <cstring>
#include <map>

using namespace mlir::shader::verify;

/// Ends the search for unused uniforms where Skia would refuse them anyway.
constexpr size_t maxUniforms = 100000;

namespace {
class Binder {
public:
  Binder(const Shader &original, const Inputs &inputs)
      : module(original.module), interface(original.interface), inputs(inputs) {
  }
  Drawing run(bool hasInputsAsUniforms);

private:
  std::multimap<uint64_t, Id> getOrder(bool hasInputsAsUniforms) const;
  void addValue(Scalar scalar, uint64_t bits);
  void addMemory(const Memory &memory);
  void addUnused(Id type);
  void addVariable(Id variable);

  const Module &module;
  const Interface &interface;
  const Inputs &inputs;
  Drawing drawing;
};
} // namespace

/// By location, then in order of declaration, then user inputs by location.
std::multimap<uint64_t, Id> Binder::getOrder(bool hasInputsAsUniforms) const {
  constexpr uint64_t unplaced = 1ull << 32;
  std::multimap<uint64_t, Id> order;
  llvm::ArrayRef<uint32_t> listed;
  for (const Instruction &op : module.instructions) {
    if (op.opcode == spv::OpEntryPoint && op[1] == interface.function)
      listed = op.from(3 + op.getString(2).size() / 4);
    if (op.opcode != spv::OpVariable)
      continue;
    Id type = module.getPointee(op.result);
    std::optional<uint64_t> location =
        module.getDecoration(op.result, spv::DecorationLocation);
    if (op[0] == spv::StorageClassInput) {
      if (!location)
        location = module.getDecoration(type, spv::DecorationLocation, 0);
      uint32_t component =
          module.getDecoration(op.result, spv::DecorationComponent).value_or(0);
      if (hasInputsAsUniforms && location && location != positionLocation &&
          llvm::is_contained(listed, op.result))
        order.emplace(2 * unplaced + 4 * *location + component, op.result);
      continue;
    }
    while (module.get(type).opcode == spv::OpTypeArray)
      type = module.get(type)[0];
    if (op[0] == spv::StorageClassUniformConstant ||
        op[0] == spv::StorageClassPushConstant ||
        (op[0] == spv::StorageClassUniform &&
         !module.getDecoration(type, spv::DecorationBufferBlock)))
      order.emplace(location.value_or(unplaced), op.result);
  }
  return order;
}

void Binder::addValue(Scalar scalar, uint64_t bits) {
  if (scalar.isFloat())
    drawing.uniforms.push_back(scalar.decodeFloat(bits));
  else if (scalar.kind == Scalar::Signed)
    drawing.uniforms.push_back(int32_t(bits));
  else if (scalar.kind != Scalar::Address)
    drawing.uniforms.push_back(uint32_t(bits));
}

void Binder::addMemory(const Memory &memory) {
  if (memory.isImage()) {
    Picture &picture = drawing.images.emplace_back(
        Picture{memory.shape.width, memory.shape.height, {}});
    unsigned channels = memory.resource->image.channels;
    for (size_t i = 0; i < size_t(picture.width) * picture.height; ++i) {
      uint32_t texel[4] = {0, 0, 0, llvm::bit_cast<uint32_t>(1.0f)};
      std::memcpy(texel, &memory.bytes[i * channels * 4], channels * 4);
      llvm::append_range(picture.texels, texel);
    }
  } else if (memory.isBuffer()) {
    forEachField(module, memory.type, 0, [&](Field field, const llvm::Twine &) {
      uint64_t bits = 0;
      std::memcpy(&bits, &memory.bytes[field.offset], field.scalar.getBytes());
      addValue(field.scalar, bits);
    });
  }
}

void Binder::addUnused(Id type) {
  spv::Op opcode = module.get(type).opcode;
  unsigned numParts = module.getNumParts(type);
  if (opcode == spv::OpTypeImage || opcode == spv::OpTypeSampledImage)
    drawing.images.emplace_back();
  else if (!numParts && module.getScalar(type))
    drawing.uniforms.push_back(0);
  for (unsigned i = 0;
       i < std::min<size_t>(numParts, maxUniforms) &&
       drawing.uniforms.size() + drawing.images.size() < maxUniforms;
       ++i)
    addUnused(module.getPartType(type, i));
}

void Binder::addVariable(Id variable) {
  if (!interface.live.contains(variable))
    return addUnused(module.getPointee(variable));
  for (auto [resource, first] :
       llvm::zip(interface.resources, inputs.firstMemory))
    for (unsigned i = 0; resource.variable == variable && i < resource.count;
         ++i)
      addMemory(inputs.memory[first + i]);
  for (const Slot &slot : interface.uniforms)
    if (slot.variable == variable)
      addValue(slot.scalar.widen(), inputs.getUniform(slot.key, slot.scalar));
  for (const Slot &slot : interface.inputs)
    if (slot.variable == variable)
      addValue(
          slot.scalar.widen(),
          inputs.getVarying(slot.key, slot.scalar, slot.interpolation).base);
}

Drawing Binder::run(bool hasInputsAsUniforms) {
  drawing.size = inputs.width;
  drawing.origin = inputs.options.origin;
  for (auto [position, variable] : getOrder(hasInputsAsUniforms)) {
    size_t floats = drawing.uniforms.size(), images = drawing.images.size();
    addVariable(variable);
    bool hasImages = images != drawing.images.size();
    if (std::string name = module.getName(variable);
        !name.empty() && hasImages == (floats == drawing.uniforms.size()))
      drawing.starts[name] = hasImages ? images : floats;
  }
  for (const Picture &picture : drawing.images)
    drawing.uniforms.insert(drawing.uniforms.end(),
                            {float(picture.width), float(picture.height)});
  return std::move(drawing);
}

Drawing mlir::shader::verify::bindInputs(const Shader &original,
                                         const Inputs &inputs,
                                         bool hasInputsAsUniforms) {
  return Binder(original, inputs).run(hasInputsAsUniforms);
}

Outputs mlir::shader::verify::recordColor(const Shader &original,
                                          const Inputs &inputs,
                                          const Outputs &color) {
  const Interface &interface = original.interface;
  Outputs outputs = Outputs::getInitial(interface, inputs);
  outputs.finished = color.finished;
  outputs.fault = color.fault;
  outputs.faultText = color.faultText;
  size_t numSlots = interface.outputs.size();
  unsigned channel = 0;
  for (auto [index, slot] : llvm::enumerate(interface.outputs)) {
    bool isInitialized = original.module.get(slot.variable)[1];
    if (!isInitialized && !interface.live.contains(slot.variable))
      continue;
    outputs.missing[index] = channel == 4 || color.missing[channel];
    for (size_t i = 0; channel < 4 && i < outputs.finished.size(); ++i)
      outputs.stage[i * numSlots + index] = color.stage[i * 4 + channel];
    channel += channel < 4;
  }
  return outputs;
}
