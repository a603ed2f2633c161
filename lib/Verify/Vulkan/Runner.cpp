//===- Runner.cpp - Run SPIR-V on Vulkan ----------------------------------===//
//
// Builds a pipeline around the harness of a module. A vertex stage draws points
// that are not rasterised; a fragment stage draws one triangle over a target
// without attachments.
//
//===----------------------------------------------------------------------===//

#include "Runner.h"

#include "Descriptors.h"
#include "Harness.h"
#include "StageDraw.h"
#include "Support.h"
#include "UndefinedValues.h"
#include "VertexInput.h"
#include "llvm/ADT/STLExtras.h"

#include <cstring>
#include <map>

using namespace mlir::shader::verify;
using llvm::ArrayRef;
using llvm::Error;
using llvm::Expected;

/// Seconds, for the driver's compiler too, on a busy machine.
constexpr unsigned deviceTimeLimit = 30;

/// A triangle that covers the target, at `fragmentDepth` and with w = 2.
static const char *const coverShader = R"(
  OpCapability Shader
  OpMemoryModel Logical GLSL450
  OpEntryPoint Vertex %main "main" %corner %position
  OpDecorate %corner Location 0
  OpDecorate %position BuiltIn Position
  %void = OpTypeVoid
  %Main = OpTypeFunction %void
  %float = OpTypeFloat 32
  %float4 = OpTypeVector %float 4
  %In = OpTypePointer Input %float4
  %Out = OpTypePointer Output %float4
  %corner = OpVariable %In Input
  %position = OpVariable %Out Output
  %main = OpFunction %void None %Main
  %start = OpLabel
  %value = OpLoad %float4 %corner
  OpStore %position %value
  OpReturn
  OpFunctionEnd
)";
constexpr float coverW = 1 / fragmentInverseW, coverZ = fragmentDepth * coverW;
static const float coverCorners[3][4] = {{-coverW, -coverW, coverZ, coverW},
                                         {3 * coverW, -coverW, coverZ, coverW},
                                         {-coverW, 3 * coverW, coverZ, coverW}};

uint32_t mlir::shader::verify::getUnwrittenMark(Scalar scalar,
                                                unsigned poison) {
  if (scalar.kind == Scalar::Bool)
    return getUnwrittenMark(Scalar(), poison) & 1;
  // Small enough for the narrowest type.
  return scalar.isFloat() ? llvm::bit_cast<uint32_t>(-1234.0f - poison)
                          : 101 + poison;
}

void mlir::shader::verify::loadVulkan() {
  llvm::consumeError(Device::get().takeError());
}

bool mlir::shader::verify::isVulkanLost() { return Device::isLost(); }

static bool isCautious = false;

void mlir::shader::verify::avoidDriverFaults() {
  isCautious = true;
  // LLVM cannot select instructions for some code that it has not optimised.
  setenv("GALLIVM_PERF", "", 0);
}

/// Vulkan gives a control stage no workgroup memory, which some producers use.
static bool runsAsKernel(const Interface &interface) {
  return interface.isCompute() ||
         (interface.isControl() &&
          (isCautious || interface.hasUninitializedWorkgroupMemory));
}

VulkanRunner::~VulkanRunner() = default;

Expected<std::vector<unsigned>>
mlir::shader::verify::findCounterparts(const Interface &own,
                                       const Interface &original) {
  std::vector<unsigned> counterparts;
  for (auto [index, resource] : llvm::enumerate(own.resources)) {
    std::optional<unsigned> like =
        &own == &original ? index : original.findResource(resource);
    if (!like)
      return llvm::make_error<TranslationFault>(
          "the original has no resource like '" + resource.name + "'");
    counterparts.push_back(*like);
  }
  return counterparts;
}

namespace {
class Runner final : public VulkanRunner {
public:
  Runner(Device &device, const Shader &shader, const Interface &original)
      : interface(shader.interface), original(original), arena(device),
        isKernel(runsAsKernel(interface)),
        harness(buildHarness(shader, isKernel)) {}

  Error initialize();
  Expected<Outputs> run(const Inputs &inputs, unsigned poison) override;
  bool isPoisonUsed() const override { return harness.isPoisonUsed; }

private:
  Error matchResources();
  VkPipeline getPipeline(const Inputs &inputs);
  VkPipeline createGraphicsPipeline(VkPipelineShaderStageCreateInfo stage,
                                    const Draw &draw);
  std::vector<uint32_t> getParameters(const Inputs &inputs,
                                      unsigned poison) const;
  std::vector<uint32_t> getVertices(const Inputs &inputs) const;
  void recordDraw(VkCommandBuffer commands, const Inputs &inputs,
                  VkBuffer vertices, const StageDraw &draw) const;
  void readRecords(const uint32_t *words, const Inputs &inputs,
                   Outputs &outputs) const;

