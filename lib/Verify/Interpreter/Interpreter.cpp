//===- Interpreter.cpp - What the original may do -------------------------===//
//
// Makes the invocations of each stage, feeds them the seeded inputs and records
// their outputs, as lib/Verify/Vulkan has a driver do.
//
//===----------------------------------------------------------------------===//

#include "Interpreter.h"

#include "Values.h"
#include "Workgroup.h"
#include "llvm/ADT/STLExtras.h"

using namespace mlir::shader::verify;
using namespace mlir::shader::verify::interpreter;

/// A gigabyte, for the invocations of one workgroup.
constexpr uint64_t maxWords = 1 << 27;

namespace {
class Dispatch {
public:
  Dispatch(World &world, llvm::ArrayRef<uint8_t> focus)
      : world(world), interface(world.program.interface), inputs(world.inputs),
        subgroupSize(interface.subgroupSize), focus(focus), model(world) {}

  void run();

private:
  using Record = std::vector<uint32_t>;

  unsigned getNumGroups() const;
  unsigned getGroupSize() const;
  void place(Invocation &invocation, unsigned group, unsigned index) const;
  unsigned getLocalIndex(unsigned index) const;
  uint32_t getBuiltIn(const Invocation &invocation, const SlotKey &key) const;
  unsigned getVertexRow(const Invocation &invocation, unsigned corner) const;
  uint32_t getInput(const Invocation &invocation, const Slot &slot,
                    unsigned corner) const;
  void feed(Invocation &invocation) const;
  bool isGiven(const Slot &slot, unsigned element) const;
  Record readOutputs(Invocation &invocation, unsigned element) const;
  void store(size_t index, const Record &record);
  void runGeometry(Invocation &invocation);
  void runGroup(unsigned group);

  World &world;
  const Interface &interface;
  const Inputs &inputs;
  const unsigned subgroupSize;
  llvm::ArrayRef<uint8_t> focus;
  /// Holds what every invocation starts with.
  Invocation model;
  std::vector<Invocation> invocations;
  size_t numCorners = 0;
};
} // namespace

static uint32_t toBits(float value) { return llvm::bit_cast<uint32_t>(value); }

static Word fromStageWord(uint32_t word, Scalar scalar) {
  if (scalar.isFloat() && scalar.bits != 32)
    return scalar.encodeFloat(llvm::bit_cast<float>(word));
  return scalar.kind == Scalar::Bool ? word & 1 : truncate(word, scalar);
}

static uint32_t toStageWord(Word word, Scalar scalar) {
  if (scalar.isFloat() && scalar.bits != 32)
    return toBits(scalar.decodeFloat(word));
  return scalar.kind == Scalar::Signed ? llvm::SignExtend64(word, scalar.bits)
                                       : word;
}

/// A group is a workgroup, a patch, the vertices of an instance, two quads side
/// by side, or one invocation of a geometry stage.
unsigned Dispatch::getNumGroups() const {
  if (interface.hasWorkgroups())
    return llvm::product_of(inputs.workgroups);
  if (interface.isFragment())
    return llvm::divideCeil(inputs.width, 4u) *
           llvm::divideCeil(inputs.height, 2u);
  return interface.isGeometry() ? inputs.numInvocations : inputs.height;
}

unsigned Dispatch::getGroupSize() const {
  if (interface.hasWorkgroups())
    return llvm::product_of(interface.workgroupSize);
  if (interface.isFragment())
    return inputs.width > 2 ? subgroupSize : 4;
  return interface.isGeometry() ? 1 : inputs.width;
}

void Dispatch::place(Invocation &invocation, unsigned group,
                     unsigned index) const {
  invocation.clock = {group, index};
  invocation.x = index;
  invocation.y = group;
  if (!interface.isFragment())
    return;
  unsigned across = llvm::divideCeil(inputs.width, 4u);
  invocation.x = group % across * 4 + index / 4 * 2 + index % 2;
  invocation.y = group / across * 2 + index / 2 % 2;
  invocation.isHelper =
      invocation.x >= inputs.width || invocation.y >= inputs.height;
}

