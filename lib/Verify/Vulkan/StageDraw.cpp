//===- StageDraw.cpp - Draws that reach the other stages ------------------===//
//
// Nothing is rasterised, and the companions of a stage do the least that makes
// it run.
//
//===----------------------------------------------------------------------===//

#include "StageDraw.h"

#include "Harness.h"
#include "llvm/ADT/STLExtras.h"
#include "llvm/Support/FormatVariadic.h"

using namespace mlir::shader::verify;
using llvm::formatv;

/// The head, the further globals and the body of a module.
static const char *const skeleton = R"(
  {0}
  %void = OpTypeVoid
  %Main = OpTypeFunction %void
  %uint = OpTypeInt 32 0
  {1}
  %main = OpFunction %void None %Main
  %start = OpLabel
  {2}
  OpReturn
  OpFunctionEnd
)";

/// Passes on the row of the stage inputs that holds its vertex.
static std::string getVertexStage() {
  std::string globals = formatv(R"(
    %In = OpTypePointer Input %uint
    %Out = OpTypePointer Output %uint
    %vertex = OpVariable %In Input
    %instance = OpVariable %In Input
    %row = OpVariable %Out Output
    %stride = OpConstant %uint {0})",
                                Draw::maxVertices);
  return formatv(skeleton, R"(
    OpCapability Shader
    OpMemoryModel Logical GLSL450
    OpEntryPoint Vertex %main "main" %vertex %instance %row
    OpDecorate %vertex BuiltIn VertexIndex
    OpDecorate %instance BuiltIn InstanceIndex
    OpDecorate %row Location 0)",
                 globals, R"(
    %x = OpLoad %uint %vertex
    %y = OpLoad %uint %instance
    %first = OpIMul %uint %y %stride
    %sum = OpIAdd %uint %first %x
    OpStore %row %sum)");
}

/// Sets every level to 1.
static std::string getControlStage(const Draw &draw) {
  std::string head =
      formatv(R"(
    OpCapability Tessellation
    OpMemoryModel Logical GLSL450
    OpEntryPoint TessellationControl %main "main" %outer %inner
    OpExecutionMode %main OutputVertices {0}
    OpExecutionMode %main SpacingEqual
    OpExecutionMode %main VertexOrderCw
    OpExecutionMode %main {1}
    OpDecorate %outer BuiltIn TessLevelOuter
    OpDecorate %inner BuiltIn TessLevelInner
    OpDecorate %outer Patch
    OpDecorate %inner Patch)",
              draw.primitiveSize,
              draw.domain == spv::ExecutionModeQuads      ? "Quads"
              : draw.domain == spv::ExecutionModeIsolines ? "Isolines"
                                                          : "Triangles");
  return formatv(skeleton, head, R"(
    %float = OpTypeFloat 32
    %two = OpConstant %uint 2
    %four = OpConstant %uint 4
    %one = OpConstant %float 1
    %Four = OpTypeArray %float %four
    %Two = OpTypeArray %float %two
    %Outer = OpTypePointer Output %Four
    %Inner = OpTypePointer Output %Two
    %edges = OpConstantComposite %Four %one %one %one %one
    %inside = OpConstantComposite %Two %one %one
    %outer = OpVariable %Outer Output
    %inner = OpVariable %Inner Output)",
                 "OpStore %outer %edges OpStore %inner %inside");
}

static std::string getEvaluationStage() {
  return formatv(skeleton, R"(
    OpCapability Tessellation
    OpMemoryModel Logical GLSL450
    OpEntryPoint TessellationEvaluation %main "main"
    OpExecutionMode %main Quads
    OpExecutionMode %main SpacingEqual
    OpExecutionMode %main VertexOrderCw)",
                 "", "");
}

static std::string getMeshStage() {
  return formatv(skeleton, R"(
    ; Version: 1.4
    OpCapability MeshShadingEXT
    OpExtension "SPV_EXT_mesh_shader"
    OpMemoryModel Logical GLSL450
    OpEntryPoint MeshEXT %main "main"
    OpExecutionMode %main LocalSize 1 1 1
    OpExecutionMode %main OutputVertices 1
    OpExecutionMode %main OutputPrimitivesEXT 1
    OpExecutionMode %main OutputPoints)",
                 "", "");
}

std::vector<VkPipelineShaderStageCreateInfo>
mlir::shader::verify::createCompanions(Arena &arena, const Interface &interface,
                                       const Draw &draw) {
  std::vector<VkPipelineShaderStageCreateInfo> stages;
  auto add = [&](VkShaderStageFlagBits stage, const std::string &text) {
    stages.push_back(
        {.sType = VK_STRUCTURE_TYPE_PIPELINE_SHADER_STAGE_CREATE_INFO,
         .stage = stage,
         .module = arena.createShader(llvm::cantFail(assemble(text))),
         .pName = "main"});
  };
  if (!interface.hasWorkgroups())
    add(VK_SHADER_STAGE_VERTEX_BIT, getVertexStage());
  if (interface.isControl())
    add(VK_SHADER_STAGE_TESSELLATION_EVALUATION_BIT, getEvaluationStage());
  if (interface.isEvaluation())
    add(VK_SHADER_STAGE_TESSELLATION_CONTROL_BIT, getControlStage(draw));
  if (interface.isTask())
    add(VK_SHADER_STAGE_MESH_BIT_EXT, getMeshStage());
  return stages;
}