  const Interface &interface, &original;
  Arena arena;
  bool isKernel;
  Harness harness;
  /// For each resource, the original's like it.
  std::vector<unsigned> counterparts;
  std::vector<VkDescriptorSetLayoutBinding> bindings;
  /// Each attribute takes four words of a vertex.
  std::vector<VkVertexInputAttributeDescription> attributes;
  VkShaderModule code = VK_NULL_HANDLE;
  VkDescriptorSetLayout setLayout = VK_NULL_HANDLE;
  VkPipelineLayout layout = VK_NULL_HANDLE;
  std::map<std::tuple<decltype(Inputs::specValues), Topology, unsigned>,
           VkPipeline>
      pipelines;
  /// Stands for `attributes` if the inputs have a vertex layout.
  std::optional<VertexInput> pulled;
};
} // namespace

Error Runner::matchResources() {
  bindings = {
      {Parameters, VK_DESCRIPTOR_TYPE_UNIFORM_BUFFER, 1, VK_SHADER_STAGE_ALL},
      {Records, VK_DESCRIPTOR_TYPE_STORAGE_BUFFER, 1, VK_SHADER_STAGE_ALL},
      {Vertices, VK_DESCRIPTOR_TYPE_STORAGE_BUFFER, 1, VK_SHADER_STAGE_ALL}};
  for (auto [index, resource] : llvm::enumerate(interface.resources)) {
    if (resource.kind != Resource::PushConstants)
      bindings.push_back({uint32_t(FirstResource + index),
                          getDescriptorType(resource), resource.count,
                          VK_SHADER_STAGE_ALL});
  }
  return findCounterparts(interface, original).moveInto(counterparts);
}

Error Runner::initialize() {
  if (Error error = matchResources())
    return error;
  auto addAttribute = [&](uint32_t location, Scalar scalar) {
    if (llvm::none_of(attributes,
                      [&](auto &other) { return other.location == location; }))
      attributes.push_back({location, 0, getFormat(scalar, 4),
                            uint32_t(attributes.size() * 16)});
  };
  if (interface.isFragment())
    addAttribute(0, {Scalar::Float, 32});
  for (const Slot &slot : interface.inputs)
    if (interface.isVertex() && !slot.key.isBuiltIn())
      addAttribute(slot.key.location, slot.scalar);

  code = arena.createShader(harness.words);
  setLayout = arena.create(
      vkCreateDescriptorSetLayout, vkDestroyDescriptorSetLayout,
      {.sType = VK_STRUCTURE_TYPE_DESCRIPTOR_SET_LAYOUT_CREATE_INFO,
       .bindingCount = uint32_t(bindings.size()),
       .pBindings = bindings.data()});
  VkPushConstantRange range = {
      VK_SHADER_STAGE_ALL, 0,
      arena.device.properties.limits.maxPushConstantsSize};
  layout = arena.create(vkCreatePipelineLayout, vkDestroyPipelineLayout,
                        {.sType = VK_STRUCTURE_TYPE_PIPELINE_LAYOUT_CREATE_INFO,
                         .setLayoutCount = 1,
                         .pSetLayouts = &setLayout,
                         .pushConstantRangeCount = 1,
                         .pPushConstantRanges = &range});
  return arena.getError("load the module");
}

