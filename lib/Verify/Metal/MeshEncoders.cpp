//===- MeshEncoders.cpp - The host of object and mesh functions -----------===//
//
// Task, mesh and geometry stages. Each threadgroup's mesh is kept as the bytes
// that the function has set, and read when all have run.
//
//===----------------------------------------------------------------------===//

#include "Encoder.h"

#include "llvm/ADT/STLExtras.h"

#include <cstring>

using namespace mlir::shader::verify;
using namespace mlir::shader::verify::metal;
using __metal::mesh_part;
using llvm::ArrayRef;

/// A slot of the payload as Metal stores it, at the offset that is its key.
static NumberType getPayloadType(const Slot &slot) {
  return {slot.scalar.kind == Scalar::Bool ? Scalar{Scalar::Bool, 8}
                                           : slot.scalar};
}

namespace {
/// What the threadgroups have handed to Metal.
class MeshCollector : public Encoder {
public:
  void describeMember(const Port &port, size_t offset, size_t size) override {
    // Every thread describes them anew.
    std::vector<Member> &list = members[static_cast<mesh_part>(port.index)];
    if (llvm::none_of(list,
                      [&](auto &other) { return other.offset == offset; }))
      list.push_back({port.key, port.type, offset, size});
  }
  void setMeshPart(mesh_part part, unsigned index,
                   ArrayRef<uint8_t> value) override {
    parts[{current, part, index}] = value.vec();
  }
  void beginGroup(unsigned group) override { current = group; }

protected:
  explicit MeshCollector(Machine &machine) : Encoder(machine) {
    groupSize = interface.workgroupSize;
    numGroups = inputs.workgroups;
    allocate(Payload, interface.shape.payloadSize);
  }

  ArrayRef<uint8_t> getPart(unsigned group, mesh_part part,
                            unsigned index) const {
    auto found = parts.find({group, part, index});
    return found == parts.end() ? ArrayRef<uint8_t>() : ArrayRef(found->second);
  }
  /// `unset` is what Metal takes if the function has not set the number.
  uint32_t getNumber(unsigned group, mesh_part part, unsigned index,
                     uint32_t unset = 0) const {
    if (ArrayRef<uint8_t> bytes = getPart(group, part, index); !bytes.empty())
      std::memcpy(&unset, bytes.data(), sizeof unset);
    return unset;
  }
  uint32_t getCorner(unsigned group, unsigned primitive,
                     unsigned corner) const {
    return getNumber(group, mesh_part::index,
                     primitive * interface.shape.corners + corner, ~0u);
  }
  void givePart(unsigned group, mesh_part part, unsigned index,
                unsigned output) {
    giveMembers(members[part], getPart(group, part, index), output);
  }

  unsigned current = 0;

private:
  std::map<mesh_part, std::vector<Member>> members;
  std::map<std::tuple<unsigned, mesh_part, unsigned>, Bytes> parts;
};

class TaskEncoder final : public MeshCollector {
public:
  explicit TaskEncoder(Machine &machine) : MeshCollector(machine) {}

  void beginGroup(unsigned group) override {
    MeshCollector::beginGroup(group);
    llvm::fill(buffers[Payload], 0x42);
    machine.watch(buffers[Payload], Space::Payload, "the payload");
  }
  void endGroup(unsigned group) override {
    for (const Slot &slot : interface.outputs) {
      NumberType type = getPayloadType(slot);
      if (slot.isCount())
        giveWord(group, slot.key,
                 getNumber(group, mesh_part::grid, slot.key.component));
      else
        machine.give(
            group, slot.key, type,
            buffers[Payload].slice(slot.key.component, type.getSize()));
    }
  }
};

class MeshEncoder final : public MeshCollector {
public:
  explicit MeshEncoder(Machine &machine) : MeshCollector(machine) {
    for (const Slot &slot : interface.inputs)
      if (slot.key.location == payloadLocation)
        storeLane(&buffers[Payload][slot.key.component], 0,
                  getPayloadType(slot).scalar,
                  inputs.getStageInput(slot.key, slot.scalar, 0));
  }

  void endGroup(unsigned group) override {
    unsigned first = group * inputs.width, corners = interface.shape.corners;
    auto indices = static_cast<spv::BuiltIn>(
        spv::BuiltInPrimitivePointIndicesEXT + corners - 1);
    giveWord(first, {.location = countLocation},
             getNumber(group, mesh_part::primitive_count, 0));
    for (unsigned i = 0; i < inputs.width; ++i) {
      givePart(group, mesh_part::vertex, i, first + i);
      givePart(group, mesh_part::primitive, i, first + i);
      for (uint32_t corner = 0; corner < corners; ++corner)
        giveWord(first + i, {indices, 0, corner}, getCorner(group, i, corner));
    }
  }
};

/// The records are those of a vertex kernel, which has applied any indices.
class GeometryEncoder final : public MeshCollector {
public:
  explicit GeometryEncoder(Machine &machine) : MeshCollector(machine) {
    const Draw &draw = inputs.draw;
    numGroups = {program.layout.invocations, draw.numPrimitives,
                 draw.numInstances};
    allocateRecords(VerticesIn, draw.numInstances * draw.numVertices,
                    [&](unsigned i) {
                      unsigned x = i % draw.numVertices;
                      return i / draw.numVertices * Draw::maxVertices +
                             (draw.indices.empty() ? x : draw.indices[x]);
                    });
    beginGroup(0);
  }

  void beginGroup(unsigned group) override {
    MeshCollector::beginGroup(group);
    setWords(IndirectParams, {inputs.draw.numVertices,
                              uint32_t(inputs.draw.topology), getFirst()});
  }

  std::optional<Words> read(const Port &port,
                            const Thread &thread) const override {
    auto [x, y, z] = thread.position;
    if (port.attribute == "threadgroup_position_in_grid")
      return Words{x, y - getFirst(), z};
    return std::nullopt;
  }

  void finish() override {
    Bytes &finished = machine.outputs.finished;
    llvm::fill(finished, 0);
    unsigned output = 0, count = numGroups[0] * numGroups[1] * numGroups[2];
    for (unsigned group = 0; group < count; ++group) {
      unsigned end =
          inputs.width * getNumber(group, mesh_part::primitive_count, 0);
      for (unsigned i = 0; i < end && output < finished.size(); ++i) {
        unsigned primitive = i / inputs.width;
        givePart(group, mesh_part::vertex,
                 getCorner(group, primitive, i % inputs.width), output);
        givePart(group, mesh_part::primitive, primitive, output);
        finished[output++] = 1;
      }
    }
  }

private:
  /// The first primitive of the current threadgroup's part of the draw, which
  /// is split as a host splits one that is too large for a grid.
  uint32_t getFirst() const {
    constexpr unsigned primitivesPerPart = 3;
    unsigned primitive = current / std::max(numGroups[0], 1u) % numGroups[1];
    return primitive - primitive % primitivesPerPart;
  }
};
} // namespace

std::unique_ptr<Encoder> metal::createMeshEncoder(Machine &machine) {
  if (machine.interface.isTask())
    return std::make_unique<TaskEncoder>(machine);
  if (machine.interface.isMesh())
    return std::make_unique<MeshEncoder>(machine);
  return std::make_unique<GeometryEncoder>(machine);
}
