//===- Stages.cpp - Stages that work on patches and primitives ------------===//
//
// The records of a run form rows:
//
//   stage        a row is            a record is
//   control      a patch             a control point; the first has the patch
//   evaluation   a patch             a place in its domain
//   geometry     an output primitive a corner
//   task         a workgroup         the workgroup
//   mesh         a workgroup         the vertex and primitive of one index
//
//===----------------------------------------------------------------------===//

#include "Stages.h"

#include "llvm/ADT/STLExtras.h"
#include "llvm/Support/FormatVariadic.h"
#include "llvm/Support/MathExtras.h"

using namespace mlir::shader::verify;
using llvm::Error;
using llvm::formatv;

/// Vulkan's least limit, and what GLSL declares for a patch of any size.
constexpr unsigned maxPatchSize = 32;
constexpr unsigned maxPayloadScalars = 4096, maxMeshElements = 1024;

static bool isVertexBuiltIn(uint32_t builtIn) {
  return builtIn <= spv::BuiltInCullDistance;
}

bool mlir::shader::verify::isArrayed(const Module &module,
                                     spv::ExecutionModel stage,
                                     const Instruction &variable) {
  bool isInput = variable[0] == spv::StorageClassInput;
  Id type = module.getPointee(variable.result);
  if (module.get(type).opcode != spv::OpTypeArray)
    return false;
  if (stage == spv::ExecutionModelFragment)
    return module.getDecoration(variable.result, spv::DecorationPerVertexKHR) ||
           module.getDecoration(module.getPartType(type, 0),
                                spv::DecorationPerVertexKHR, 0);
  if (stage == spv::ExecutionModelMeshEXT)
    return variable[0] == spv::StorageClassOutput;
  if (stage != spv::ExecutionModelTessellationControl &&
      (!isInput || (stage != spv::ExecutionModelTessellationEvaluation &&
                    stage != spv::ExecutionModelGeometry)))
    return false;
  while (module.get(type).opcode == spv::OpTypeArray)
    type = module.getPartType(type, 0);
  return (isInput || variable[0] == spv::StorageClassOutput) &&
         !module.getDecoration(variable.result, spv::DecorationPatch) &&
         !module.getDecoration(type, spv::DecorationPatch, 0) &&
         isVertexBuiltIn(
             module.getDecoration(variable.result, spv::DecorationBuiltIn)
                 .value_or(0));
}

//===----------------------------------------------------------------------===//
// Reflection
//===----------------------------------------------------------------------===//

static void applyMode(const Instruction &mode, Interface &interface) {
  static const std::pair<spv::ExecutionMode, unsigned> inputs[] = {
      {spv::ExecutionModeInputPoints, 1},
      {spv::ExecutionModeInputLines, 2},
      {spv::ExecutionModeTriangles, 3},
      {spv::ExecutionModeInputLinesAdjacency, 4},
      {spv::ExecutionModeInputTrianglesAdjacency, 6}};
  StageShape &shape = interface.shape;
  for (auto [kind, count] : inputs)
    if (interface.isGeometry() && mode[1] == kind)
      shape.inputVertices = count;
  switch (auto kind = static_cast<spv::ExecutionMode>(mode[1])) {
  case spv::ExecutionModeTriangles:
  case spv::ExecutionModeQuads:
  case spv::ExecutionModeIsolines:
    shape.domain = kind;
    break;
  case spv::ExecutionModeInvocations:
    shape.invocations = mode[2];
    break;
  case spv::ExecutionModeOutputVertices:
    (interface.isEvaluation() ? shape.inputVertices : shape.outputVertices) =
        mode[2];
    break;
  case spv::ExecutionModeOutputPrimitivesEXT:
    shape.outputPrimitives = mode[2];
    break;
  case spv::ExecutionModeOutputLineStrip:
  case spv::ExecutionModeOutputLinesEXT:
    shape.corners = 2;
    break;
  case spv::ExecutionModeOutputTriangleStrip:
  case spv::ExecutionModeOutputTrianglesEXT:
    shape.corners = 3;
    break;
  default:
    break;
  }
}

/// The alignment of `type` in Metal, where a `float3` takes 16 bytes.
static unsigned getAlignment(const Module &module, Id type) {
  const Instruction &op = module.get(type);
  unsigned numParts = module.getNumParts(type);
  if (op.opcode == spv::OpTypeVector)
    return getAlignment(module, op[0]) * llvm::bit_ceil(numParts);
  if (op.opcode == spv::OpTypeStruct) {
    unsigned alignment = 1;
    for (Id member : op.operands)
      alignment = std::max(alignment, getAlignment(module, member));
    return alignment;
  }
  if (numParts)
    return getAlignment(module, op[0]);
  Scalar scalar = module.getScalar(type).value_or(Scalar{Scalar::Address, 64});
  return scalar.kind == Scalar::Bool ? 1 : scalar.getBytes();
}