VkPipeline Runner::createGraphicsPipeline(VkPipelineShaderStageCreateInfo stage,
                                          const Draw &draw) {
  std::vector<VkPipelineShaderStageCreateInfo> stages = {stage};
  if (interface.isFragment()) {
    static const std::vector<uint32_t> cover =
        llvm::cantFail(assemble(coverShader));
    stages.push_back({.sType = stage.sType,
                      .stage = VK_SHADER_STAGE_VERTEX_BIT,
                      .module = arena.createShader(cover),
                      .pName = "main"});
  }
  if (!interface.isPlain())
    llvm::append_range(stages, createCompanions(arena, interface, draw));
  VkVertexInputBindingDescription binding = {
      .stride = uint32_t(attributes.size() * 16)};
  VkPipelineVertexInputStateCreateInfo vertexInput = {
      .sType = VK_STRUCTURE_TYPE_PIPELINE_VERTEX_INPUT_STATE_CREATE_INFO,
      .vertexBindingDescriptionCount = 1,
      .pVertexBindingDescriptions = &binding,
      .vertexAttributeDescriptionCount = uint32_t(attributes.size()),
      .pVertexAttributeDescriptions = attributes.data()};
  VkPipelineInputAssemblyStateCreateInfo assembly = {
      .sType = VK_STRUCTURE_TYPE_PIPELINE_INPUT_ASSEMBLY_STATE_CREATE_INFO,
      .topology = getTopology(interface, draw)};
  VkPipelineTessellationStateCreateInfo tessellation = {
      .sType = VK_STRUCTURE_TYPE_PIPELINE_TESSELLATION_STATE_CREATE_INFO,
      .patchControlPoints = draw.primitiveSize};
  VkPipelineViewportStateCreateInfo viewport = {
      .sType = VK_STRUCTURE_TYPE_PIPELINE_VIEWPORT_STATE_CREATE_INFO,
      .viewportCount = 1,
      .scissorCount = 1};
  VkPipelineRasterizationStateCreateInfo rasterization = {
      .sType = VK_STRUCTURE_TYPE_PIPELINE_RASTERIZATION_STATE_CREATE_INFO,
      .rasterizerDiscardEnable = !interface.isFragment(),
      .lineWidth = 1};
  VkPipelineMultisampleStateCreateInfo multisample = {
      .sType = VK_STRUCTURE_TYPE_PIPELINE_MULTISAMPLE_STATE_CREATE_INFO,
      .rasterizationSamples = VK_SAMPLE_COUNT_1_BIT};
  VkDynamicState states[] = {VK_DYNAMIC_STATE_VIEWPORT,
                             VK_DYNAMIC_STATE_SCISSOR};
  VkPipelineDynamicStateCreateInfo dynamic = {
      .sType = VK_STRUCTURE_TYPE_PIPELINE_DYNAMIC_STATE_CREATE_INFO,
      .dynamicStateCount = 2,
      .pDynamicStates = states};
  VkPipelineRenderingCreateInfo rendering = {
      .sType = VK_STRUCTURE_TYPE_PIPELINE_RENDERING_CREATE_INFO};
  VkGraphicsPipelineCreateInfo info = {
      .sType = VK_STRUCTURE_TYPE_GRAPHICS_PIPELINE_CREATE_INFO,
      .pNext = &rendering,
      .stageCount = uint32_t(stages.size()),
      .pStages = stages.data(),
      .pVertexInputState = pulled ? &pulled->state : &vertexInput,
      .pInputAssemblyState = &assembly,
      .pTessellationState = &tessellation,
      .pViewportState = &viewport,
      .pRasterizationState = &rasterization,
      .pMultisampleState = &multisample,
      .pDynamicState = &dynamic,
      .layout = layout};
  VkPipeline pipeline = VK_NULL_HANDLE;
  if (!arena.hasFailed())
    arena.note(vkCreateGraphicsPipelines(arena.device.handle, VK_NULL_HANDLE, 1,
                                         &info, nullptr, &pipeline));
  return pipeline;
}

VkPipeline Runner::getPipeline(const Inputs &inputs) {
  VkPipeline &pipeline = pipelines[{inputs.specValues, inputs.draw.topology,
                                    inputs.draw.primitiveSize}];
  if (pipeline)
    return pipeline;
  std::vector<VkSpecializationMapEntry> entries;
  std::vector<uint64_t> values;
  for (auto [id, value] : inputs.specValues) {
    auto constant = llvm::find_if(original.specConstants,
                                  [&](auto &other) { return other.id == id; });
    entries.push_back(
        {id, uint32_t(values.size() * 8), constant->scalar.getBytes()});
    values.push_back(value);
  }
  VkSpecializationInfo specialization = {uint32_t(entries.size()),
                                         entries.data(), values.size() * 8,
                                         values.data()};
  VkPipelineShaderStageCreateInfo stage = {
      .sType = VK_STRUCTURE_TYPE_PIPELINE_SHADER_STAGE_CREATE_INFO,
      .stage = isKernel ? VK_SHADER_STAGE_COMPUTE_BIT : getStageBit(interface),
      .module = code,
      .pName = "main",
      .pSpecializationInfo = &specialization};
  VkComputePipelineCreateInfo info = {
      .sType = VK_STRUCTURE_TYPE_COMPUTE_PIPELINE_CREATE_INFO,
      .stage = stage,
      .layout = layout};
  if (isKernel)
    arena.note(vkCreateComputePipelines(arena.device.handle, VK_NULL_HANDLE, 1,
                                        &info, nullptr, &pipeline));
  else
    pipeline = createGraphicsPipeline(stage, inputs.draw);
  arena.own(pipeline, vkDestroyPipeline);
  return pipeline;
}