/// `index` counts lanes, of which each four may be a square of the workgroup.
unsigned Dispatch::getLocalIndex(unsigned index) const {
  if (interface.derivativeGroup != spv::ExecutionModeDerivativeGroupQuadsNV)
    return index;
  unsigned width = interface.workgroupSize[0];
  unsigned quad = index / 4, across = std::max(width / 2, 1u);
  return (quad / across * 2 + index / 2 % 2) * width + quad % across * 2 +
         index % 2;
}

uint32_t Dispatch::getBuiltIn(const Invocation &invocation,
                              const SlotKey &key) const {
  unsigned group = invocation.clock.group, index = invocation.clock.index;
  unsigned axis = key.component, lane = index % subgroupSize;
  unsigned local = getLocalIndex(index);
  auto unfold = [&](unsigned number, const std::array<uint32_t, 3> &extent) {
    for (unsigned i = 0; i < axis; ++i)
      number /= extent[i];
    return number % extent[axis];
  };
  auto getMask = [&](unsigned lanes) {
    return axis ? 0 : lanes & llvm::maskTrailingOnes<unsigned>(subgroupSize);
  };
  switch (key.builtIn) {
    // clang-format off
  case spv::BuiltInLocalInvocationId: return unfold(local, interface.workgroupSize);
  case spv::BuiltInLocalInvocationIndex: return local;
  case spv::BuiltInWorkgroupId: return unfold(group, inputs.workgroups);
  case spv::BuiltInNumWorkgroups: return inputs.workgroups[axis];
  case spv::BuiltInWorkgroupSize: return interface.workgroupSize[axis];
  case spv::BuiltInSubgroupSize: return subgroupSize;
  case spv::BuiltInSubgroupId: return index / subgroupSize;
  case spv::BuiltInNumSubgroups: return llvm::divideCeil(getGroupSize(), subgroupSize);
  case spv::BuiltInSubgroupLocalInvocationId: return lane;
  case spv::BuiltInSubgroupEqMask: return getMask(1u << lane);
  case spv::BuiltInSubgroupGeMask: return getMask(~0u << lane);
  case spv::BuiltInSubgroupGtMask: return getMask(~1u << lane);
  case spv::BuiltInSubgroupLeMask: return getMask(~(~1u << lane));
  case spv::BuiltInSubgroupLtMask: return getMask(~(~0u << lane));
  case spv::BuiltInVertexIndex: return inputs.firstVertex + index;
  case spv::BuiltInInstanceIndex: return inputs.firstInstance + group;
  case spv::BuiltInBaseVertex: return inputs.firstVertex;
  case spv::BuiltInBaseInstance: return inputs.firstInstance;
  case spv::BuiltInPatchVertices: return inputs.draw.primitiveSize;
  case spv::BuiltInHelperInvocation: return invocation.isHelper;
  case spv::BuiltInSampleMask: return axis == 0 && !invocation.isHelper;
  case spv::BuiltInSamplePosition: return toBits(0.5f);
    // clang-format on
  case spv::BuiltInGlobalInvocationId:
    return unfold(group, inputs.workgroups) * interface.workgroupSize[axis] +
           unfold(local, interface.workgroupSize);
  case spv::BuiltInFragCoord:
    return toBits(std::array{invocation.x + 0.5f, invocation.y + 0.5f,
                             fragmentDepth, fragmentInverseW}[axis]);
  case spv::BuiltInInvocationId:
    return interface.isGeometry() ? group % interface.shape.invocations : index;
  case spv::BuiltInPrimitiveId:
    return group / interface.shape.invocations % inputs.draw.numPrimitives;
  default:
    return 0;
  }
}

/// Returns the place in the draw of one corner of a primitive.
static unsigned assembleCorner(const Draw &draw, unsigned primitive,
                               unsigned corner) {
  if (draw.topology == Topology::List)
    return primitive * draw.primitiveSize + corner;
  if (draw.topology == Topology::Fan)
    return corner == 2 ? 0 : primitive + corner + 1;
  bool isOdd = primitive % 2;
  if (draw.primitiveSize != 6)
    return primitive +
           (draw.primitiveSize == 3 && isOdd ? (3 - corner) % 3 : corner);
  int before = primitive ? -2 : 1;
  int after = primitive + 1 < draw.numPrimitives ? 6 : 5;
  return 2 * primitive + (isOdd
                              ? std::array{0, 3, 4, after, 2, before}
                              : std::array{0, before, 2, after, 4, 3})[corner];
}

