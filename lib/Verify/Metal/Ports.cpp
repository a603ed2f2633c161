//===- Ports.cpp - The values that a thread takes and gives ---------------===//
//
// The part of the machine that feeds an entry point's parameters, and records
// its results.
//
//===----------------------------------------------------------------------===//

#include "Encoder.h"

#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/StringSwitch.h"
#include "llvm/Support/MathExtras.h"

#include <cstring>

using namespace mlir::shader::verify;
using namespace mlir::shader::verify::metal;
using llvm::ArrayRef;
using llvm::MutableArrayRef;
using llvm::StringRef;
using Words = std::array<uint32_t, 4>;

/// What a host gives a [[threadgroup(n)]] parameter.
constexpr size_t threadgroupParameterSize = 32 << 10;

static uint32_t toBits(float value) { return llvm::bit_cast<uint32_t>(value); }

void metal::storeLane(uint8_t *vector, unsigned lane, Scalar scalar,
                      uint32_t word) {
  if (scalar.isFloat() && scalar.bits == 16)
    word = scalar.encodeFloat(llvm::bit_cast<float>(word));
  std::memcpy(vector + lane * scalar.getBytes(), &word, scalar.getBytes());
}

static uint32_t loadLane(const uint8_t *vector, unsigned lane, Scalar scalar) {
  uint32_t word = 0;
  std::memcpy(&word, vector + lane * scalar.getBytes(), scalar.getBytes());
  if (scalar.isFloat() && scalar.bits == 16)
    return toBits(scalar.decodeFloat(word));
  return scalar.kind == Scalar::Signed ? llvm::SignExtend32(word, scalar.bits)
                                       : word;
}

Words Machine::getBuiltIn(StringRef attribute, const Thread &thread) const {
  auto [x, y, z] = thread.position;
  auto [width, height, depth] = groupSize;
  auto [groupsX, groupsY, groupsZ] = numGroups;
  uint32_t size = width * height * depth;
  unsigned subgroupSize = interface.subgroupSize;
  Words origin = {};
  if (program.conventions.hasDispatchBase && interface.isCompute()) {
    origin = {x / width, y / height, z / depth};
    x %= width;
    y %= height;
    z %= depth;
  }
  return llvm::StringSwitch<Words>(attribute)
      .Case("grid_origin", origin)
      .Case("thread_position_in_grid", {x, y, z})
      .Case("thread_position_in_threadgroup",
            {x % width, y % height, z % depth})
      .Case("threadgroup_position_in_grid", {x / width, y / height, z / depth})
      .Case("thread_index_in_threadgroup", {thread.index})
      .Case("threadgroups_per_grid", {groupsX, groupsY, groupsZ})
      .Cases({"threads_per_threadgroup", "dispatch_threads_per_threadgroup"},
             {width, height, depth})
      .Cases({"threads_per_grid", "grid_size"},
             {groupsX * width, groupsY * height, groupsZ * depth})
      .Cases({"threads_per_simdgroup", "thread_execution_width"},
             {subgroupSize})
      .Case("thread_index_in_simdgroup", {thread.index % subgroupSize})
      .Case("simdgroup_index_in_threadgroup", {thread.index / subgroupSize})
      .Case("simdgroups_per_threadgroup",
            {llvm::divideCeil(size, subgroupSize)})
      .Case("thread_index_in_quadgroup", {thread.index % 4})
      .Case("quadgroup_index_in_threadgroup", {thread.index / 4})
      .Case("quadgroups_per_threadgroup", {llvm::divideCeil(size, 4u)})
      .Case("vertex_id", {inputs.firstVertex + x})
      .Case("instance_id", {inputs.firstInstance + y})
      .Case("base_vertex", {inputs.firstVertex})
      .Case("base_instance", {inputs.firstInstance})
      .Case("position", {toBits(x + 0.5f), toBits(y + 0.5f),
                         toBits(fragmentDepth), toBits(fragmentInverseW)})
      .Cases({"sample_mask", "amplification_count"}, {1})
      .Default({});
}

Words Machine::getAttachment(unsigned index, const Thread &thread) {
  for (auto [resource, first] :
       llvm::zip(interface.resources, inputs.firstMemory)) {
    if (resource.kind != Resource::SubpassInput ||
        index - resource.attachment >= resource.count)
      continue;
    const Texture &texture = *textures[first + index - resource.attachment];
    return texture.expand(
        texture.find({.coord = {thread.position[0], thread.position[1]}}));
  }
  return {};
}