std::vector<uint32_t> Runner::getParameters(const Inputs &inputs,
                                            unsigned poison) const {
  static const float floats[] = {-3.3f, 0.7f};
  static const uint32_t integers[] = {1, 2};
  auto bits = [](float value) { return llvm::bit_cast<uint32_t>(value); };
  std::vector<uint32_t> words;
  auto add = [&](std::array<uint32_t, 4> vector) {
    llvm::append_range(words, vector);
  };
  add({bits(floats[poison]), integers[poison],
       getUnwrittenMark({Scalar::Float, 32}, poison),
       getUnwrittenMark(Scalar(), poison)});
  add({inputs.width, inputs.firstInstance * inputs.width + inputs.firstVertex,
       inputs.maxIterations, inputs.draw.primitiveSize});
  for (const Slot &slot : interface.inputs) {
    Plane plane = inputs.getVarying(slot.key, slot.scalar, slot.interpolation);
    add({plane.base, bits(plane.dx), bits(plane.dy)});
  }
  for (const Slot &slot : interface.uniforms)
    add({inputs.getUniform(slot.key, slot.scalar)});
  return words;
}

std::vector<uint32_t> Runner::getVertices(const Inputs &inputs) const {
  if (!interface.isPlain())
    return getStageInputs(interface, inputs);
  size_t stride = attributes.size() * 4;
  unsigned count = inputs.firstVertex + inputs.width;
  std::vector<uint32_t> words(std::max(count * stride, size_t(12)));
  if (interface.isFragment())
    std::memcpy(words.data(), coverCorners, sizeof coverCorners);
  for (const Slot &slot : interface.inputs) {
    if (!interface.isVertex() || slot.key.isBuiltIn())
      continue;
    auto attribute = llvm::find_if(attributes, [&](auto &other) {
      return other.location == slot.key.location;
    });
    for (unsigned vertex = 0; vertex < count; ++vertex)
      words[vertex * stride + attribute->offset / 4 + slot.key.component % 4] =
          inputs.getAttribute(slot.key, slot.scalar, vertex);
  }
  return words;
}

void Runner::recordDraw(VkCommandBuffer commands, const Inputs &inputs,
                        VkBuffer vertices, const StageDraw &draw) const {
  VkRect2D area = {{0, 0}, {inputs.width, inputs.height}};
  VkViewport viewport = {0, 0, float(inputs.width), float(inputs.height), 0, 1};
  VkRenderingInfo rendering = {.sType = VK_STRUCTURE_TYPE_RENDERING_INFO,
                               .renderArea = area,
                               .layerCount = 1};
  VkDeviceSize offset = 0;
  vkCmdBeginRendering(commands, &rendering);
  vkCmdSetViewport(commands, 0, 1, &viewport);
  vkCmdSetScissor(commands, 0, 1, &area);
  if (!pulled)
    vkCmdBindVertexBuffers(commands, 0, 1, &vertices, &offset);
  if (interface.isVertex())
    vkCmdDraw(commands, inputs.width, inputs.height, inputs.firstVertex,
              inputs.firstInstance);
  else if (interface.isFragment())
    vkCmdDraw(commands, 3, 1, 0, 0);
  else
    draw.record(commands);
  vkCmdEndRendering(commands);
}

void Runner::readRecords(const uint32_t *words, const Inputs &inputs,
                         Outputs &outputs) const {
  auto fail = [&](Outputs::Fault fault, const char *text) {
    outputs.fault = fault;
    outputs.faultText = text;
  };
  if (words[0] & IndexOutOfRange)
    fail(Outputs::Trap, "an index is out of range");
  else if (words[0] & IntegerDivision)
    fail(Outputs::Trap, "an integer division is by zero or overflows");
  else if (words[0] & TooManyOutputs)
    fail(Outputs::Trap, "more vertices or primitives are given than declared");
  else if (words[0] & InvalidRay)
    fail(Outputs::Trap, "a ray has invalid flags, distances or coordinates");
  else if (words[1] > inputs.maxIterations)
    fail(Outputs::TimeOut, "loops run too long");
  else if (words[0] & FloatToIntRange)
    fail(Outputs::FloatToIntRange, "a float does not fit its integer");

  size_t stride = getVectorsPerRecord(interface) * 4;
  size_t numRecords = outputs.finished.size();
  for (size_t record = 0; record < numRecords; ++record)
    outputs.finished[record] =
        words[4 + record * stride + interface.outputs.size()];
  for (auto [index, slot] : llvm::enumerate(original.outputs)) {
    std::optional<unsigned> own =
        &interface == &original ? index : interface.findOutput(slot.key);
    outputs.missing[index] = !own;
    for (size_t record = 0; own && record < numRecords; ++record)
      outputs.stage[record * original.outputs.size() + index] =
          words[4 + record * stride + *own];
  }
}