unsigned Dispatch::getVertexRow(const Invocation &invocation,
                                unsigned corner) const {
  const Draw &draw = inputs.draw;
  unsigned primitive = invocation.clock.group / interface.shape.invocations;
  unsigned vertex =
      assembleCorner(draw, primitive % draw.numPrimitives, corner);
  return primitive / draw.numPrimitives * Draw::maxVertices +
         (draw.indices.empty() ? vertex : draw.indices[vertex]);
}

uint32_t Dispatch::getInput(const Invocation &invocation, const Slot &slot,
                            unsigned corner) const {
  const SlotKey &key = slot.key;
  if (interface.isFragment() && slot.arrayLength)
    return inputs.getAttribute(key, slot.scalar, corner);
  if (interface.isFragment() && isSeededVarying(key))
    return inputs.getVarying(key, slot.scalar, slot.interpolation)
        .at(invocation.x + 0.5f, invocation.y + 0.5f);
  if (slot.arrayLength)
    return inputs.getStageInput(key, slot.scalar,
                                getVertexRow(invocation, corner));
  if (key.builtIn == spv::BuiltInTessCoord)
    return inputs.getStageInput(key, slot.scalar,
                                invocation.y * inputs.width + invocation.x);
  if (key.isBuiltIn() && !key.isLevel())
    return getBuiltIn(invocation, key);
  if (interface.isVertex())
    return inputs.getAttribute(key, slot.scalar,
                               inputs.firstVertex + invocation.x);
  return inputs.getStageInput(key, slot.scalar,
                              interface.isMesh() ? 0 : invocation.y);
}

void Dispatch::feed(Invocation &invocation) const {
  for (const Slot &slot : interface.inputs) {
    unsigned corners = interface.isFragment() ? 3 : inputs.draw.primitiveSize;
    unsigned count = slot.arrayLength ? std::min(slot.arrayLength, corners) : 1;
    for (unsigned corner = 0; corner < count; ++corner)
      invocation.get(slot, corner) =
          fromStageWord(getInput(invocation, slot, corner), slot.scalar);
  }
}

/// Whether the record `element` has the output `slot`. Only the first has those
/// of a whole patch or mesh.
bool Dispatch::isGiven(const Slot &slot, unsigned element) const {
  if (!interface.isControl() && !interface.isMesh())
    return true;
  if (slot.key.isLevelOfQuads() &&
      interface.shape.domain == spv::ExecutionModeTriangles)
    return false;
  if (!slot.arrayLength)
    return element == 0;
  return interface.isControl() || element < world.counts[!slot.isPerPrimitive];
}

Dispatch::Record Dispatch::readOutputs(Invocation &invocation,
                                       unsigned element) const {
  Record record;
  // What a record lacks looks as if it was never written, and is not compared.
  uint32_t unwritten = world.latitude.variesUndefined() ? toBits(1) : 0;
  for (const Slot &slot : interface.outputs) {
    if (!isGiven(slot, element))
      record.push_back(unwritten);
    else if (slot.isCount())
      record.push_back(world.counts[slot.key.component]);
    else
      record.push_back(toStageWord(
          invocation.get(slot, element < slot.arrayLength ? element : 0),
          slot.scalar));
  }
  return record;
}

void Dispatch::store(size_t index, const Record &record) {
  world.result.finished[index] = 1;
  llvm::copy(record, world.result.stage.begin() + index * record.size());
}

