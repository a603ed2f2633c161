//===- Host.cpp - Binds as Impeller does ----------------------------------===//

#include "Flutter/Host.h"

#include "llvm/ADT/STLExtras.h"
#include "llvm/Support/MathExtras.h"

using namespace mlir::shader::verify;
using namespace mlir::shader::verify::flutter;
using llvm::ArrayRef;

constexpr uint32_t firstImageBinding = 64;
/// What follows a uniform in the engine's buffer is another's.
constexpr uint8_t garbage = 0x4b;

static const char *const hostShader = R"(
  OpCapability Shader
  OpMemoryModel Logical GLSL450
  OpEntryPoint Fragment %main "main" %position %color
  OpExecutionMode %main OriginUpperLeft
  OpName %color "colour"
  OpDecorate %position Location 0
  OpDecorate %color Location 0
  %void = OpTypeVoid
  %Main = OpTypeFunction %void
  %float = OpTypeFloat 32
  %float2 = OpTypeVector %float 2
  %float4 = OpTypeVector %float 4
  %In = OpTypePointer Input %float2
  %Out = OpTypePointer Output %float4
  %position = OpVariable %In Input
  %color = OpVariable %Out Output
  %main = OpFunction %void None %Main
  %start = OpLabel
  %value = OpLoad %float2 %position
  OpReturn
  OpFunctionEnd
)";

Shader flutter::makeHost(ArrayRef<Uniform> list) {
  Module module =
      llvm::cantFail(Module::parse(llvm::cantFail(assemble(hostShader))));
  Interface interface = llvm::cantFail(Interface::reflect(module));
  const Uniform *block = llvm::find_if(list, [](const Uniform &uniform) {
    return uniform.kind == Uniform::Block;
  });
  uint32_t next = firstImageBinding;
  for (auto [index, uniform] : llvm::enumerate(list)) {
    Resource &resource = interface.resources.emplace_back();
    resource.name = uniform.name;
    resource.owner = index;
    resource.variable = module.bound++;
    interface.live.insert(resource.variable);
    resource.binding = uniform.location;
    if (uniform.kind != Uniform::Image)
      continue;
    resource.kind = Resource::CombinedImageSampler;
    resource.image.texel = {Scalar::Float, 32};
    next += block != list.end() && block->location == next;
    resource.binding = next++;
  }
  return {std::move(module), std::move(interface)};
}

template <typename Word>
static Bytes toBytes(const std::vector<Word> &words) {
  const auto *first = reinterpret_cast<const uint8_t *>(words.data());
  return Bytes(first, first + words.size() * sizeof(Word));
}

/// Spreads the floats of one uniform over its padding layout.
static std::vector<float> pad(ArrayRef<float> floats, const Uniform &uniform) {
  if (uniform.layout.empty())
    return floats;
  std::vector<float> words;
  for (uint64_t i = 0; i < std::max<uint64_t>(uniform.elements, 1); ++i)
    for (uint8_t isValue : uniform.layout)
      words.push_back(isValue ? floats.consume_front() : 0);
  return words;
}

Inputs flutter::bindPaint(const Shader &host, ArrayRef<Uniform> list,
                          const Paint &paint) {
  Inputs inputs = *paint.frame;
  inputs.memory.clear();
  inputs.firstMemory.clear();
  ArrayRef<float> floats = paint.floats;
  ArrayRef<Picture> images = paint.images;
  for (auto [uniform, resource] : llvm::zip(list, host.interface.resources)) {
    inputs.firstMemory.push_back(inputs.memory.size());
    Memory &memory = inputs.memory.emplace_back();
    memory.resource = &resource;
    memory.name = uniform.name;
    if (uniform.kind == Uniform::Image) {
      const Picture &picture = images.consume_front();
      memory.shape = {.width = picture.width, .height = picture.height};
      memory.addressMode = AddressMode::ClampToEdge;
      memory.bytes = toBytes(picture.texels);
      continue;
    }
    size_t count = uniform.getNumFloats();
    memory.bytes = toBytes(pad(floats.take_front(count), uniform));
    floats = floats.drop_front(count);
    memory.size = std::max<size_t>(memory.bytes.size(), 4);
    memory.bytes.resize(llvm::alignTo(memory.size, 16), garbage);
  }
  return inputs;
}