Expected<Outputs> Runner::run(const Inputs &inputs, unsigned poison) {
  if (const VertexLayout *given = inputs.options.vertexLayout;
      given && !pulled) {
    if (Error error = VertexInput::checkSupport(arena.device, *given))
      return error;
    pulled.emplace(*given);
  }
  VkPipeline pipeline = getPipeline(inputs);
  if (Error error = arena.getError("build the pipeline"))
    return error;

  Arena scratch(arena.device);
  Descriptors descriptors(scratch, inputs);
  Buffer parameters =
      scratch.createBuffer(asBytes<uint32_t>(getParameters(inputs, poison)));
  Buffer vertices =
      scratch.createBuffer(asBytes<uint32_t>(getVertices(inputs)));
  Buffer records = scratch.createBuffer(Bytes(
      16 * (1 + inputs.getNumRecords() * getVectorsPerRecord(interface))));
  StageDraw draw(scratch, interface, inputs);
  VkDescriptorSet set = allocateSet(scratch, setLayout, bindings);
  if (Error error = scratch.getError("create the resources"))
    return error;
  descriptors.writeBuffer(set, Parameters, VK_DESCRIPTOR_TYPE_UNIFORM_BUFFER,
                          parameters.handle);
  descriptors.writeBuffer(set, Records, VK_DESCRIPTOR_TYPE_STORAGE_BUFFER,
                          records.handle);
  descriptors.writeBuffer(set, Vertices, VK_DESCRIPTOR_TYPE_STORAGE_BUFFER,
                          vertices.handle);
  ArrayRef<uint8_t> pushed;
  for (auto [index, resource] : llvm::enumerate(interface.resources)) {
    unsigned first = inputs.firstMemory[counterparts[index]];
    if (resource.kind == Resource::PushConstants)
      pushed = descriptors.getBytes(first);
    else
      descriptors.write(set, FirstResource + index, getDescriptorType(resource),
                        first, resource.count);
  }
  if (pushed.size() > arena.device.properties.limits.maxPushConstantsSize)
    return makeError("the push constants are larger than the device allows");

  auto record = [&](VkCommandBuffer commands) {
    VkPipelineBindPoint point = isKernel ? VK_PIPELINE_BIND_POINT_COMPUTE
                                         : VK_PIPELINE_BIND_POINT_GRAPHICS;
    descriptors.recordUpload(commands);
    vkCmdBindPipeline(commands, point, pipeline);
    vkCmdBindDescriptorSets(commands, point, layout, 0, 1, &set, 0, nullptr);
    if (pulled)
      VertexInput::bind(commands, inputs, descriptors);
    if (!pushed.empty())
      vkCmdPushConstants(commands, layout, VK_SHADER_STAGE_ALL, 0,
                         pushed.size(), pushed.data());
    if (interface.isCompute())
      vkCmdDispatch(commands, inputs.workgroups[0], inputs.workgroups[1],
                    inputs.workgroups[2]);
    else if (isKernel)
      vkCmdDispatch(commands, inputs.draw.numPrimitives, 1, 1);
    else
      recordDraw(commands, inputs, vertices.handle, draw);
    descriptors.recordDownload(commands);
  };
  if (Error error = arena.device.execute(record, deviceTimeLimit))
    return error;

  Outputs outputs = Outputs::getInitial(original, inputs);
  for (auto [index, bytes] : llvm::enumerate(outputs.memory))
    bytes = descriptors.read(index);
  auto *words = reinterpret_cast<uint32_t *>(records.data);
  draw.sortRecords(words + 4);
  readRecords(words, inputs, outputs);
  return outputs;
}

Expected<std::unique_ptr<VulkanRunner>>
VulkanRunner::create(const Shader &shader, const Interface &original) {
  Expected<Device &> device = Device::get();
  if (!device)
    return device.takeError();
  if (Error error = checkSupport(*device, shader))
    return error;
  if (llvm::StringRef feature = findInterpretedFeature(*device, shader);
      !feature.empty())
    return createInterpretedRunner(shader, original, feature);
  auto runner = std::make_unique<Runner>(*device, shader, original);
  if (Error error = runner->initialize())
    return error;
  return runner;
}