void Dispatch::runGeometry(Invocation &invocation) {
  std::vector<Record> strip;
  unsigned corners = interface.shape.corners, numEmitted = 0;
  for (; invocation.state == Invocation::AtEmit;
       invocation.proceed(), runWorkgroup(world, invocation)) {
    spv::Op opcode = invocation.getInstruction().opcode;
    if (opcode == spv::OpEndPrimitive || opcode == spv::OpEndStreamPrimitive) {
      strip.clear();
      continue;
    }
    if (++numEmitted > interface.shape.outputVertices)
      return invocation.fail(
          Outputs::Trap, "more vertices or primitives are given than declared");
    strip.push_back(readOutputs(invocation, 0));
    Draw output = {.topology = Topology::Strip, .primitiveSize = corners};
    for (unsigned i = 0; strip.size() >= corners && i < corners; ++i) {
      size_t first = strip.size() - corners;
      Record record = strip[assembleCorner(output, first, i)];
      for (auto [index, slot] : llvm::enumerate(interface.outputs))
        if (slot.isPerPrimitive)
          record[index] = strip[first][index];
      store(numCorners++, record);
    }
  }
}

void Dispatch::runGroup(unsigned group) {
  auto getRecord = [&](const Invocation &invocation) {
    return invocation.y * inputs.width + invocation.x;
  };
  auto isWanted = [&](const Invocation &invocation) {
    return focus.empty() ||
           (!invocation.isHelper && focus[getRecord(invocation)]);
  };
  for (auto [index, invocation] : llvm::enumerate(invocations))
    place(invocation, group, index);
  if (llvm::none_of(invocations, isWanted))
    return;
  model.initializeShared();
  world.counts = {};
  for (Invocation &invocation : invocations) {
    if (!world.program.hasCollectives && !isWanted(invocation))
      continue;
    invocation.start(model);
    feed(invocation);
  }
  runWorkgroup(world, invocations);
  if (interface.isGeometry())
    return runGeometry(invocations[0]);
  if (interface.hasWorkgroups()) {
    for (unsigned i = 0; i < inputs.width && !interface.isCompute(); ++i)
      store(group * inputs.width + i, readOutputs(invocations[0], i));
    return;
  }
  for (Invocation &invocation : invocations)
    if (std::exchange(invocation.isFinished, false) && !invocation.isHelper)
      store(getRecord(invocation), readOutputs(invocation, invocation.x));
}

void Dispatch::run() {
  const Program &program = world.program;
  if (program.numWords * (getGroupSize() + 1) + program.numSharedWords +
          program.numSharedBytes >
      maxWords)
    world.refusal = "its variables are too large";
  if (inputs.options.vertexLayout)
    world.refusal = "its attributes lie in vertex buffers";
  if (!world.refusal.empty())
    return;
  model.initializeGlobals();
  for (const Slot &slot : interface.uniforms)
    model.get(slot) =
        fromStageWord(inputs.getUniform(slot.key, slot.scalar), slot.scalar);
  for (unsigned i = 0; i < getGroupSize(); ++i)
    invocations.emplace_back(world);
  // The primitives of a geometry stage keep their order.
  for (unsigned turn = 0, count = getNumGroups();
       turn < count && !world.isStopped; ++turn)
    runGroup(interface.isGeometry() ? turn
                                    : world.latitude.permute(turn, count));
}

Interpreter::Interpreter(const Shader &shader, Precision precision)
    : program(std::make_unique<Program>(shader)), precision(precision) {}

Interpreter::~Interpreter() = default;

bool Interpreter::preservesSpecials() const {
  return program->preservesSpecials;
}

llvm::Expected<Execution>
Interpreter::run(const Inputs &inputs, Behaviour behaviour,
                 llvm::ArrayRef<uint8_t> focus) const {
  World world(*program, inputs, Latitude(behaviour, precision));
  Dispatch(world, focus).run();
  if (!world.refusal.empty())
    return makeError(world.refusal);
  Execution &result = world.result;
  for (const Bytes &bytes : result.memory)
    result.steps += bytes.size() / 64;
  result.isInexact = world.latitude.hasGivenNoise;
  result.faults |= world.races.hasAnyRace << Outputs::Race;
  if (std::optional<uint64_t> address = world.races.race) {
    Pointer pointer = {*address, {}};
    result.race = pointer.isInSharedBytes() ? "workgroup memory"
                  : pointer.isInWords()
                      ? program->getSharedName(*address)
                      : Values(program->shader, inputs, 0)
                            .getName({int(pointer.getMemory()),
                                      uint32_t(*address), Scalar()});
  }
  return std::move(result);
}