/// Appends the scalars of `type`, which starts at `end` or after, to `slots`,
/// and moves `end` past it.
static void addPayload(const Module &module, Id type, Slot slot,
                       std::vector<Slot> &slots, uint32_t &end) {
  unsigned alignment = getAlignment(module, type);
  end = llvm::alignTo(end, alignment);
  unsigned numParts = module.getNumParts(type);
  bool isStruct = module.get(type).opcode == spv::OpTypeStruct;
  if (!numParts && !isStruct) {
    slot.key.component = std::exchange(end, end + alignment);
    slot.scalar = module.getScalar(type).value_or(Scalar{Scalar::Address, 64});
    return slots.push_back(std::move(slot));
  }
  for (unsigned i = 0; i < numParts && slots.size() <= maxPayloadScalars; ++i) {
    Slot part = slot;
    part.path.push_back(i);
    std::string member = isStruct ? module.getName(type, i) : "";
    part.name += member.empty() ? "[" + std::to_string(i) + "]" : "." + member;
    addPayload(module, module.getPartType(type, i), std::move(part), slots,
               end);
  }
  end = llvm::alignTo(end, alignment);
}

static void addCounts(Interface &interface) {
  auto add = [&](const char *name) {
    Slot &slot = interface.outputs.emplace_back();
    slot.key = {.location = countLocation,
                .component = uint32_t(
                    llvm::count_if(interface.outputs, [](const Slot &other) {
                      return other.isCount();
                    }))};
    slot.name = name;
    interface.writesOutputs = true;
  };
  if (interface.isMesh())
    add("the number of primitives");
  if (interface.isTask())
    for (const char *name : {"the mesh grid's width", "the mesh grid's height",
                             "the mesh grid's depth"})
      add(name);
}

static bool isPerPrimitive(const Module &module, const Slot &slot) {
  if (slot.key.isBuiltIn())
    return !isVertexBuiltIn(slot.key.builtIn);
  Id element = module.getPartType(module.getPointee(slot.variable), 0);
  return slot.arrayLength &&
         (module.getDecoration(slot.variable, spv::DecorationPerPrimitiveEXT) ||
          module.getDecoration(element, spv::DecorationPerPrimitiveEXT,
                               slot.path.empty() ? 0 : slot.path[0]));
}

Error mlir::shader::verify::reflectStage(const Module &module,
                                         Interface &interface) {
  StageShape &shape = interface.shape;
  for (Slot &slot : interface.outputs)
    slot.isPerPrimitive = isPerPrimitive(module, slot);
  addCounts(interface);
  for (const Instruction &op : module.instructions) {
    if (op.opcode == spv::OpExecutionMode && op[0] == interface.function)
      applyMode(op, interface);
    if (op.opcode == spv::OpEmitStreamVertex && module.evaluate(op[0]) != 0)
      return makeError("only stream 0 of a geometry stage is run");
    if (op.opcode != spv::OpVariable || !interface.live.contains(op.result) ||
        op[0] != spv::StorageClassTaskPayloadWorkgroupEXT)
      continue;
    std::string name = module.getName(op.result);
    std::vector<Slot> &slots =
        interface.isTask() ? interface.outputs : interface.inputs;
    addPayload(module, module.getPointee(op.result),
               {.key = {.location = payloadLocation},
                .name = name.empty() ? "payload" : name,
                .variable = op.result},
               slots, shape.payloadSize);
    if (slots.size() > maxPayloadScalars)
      return makeError("the payload is too large to run");
  }
  for (const Slot &slot : interface.inputs)
    if (!shape.inputVertices && slot.arrayLength < maxPatchSize)
      shape.inputVertices = slot.arrayLength;
  if (interface.isGeometry())
    shape.outputPrimitives =
        std::max(shape.outputVertices, shape.corners) - shape.corners + 1;
  if (std::max({shape.outputVertices, shape.outputPrimitives}) >
          maxMeshElements ||
      std::max({shape.inputVertices, shape.invocations,
                interface.isControl() ? shape.outputVertices : 0}) >
          maxPatchSize)
    return makeError("the stage has more vertices or invocations than are run");
  return Error::success();
}

//===----------------------------------------------------------------------===//
// Draws
//===----------------------------------------------------------------------===//

