//===- RecordEncoders.cpp - The host of a tessellated draw ----------------===//
//
// The vertex, control and evaluation stages, which pass records. Kernels get
// more threads than they have work for, as they do from a real host.
//
//===----------------------------------------------------------------------===//

#include "Encoder.h"

#include "llvm/Support/MathExtras.h"

#include <numeric>

using namespace mlir::shader::verify;
using namespace mlir::shader::verify::metal;

constexpr NumberType factorType = {{Scalar::Float, 16}};

/// The levels in the order of Metal's factors.
static llvm::SmallVector<SlotKey, 6> getFactors(const Draw &draw) {
  llvm::SmallVector<SlotKey, 6> keys;
  for (uint32_t i = 0; i < 6; ++i) {
    SlotKey key = {i < 4 ? spv::BuiltInTessLevelOuter
                         : spv::BuiltInTessLevelInner,
                   0, i % 4};
    if (draw.domain != spv::ExecutionModeTriangles || !key.isLevelOfQuads())
      keys.push_back(key);
  }
  return keys;
}

static unsigned identity(unsigned index) { return index; }

namespace {
/// An indexed draw takes the vertices of the original's in another order.
class VertexEncoder final : public Encoder {
public:
  explicit VertexEncoder(Machine &machine) : Encoder(machine) {
    groupSize = {inputs.width, 1, 1};
    numGroups = {1, inputs.height, 1};
    if (program.isVertexKernel) {
      groupSize = {4, 1, 1};
      numGroups = {inputs.width / 4 + 1, inputs.height + 1, 1};
    }
    setWords(IndirectParams, inputs.width);
    allocateRecords(VerticesOut, inputs.getNumRecords());
    Scalar index = {Scalar::Unsigned, uint8_t(program.indexBits)};
    uint8_t *indices = allocate(Indices, inputs.width * index.getBytes());
    for (unsigned x = 0; x < inputs.width; ++x)
      storeLane(indices, x, index, getVertex(x));
  }

  std::optional<Words> read(const Port &port,
                            const Thread &thread) const override {
    if (port.kind == Port::Attribute)
      return getAttribute(port,
                          inputs.firstVertex + getVertex(thread.position[0]));
    if (port.attribute == "grid_size")
      return Words{inputs.width, inputs.height, 1};
    if (port.attribute == "grid_origin")
      return Words{inputs.firstVertex, inputs.firstInstance};
    return std::nullopt;
  }

  void finish() override {
    for (unsigned i = 0; i < inputs.getNumRecords(); ++i) {
      unsigned x = i % inputs.width;
      giveRecord(VerticesOut, i, i - x + getVertex(x));
    }
  }

private:
  unsigned getVertex(unsigned x) const {
    return program.indexBits ? (x + 1) % inputs.width : x;
  }
};

class ControlEncoder final : public Encoder {
public:
  explicit ControlEncoder(Machine &machine) : Encoder(machine) {
    const Draw &draw = inputs.draw;
    groupSize[0] = std::max(draw.primitiveSize, inputs.width);
    numGroups[0] = draw.numPrimitives;
    if (program.hasManyPatches) {
      // Two patches, unless that is more than threadgroup variables allow.
      groupSize[0] = std::min(2 * inputs.width, std::lcm(inputs.width, 32u));
      numGroups[0] = llvm::divideCeil(inputs.getNumRecords(), groupSize[0]);
    }
    setWords(IndirectParams, {draw.primitiveSize, draw.numPrimitives});
    allocateRecords(VerticesIn, draw.numVertices, identity);
    allocateRecords(VerticesOut, inputs.getNumRecords());
    allocateRecords(PatchesOut, draw.numPrimitives);
    allocate(Factors, draw.numPrimitives * getFactors(draw).size() *
                          factorType.getSize());
  }

  std::optional<Words> read(const Port &port,
                            const Thread &thread) const override {
    if (port.kind != Port::Attribute)
      return std::nullopt;
    unsigned patch = thread.position[0] / groupSize[0];
    return getAttribute(port, patch * inputs.draw.primitiveSize + thread.index);
  }

  bool isSpare(const Thread &thread) const override {
    return program.hasManyPatches ? thread.position[0] >= inputs.getNumRecords()
                                  : thread.index >= inputs.width;
  }

  void finish() override {
    for (unsigned i = 0; i < inputs.getNumRecords(); ++i)
      giveRecord(VerticesOut, i, i);
    size_t size = factorType.getSize(), offset = 0;
    for (unsigned patch = 0; patch < inputs.height; ++patch) {
      giveRecord(PatchesOut, patch, patch * inputs.width);
      for (const SlotKey &level : getFactors(inputs.draw))
        machine.give(
            patch * inputs.width, level, factorType,
            buffers[Factors].slice(std::exchange(offset, offset + size), size));
    }
  }
};

class EvaluationEncoder final : public Encoder {
public:
  explicit EvaluationEncoder(Machine &machine) : Encoder(machine) {
    const Draw &draw = inputs.draw;
    groupSize[0] = inputs.width;
    numGroups[1] = draw.numPrimitives;
    allocateRecords(VerticesIn, draw.numVertices, identity);
    allocateRecords(PatchesIn, draw.numPrimitives, identity);
    llvm::SmallVector<SlotKey, 6> levels = getFactors(draw);
    size_t count = draw.numPrimitives * levels.size();
    uint8_t *factors = allocate(Factors, count * factorType.getSize());
    for (size_t i = 0; i < count; ++i)
      storeLane(factors, i, factorType.scalar,
                inputs.getStageInput(levels[i % levels.size()],
                                     factorType.scalar, i / levels.size()));
  }

  std::optional<Words> read(const Port &port,
                            const Thread &thread) const override {
    unsigned patch = thread.position[1], size = inputs.draw.primitiveSize;
    if (port.kind == Port::Attribute)
      return getAttribute(
          port, port.controlPoint ? patch * size + *port.controlPoint : patch);
    if (port.attribute == "patch_id")
      return Words{patch};
    if (port.attribute == controlPointCount)
      return Words{size};
    if (port.attribute == "position_in_patch")
      return getPlace(patch * inputs.width + thread.position[0]);
    return std::nullopt;
  }

private:
  Words getPlace(unsigned record) const {
    Words place = {};
    for (uint32_t i = 0; i < 3; ++i)
      place[i] = inputs.getStageInput({spv::BuiltInTessCoord, 0, i},
                                      {Scalar::Float, 32}, record);
    if (program.flipsDomain && inputs.draw.domain == spv::ExecutionModeQuads)
      place[1] = llvm::bit_cast<uint32_t>(1 - llvm::bit_cast<float>(place[1]));
    return place;
  }
};
} // namespace

std::unique_ptr<Encoder> metal::createRecordEncoder(Machine &machine) {
  if (machine.interface.isVertex())
    return std::make_unique<VertexEncoder>(machine);
  if (machine.interface.isControl())
    return std::make_unique<ControlEncoder>(machine);
  return std::make_unique<EvaluationEncoder>(machine);
}