void Machine::readVarying(const Port &port, const Thread &thread,
                          uint8_t *value) {
  Scalar scalar = port.type.scalar;
  SlotKey key = port.key;
  for (unsigned lane = 0; lane < port.type.lanes; ++lane, ++key.component) {
    if (port.isPerVertex) {
      for (unsigned corner = 0; corner < 3; ++corner)
        storeLane(value + corner * port.type.getSize(), lane, scalar,
                  inputs.getAttribute(key, scalar, corner));
      continue;
    }
    Plane plane = inputs.getVarying(key, scalar, port.interpolation);
    storeLane(value, lane, scalar,
              plane.at(thread.position[0] + 0.5f, thread.position[1] + 0.5f));
    if (!port.isInterpolant)
      continue;
    storeLane(value + port.type.getSize(), lane, scalar, toBits(plane.dx));
    storeLane(value + 2 * port.type.getSize(), lane, scalar, toBits(plane.dy));
  }
}

void Machine::readPort(unsigned index, MutableArrayRef<uint8_t> value) {
  const Port &port = program.ports[index];
  const Thread &thread = *scheduler->getThread();
  auto *handleArray = reinterpret_cast<uint64_t *>(value.data());
  Words words = {};
  if (auto own = encoder ? encoder->read(port, thread) : std::nullopt) {
    for (unsigned lane = 0; lane < port.type.lanes; ++lane)
      storeLane(value.data(), lane, port.type.scalar, (*own)[lane]);
    return;
  }
  switch (port.kind) {
  case Port::Handles:
    for (unsigned i = 0; i < value.size() / sizeof(uint64_t); ++i)
      handleArray[i] = handles[{port.table, port.index + i}];
    return;
  case Port::InlineBlock: {
    const Binding &block = program.bindings.at({port.table, port.index});
    ArrayRef<uint8_t> bytes = memory[inputs.firstMemory[block.resource]];
    llvm::copy(bytes.take_front(value.size()), value.begin());
    return;
  }
  case Port::Threadgroup:
    *handleArray = reinterpret_cast<uint64_t>(
        getThreadgroupMemory(-1 - port.index, threadgroupParameterSize));
    return;
  case Port::Payload:
    *handleArray = encoder ? encoder->getAddress(Payload) : 0;
    return;
  case Port::Varying:
    // The target and its input attachments have one layer, unless the original
    // asks for its layer and can be told any.
    if (port.key.builtIn == spv::BuiltInLayer &&
        llvm::none_of(interface.inputs, [](const Slot &slot) {
          return slot.key.builtIn == spv::BuiltInLayer;
        }))
      break;
    return readVarying(port, thread, value.data());
  case Port::Attribute:
    for (SlotKey key = port.key; key.component < 4; ++key.component)
      words[key.component] = inputs.getAttribute(
          key, port.type.scalar, inputs.firstVertex + thread.position[0]);
    break;
  case Port::Attachment:
    words = getAttachment(port.index, thread);
    break;
  default:
    words = getBuiltIn(port.attribute, thread);
  }
  for (unsigned lane = 0; lane < port.type.lanes; ++lane)
    storeLane(value.data(), lane, port.type.scalar, words[lane]);
}

void Machine::writePort(unsigned index, ArrayRef<uint8_t> value) {
  const Port &port = program.ports[index];
  const Thread &thread = *scheduler->getThread();
  if (port.kind == Port::MeshMember)
    encoder->describeMember(port, reinterpret_cast<size_t>(value.data()),
                            value.size());
  else if (!thread.isHelper && !thread.isDiscarded)
    give(thread.position[1] * inputs.width + thread.position[0], port.key,
         port.type, value);
}

void Machine::give(size_t record, SlotKey key, NumberType type,
                   ArrayRef<uint8_t> value) {
  unsigned lanes =
      type.lanes == 1 ? value.size() / type.scalar.getBytes() : type.lanes;
  for (unsigned lane = 0; lane < lanes; ++lane, ++key.component) {
    std::optional<unsigned> slot = interface.findOutput(key);
    if (!slot)
      continue;
    size_t at = record * interface.outputs.size() + *slot;
    uint32_t word = loadLane(value.data(), lane, type.scalar);
    // A clip distance is both a built-in and a varying. Were they to disagree,
    // one of them would be wrong, and so is this mix of the two.
    if (std::exchange(isGiven[at], 1) && outputs.stage[at] != word)
      word += outputs.stage[at] ^ 0x40000000;
    outputs.stage[at] = word;
    outputs.missing[*slot] = 0;
  }
}