VkShaderStageFlagBits
mlir::shader::verify::getStageBit(const Interface &interface) {
  if (interface.isTask())
    return VK_SHADER_STAGE_TASK_BIT_EXT;
  if (interface.isMesh())
    return VK_SHADER_STAGE_MESH_BIT_EXT;
  // The first six are in the order of SPIR-V's.
  return static_cast<VkShaderStageFlagBits>(1u << interface.stage);
}

VkPrimitiveTopology
mlir::shader::verify::getTopology(const Interface &interface,
                                  const Draw &draw) {
  if (interface.isControl() || interface.isEvaluation())
    return VK_PRIMITIVE_TOPOLOGY_PATCH_LIST;
  if (interface.isFragment())
    return VK_PRIMITIVE_TOPOLOGY_TRIANGLE_LIST;
  // Each list is followed by its strip, and then by its fan.
  static const VkPrimitiveTopology lists[] = {
      VK_PRIMITIVE_TOPOLOGY_POINT_LIST, VK_PRIMITIVE_TOPOLOGY_LINE_LIST,
      VK_PRIMITIVE_TOPOLOGY_TRIANGLE_LIST,
      VK_PRIMITIVE_TOPOLOGY_LINE_LIST_WITH_ADJACENCY,
      VK_PRIMITIVE_TOPOLOGY_TRIANGLE_LIST_WITH_ADJACENCY};
  return static_cast<VkPrimitiveTopology>(
      lists[std::clamp(draw.primitiveSize, 1u, 5u) - 1] + int(draw.topology));
}

std::vector<uint32_t>
mlir::shader::verify::getStageInputs(const Interface &interface,
                                     const Inputs &inputs) {
  const Draw &draw = inputs.draw;
  unsigned numRows = interface.hasWorkgroups() ? 1
                     : interface.isGeometry()
                         ? draw.numInstances * Draw::maxVertices
                         : std::max(draw.numVertices, inputs.getNumRecords());
  std::vector<uint32_t> words;
  for (unsigned row = 0; row < numRows; ++row)
    for (const Slot &slot : interface.inputs)
      words.push_back(inputs.getStageInput(slot.key, slot.scalar, row));
  // A buffer cannot be empty.
  words.push_back(0);
  return words;
}

StageDraw::StageDraw(Arena &arena, const Interface &interface,
                     const Inputs &inputs)
    : device(arena.device), interface(interface), inputs(inputs) {
  if (!inputs.draw.indices.empty())
    indices = arena.createBuffer(asBytes<uint32_t>(inputs.draw.indices));
  if (interface.isGeometry())
    feedback = arena.createBuffer(
        Bytes(inputs.getNumRecords() * sizeof(uint32_t), 0xff));
}

void StageDraw::record(VkCommandBuffer commands) const {
  const Draw &draw = inputs.draw;
  if (interface.hasWorkgroups()) {
    auto [x, y, z] = inputs.workgroups;
    return DEVICE_FUNCTION(device, vkCmdDrawMeshTasksEXT)(commands, x, y, z);
  }
  if (feedback.handle) {
    auto bind = DEVICE_FUNCTION(device, vkCmdBindTransformFeedbackBuffersEXT);
    auto begin = DEVICE_FUNCTION(device, vkCmdBeginTransformFeedbackEXT);
    VkDeviceSize offset = 0, size = inputs.getNumRecords() * sizeof(uint32_t);
    bind(commands, 0, 1, &feedback.handle, &offset, &size);
    begin(commands, 0, 0, nullptr, nullptr);
  }
  if (indices.handle) {
    vkCmdBindIndexBuffer(commands, indices.handle, 0, VK_INDEX_TYPE_UINT32);
    vkCmdDrawIndexed(commands, draw.numVertices, draw.numInstances, 0, 0, 0);
  } else {
    vkCmdDraw(commands, draw.numVertices, draw.numInstances, 0, 0);
  }
  if (feedback.handle) {
    auto end = DEVICE_FUNCTION(device, vkCmdEndTransformFeedbackEXT);
    end(commands, 0, 0, nullptr, nullptr);
  }
}

void StageDraw::sortRecords(uint32_t *records) const {
  if (!interface.isGeometry())
    return;
  size_t stride = getVectorsPerRecord(interface) * 4;
  size_t count = inputs.getNumRecords();
  std::vector<uint32_t> emitted(records, records + count * stride);
  std::fill_n(records, count * stride, 0);
  const auto *serials = reinterpret_cast<const uint32_t *>(feedback.data);
  for (size_t i = 0; i < count && serials[i] < count; ++i) {
    std::copy_n(&emitted[serials[i] * stride], stride, &records[i * stride]);
    // The first corner is the provoking vertex.
    size_t first = i - i % inputs.width;
    for (auto [index, slot] : llvm::enumerate(interface.outputs))
      if (slot.isPerPrimitive)
        records[i * stride + index] = records[first * stride + index];
  }
}