/// A control stage that does not state its input meets patches as large as its
/// output, and both smaller and larger ones.
static unsigned choosePatchSize(const Interface &interface, unsigned seed) {
  const StageShape &shape = interface.shape;
  if (shape.inputVertices)
    return shape.inputVertices;
  if (interface.isEvaluation() ||
      seed % Inputs::numProfiles >=
          Inputs::numProfiles - Inputs::numFallbackProfiles)
    return maxPatchSize;
  unsigned own = shape.outputVertices;
  unsigned sizes[] = {own, own + 3, own + 3, std::max(own, 2u) - 1};
  return std::min(sizes[seed % std::size(sizes)], maxPatchSize);
}

/// The first, the last, odd and even primitives of a strip each have their own
/// rule, and so has one that is alone.
static void chooseAssembly(const StageShape &shape, unsigned grid,
                           unsigned seed, Draw &draw) {
  unsigned corners = shape.inputVertices;
  draw.topology = static_cast<Topology>(corners == 1 ? 0 : seed % 3);
  draw.numPrimitives = grid == 0 ? 1 : 4 + seed % 2;
  if (draw.topology == Topology::Fan && corners != 3) {
    draw.topology = Topology::Strip;
    draw.numPrimitives = 1 + seed % 2;
  }
  unsigned step = draw.topology == Topology::List ? corners
                  : corners == 6                  ? 2
                                                  : 1;
  draw.numVertices = corners + (draw.numPrimitives - 1) * step;
  draw.numInstances = grid == 0 ? 1 : 1 + (seed % 4 == 1);
  if (seed % 2 == 0)
    return;
  // An indexed draw also ends in a vertex that completes no primitive.
  draw.numVertices += step > 1;
  for (unsigned i = 0; i < draw.numVertices; ++i)
    draw.indices.push_back(hashValues({seed, i}) % Draw::maxVertices);
}

unsigned mlir::shader::verify::chooseDraw(const Interface &interface,
                                          unsigned grid, Inputs &inputs) {
  const StageShape &shape = interface.shape;
  Draw &draw = inputs.draw;
  if (interface.isGeometry()) {
    chooseAssembly(shape, grid, inputs.seed, draw);
    draw.primitiveSize = shape.inputVertices;
    unsigned count = draw.numInstances * draw.numPrimitives * shape.invocations;
    inputs.width = shape.corners;
    inputs.height = count * shape.outputPrimitives;
    return count;
  }
  draw.domain = shape.domain;
  draw.primitiveSize = choosePatchSize(interface, inputs.seed);
  draw.numPrimitives = inputs.height = 1 + grid;
  draw.numVertices = draw.numPrimitives * draw.primitiveSize;
  // At level 1, the tessellator makes only the corners of the domain.
  inputs.width = interface.isControl() ? std::max(shape.outputVertices, 1u)
                 : shape.domain == spv::ExecutionModeQuads    ? 4
                 : shape.domain == spv::ExecutionModeIsolines ? 2
                                                              : 3;
  return inputs.getNumRecords();
}

uint32_t Inputs::getStageInput(const SlotKey &key, Scalar scalar,
                               unsigned row) const {
  bool isTriangle = draw.domain == spv::ExecutionModeTriangles;
  if (key.builtIn == spv::BuiltInTessCoord) {
    // On this grid the three sum to exactly 1.
    constexpr unsigned steps = 64;
    unsigned u = hashValues({seed, row, 0}) % (steps + 1);
    unsigned v =
        hashValues({seed, row, 1}) % (steps + 1 - (isTriangle ? u : 0));
    unsigned place[] = {u, v, isTriangle ? steps - u - v : 0};
    return llvm::bit_cast<uint32_t>(float(place[key.component % 3]) / steps);
  }
  if (!key.isLevel())
    return getAttribute(key, scalar, row);
  // Metal keeps levels as halves, and only those that the domain has.
  if (isTriangle && key.isLevelOfQuads())
    return 0;
  uint64_t random = hashValues({seed, row, key.builtIn, key.component});
  return llvm::bit_cast<uint32_t>(1 + float(random % 252) / 4);
}

std::string mlir::shader::verify::describeRecord(const Interface &interface,
                                                 const Slot *slot, unsigned x,
                                                 unsigned y) {
  if (interface.isGeometry())
    return formatv("corner {0} of primitive {1}", x, y);
  if (interface.isEvaluation())
    return formatv("vertex {0} of patch {1}", x, y);
  std::string whole =
      formatv("{0} {1}", interface.isControl() ? "patch" : "workgroup", y);
  if (!slot || !slot->arrayLength)
    return whole;
  return formatv("{0} {1} of {2}",
                 interface.isControl()  ? "control point"
                 : slot->isPerPrimitive ? "primitive"
                                        : "vertex",
                 x, whole);
}
