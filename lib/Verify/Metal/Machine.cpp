//===- Machine.cpp - One run of compiled MSL ------------------------------===//
//
// Lays threads out as lavapipe does, so that subgroups and quads hold the same
// invocations on both sides.
//
//===----------------------------------------------------------------------===//

#include "Machine.h"

#include "Encoder.h"
#include "llvm/ADT/STLExtras.h"

using namespace mlir::shader::verify;
using namespace mlir::shader::verify::metal;
using llvm::ArrayRef;
using llvm::MutableArrayRef;
using llvm::StringRef;

constexpr uint8_t threadgroupGarbage = 0x42;

static uint32_t toBits(float value) { return llvm::bit_cast<uint32_t>(value); }

static bool isWritable(const Memory &memory) {
  return !memory.resource || memory.resource->kind == Resource::StorageBuffer ||
         memory.resource->kind == Resource::StorageImage;
}

/// Pads or cuts each of the rows of 32-bit `texels` to `length`.
static Bytes resizeRows(ArrayRef<uint8_t> texels, size_t rows, size_t length) {
  size_t from = texels.size() / rows, to = length * sizeof(uint32_t);
  Bytes resized(rows * to);
  for (size_t row = 0; row < rows; ++row)
    llvm::copy(texels.slice(row * from, std::min(from, to)),
               &resized[row * to]);
  return resized;
}

Machine::Machine(const Program &program, const Interface &interface,
                 const Inputs &inputs)
    : program(program), interface(interface), inputs(inputs),
      outputs(Outputs::getInitial(interface, inputs)),
      ordering(program.hasWeakOrder), groupSize(interface.workgroupSize),
      numGroups(inputs.workgroups), isGiven(outputs.stage.size()) {
  running = this;
  if (program.isWatched)
    hazards.emplace(ordering, !program.hasVolatileStructs,
                    interface.subgroupSize);
  textures.reserve(inputs.memory.size());
  for (const Memory &input : inputs.memory) {
    unsigned row =
        input.isImage() ? program.conventions.getRowLength(input) : 0;
    Bytes bytes =
        row ? resizeRows(input.bytes, input.shape.height, row) : input.bytes;
    memory.push_back(mapGuarded(bytes.size()));
    llvm::copy(bytes, memory.back().begin());
    addresses.push_back(reinterpret_cast<uint64_t>(memory.back().data()));
    if (isWritable(input))
      watch(memory.back(), Space::Device, "'" + input.name + "'");
    textures.emplace_back();
    if (!input.isImage())
      continue;
    Texture &texture = textures.back().emplace(input, memory.back().data(),
                                               program.texelBufferWidth);
    texture.rowLength = row;
    texture.isRotated = program.conventions.isSwizzled(*input.resource);
    if (program.conventions.flattensCubeArrays && texture.isCube() &&
        input.resource->image.isArrayed)
      texture.flatten();
  }
  for (MutableArrayRef<uint8_t> bytes : memory) {
    inputs.localizePointers(bytes, addresses);
    if (interface.writesMemory && !bytes.empty())
      stores.watch(bytes);
  }
  if ((encoder = Encoder::create(*this))) {
    groupSize = encoder->groupSize;
    numGroups = encoder->numGroups;
  }
  for (const auto &[slot, binding] : program.bindings)
    handles[slot] = getHandle(slot.first, binding);
  llvm::fill(outputs.missing, 1);
}

Machine::~Machine() {
  for (MutableArrayRef<uint8_t> bytes : memory)
    unmapGuarded(bytes);
  for (auto [id, bytes] : threadgroupMemory)
    unmapGuarded(bytes);
  running = nullptr;
}

uint64_t Machine::keep(std::vector<uint64_t> table) {
  return reinterpret_cast<uint64_t>(
      tables.emplace_back(std::move(table)).data());
}

uint32_t Machine::getDynamicOffset(const Binding &buffer) const {
  const auto &places = program.conventions.dynamicBuffers;
  auto found =
      places.find(Conventions::getPlace(interface.resources[buffer.resource]));
  return found == places.end()
             ? 0
             : Conventions::getDynamicOffset(found->second + buffer.element);
}

uint64_t Machine::getHandle(int table, const Binding &binding) {
  auto getMemory = [&](const Binding &of) {
    return inputs.firstMemory[of.resource] + of.element;
  };
  auto hasSizes = [&](const Binding &array) {
    const Resource &resource = interface.resources[array.resource];
    // All descriptors of the resource heap are as large as a buffer's.
    return program.hasSizedDescriptors &&
           (resource.set == resourceHeapSet ||
            resource.kind == Resource::StorageBuffer);
  };
  auto getSize = [&](const Binding &of) -> uint64_t {
    if (of.kind == Binding::Descriptors)
      return unsizedDescriptorCount * (hasSizes(of) ? 16 : 8);
    return of.kind == Binding::Contents ? inputs.memory[getMemory(of)].size : 0;
  };
  std::vector<uint64_t> words(512);
  switch (binding.kind) {
  case Binding::Contents:
    return reinterpret_cast<uint64_t>(memory[getMemory(binding)].data()) -
           (table >= 0 ? getDynamicOffset(binding) : 0);
  case Binding::Texture:
    return reinterpret_cast<uint64_t>(&*textures[getMemory(binding)]);
  case Binding::Sampler:
    return 1 + uint64_t(inputs.memory[getMemory(binding)].addressMode);
  case Binding::Scene:
    return reinterpret_cast<uint64_t>(
        &scenes.emplace_back(inputs, getMemory(binding)));
  case Binding::Stage:
    return encoder->getAddress(static_cast<StageBuffer>(binding.element));
  case Binding::Descriptors:
    words.clear();
    for (unsigned i = 0; i < unsizedDescriptorCount; ++i) {
      Binding element = {binding.elementKind, binding.resource, i};
      words.push_back(getHandle(table, element));
      if (binding.heapImage)
        heapTextures[words.back()] =
            &*textures[inputs.firstMemory[*binding.heapImage] + i];
      if (hasSizes(binding))
        words.push_back(inputs.memory[getMemory(element)].size);
    }
    break;
  case Binding::Sizes:
    for (const auto &[slot, other] : program.bindings)
      if (slot.first == table && slot.second < 2 * words.size())
        words[slot.second / 2] |= getSize(other) << slot.second % 2 * 32;
    break;
  case Binding::Swizzles:
    for (const auto &[slot, other] : program.bindings)
      if (slot.first == (table < 0 ? Program::Textures : table) &&
          other.kind == Binding::Texture && slot.second < 2 * words.size())
        words[slot.second / 2] |= uint64_t(program.conventions.getSwizzle(
                                      interface.resources[other.resource]))
                                  << slot.second % 2 * 32;
    break;
  case Binding::DynamicOffsets:
    for (unsigned i = 0; i < 2 * words.size(); ++i)
      words[i / 2] |= uint64_t(Conventions::getDynamicOffset(i)) << i % 2 * 32;
    break;
  case Binding::RecordOffsets:
    for (unsigned i = 0; i < 2 * words.size(); ++i)
      words[i / 2] |= uint64_t(Scene::getRecordOffset(i)) << i % 2 * 32;
    break;
  case Binding::ReversedViewports:
    words[0] = UINT32_MAX;
    break;
  case Binding::ViewMask:
    words[0] = uint64_t(1) << 32;
    break;
  case Binding::Zeros:
    break;
  }
  return keep(std::move(words));
}

void Machine::clearThreadgroupMemory(MutableArrayRef<uint8_t> bytes) {
  llvm::fill(bytes, threadgroupGarbage);
  watch(bytes, Space::Threadgroup, "a threadgroup variable");
}

uint8_t *Machine::getThreadgroupMemory(int id, size_t size) {
  MutableArrayRef<uint8_t> &bytes = threadgroupMemory[id];
  if (!bytes.data())
    clearThreadgroupMemory(bytes = mapGuarded(size));
  return bytes.data();
}

void Machine::watch(ArrayRef<uint8_t> bytes, Space space, StringRef name) {
  if (hazards)
    hazards->watch(bytes, space, name);
}

void Machine::noteAccess(ArrayRef<uint8_t> bytes, Access access) {
  Thread *thread = hazards && scheduler ? scheduler->getThread() : nullptr;
  if (!thread || thread->isHelper || scheduler->isOnStack(bytes.data()))
    return;
  std::optional<Hazard> hazard = hazards->note(thread->index, bytes, access);
  if (!hazard)
    return;
  hazards.reset();
  record(hazard->isRace ? Outputs::Race : Outputs::Trap, hazard->text);
}

void Machine::fail(Outputs::Fault fault, StringRef text) {
  bool goesOn = fault >= Outputs::FloatToIntRange;
  Thread *thread = scheduler ? scheduler->getThread() : nullptr;
  // A helper lies outside the target, where the inputs mean nothing.
  if (thread && thread->isHelper && fault != Outputs::TimeOut) {
    if (!goesOn)
      scheduler->abandon();
    return;
  }
  record(fault, text);
}

void Machine::record(Outputs::Fault fault, StringRef text) {
  bool goesOn = fault >= Outputs::FloatToIntRange;
  if (!goesOn || fault > outputs.fault) {
    outputs.fault = fault;
    outputs.faultText = text;
  }
  if (!goesOn)
    onFatalFault();
}

void Machine::runThreads(std::vector<Thread> &threads) {
  for (Thread &thread : threads)
    thread.isSpare = encoder && encoder->isSpare(thread);
  if (std::optional<unsigned> line = scheduler->run(threads))
    record(Outputs::DivergentBarrier,
           "only some threads reach the barrier at line " +
               std::to_string(*line));
  for (const Thread &thread : threads)
    if (!interface.isCompute() && !encoder && !thread.isHelper)
      outputs.finished[thread.position[1] * inputs.width + thread.position[0]] =
          thread.isFinished && !thread.isDiscarded;
}

void Machine::runWorkgroup(std::array<uint32_t, 3> group) {
  for (auto [id, bytes] : threadgroupMemory)
    clearThreadgroupMemory(bytes);
  auto [width, height, depth] = groupSize;
  std::vector<Thread> threads;
  for (unsigned i = 0; i < width * height * depth; ++i)
    threads.push_back(
        {i,
         {group[0] * width + i % width, group[1] * height + i / width % height,
          group[2] * depth + i / width / height}});
  runThreads(threads);
}

/// A SIMD-group is two quads side by side.
std::vector<std::vector<Thread>> Machine::getPixelGroups() const {
  std::vector<std::vector<Thread>> groups;
  for (unsigned top = 0; top < inputs.height; top += 2) {
    for (unsigned left = 0; left < inputs.width; left += 4) {
      std::vector<Thread> &group = groups.emplace_back();
      for (unsigned i = 0; i < (left + 2 < inputs.width ? 8 : 4); ++i) {
        unsigned x = left + i / 4 * 2 + i % 2, y = top + i / 2 % 2;
        group.push_back({i, {x, y}, x >= inputs.width || y >= inputs.height});
      }
    }
  }
  return groups;
}

std::vector<std::vector<Thread>> Machine::getVertexGroups() const {
  std::vector<std::vector<Thread>> groups(inputs.height);
  for (unsigned instance = 0; instance < inputs.height; ++instance)
    for (unsigned vertex = 0; vertex < inputs.width; ++vertex)
      groups[instance].push_back({vertex, {vertex, instance}});
  return groups;
}

/// Undoes what the translation was asked to do to the position.
void Machine::adjustPositions() {
  auto find = [&](uint32_t component) {
    return interface.findOutput({spv::BuiltInPosition, 0, component});
  };
  auto y = find(1), z = find(2), w = find(3);
  for (size_t at = 0; y && z && w && at < outputs.stage.size();
       at += interface.outputs.size()) {
    uint32_t *record = &outputs.stage[at];
    if (program.flipsY)
      record[*y] = toBits(-llvm::bit_cast<float>(record[*y]));
    if (program.conventions.reversesDepth)
      record[*z] = toBits(llvm::bit_cast<float>(record[*w]) -
                          llvm::bit_cast<float>(record[*z]));
    if (program.remapsDepth)
      record[*z] = toBits(2 * llvm::bit_cast<float>(record[*z]) -
                          llvm::bit_cast<float>(record[*w]));
  }
}

void Machine::execute(void (*entry)()) {
  scheduler.emplace(entry, stores, ordering, interface.subgroupSize);
  if (interface.isCompute() || encoder) {
    auto [width, height, depth] = numGroups;
    for (unsigned at = 0; at < width * height * depth; ++at) {
      if (encoder)
        encoder->beginGroup(at);
      runWorkgroup({at % width, at / width % height, at / width / height});
      if (encoder)
        encoder->endGroup(at);
    }
  } else {
    auto groups = interface.isVertex() ? getVertexGroups() : getPixelGroups();
    for (std::vector<Thread> &group : groups)
      runThreads(group);
  }
  if (encoder)
    encoder->finish();
  adjustPositions();
  for (auto [input, texture, bytes, result] :
       llvm::zip(inputs.memory, textures, memory, outputs.memory)) {
    result = texture && texture->rowLength
                 ? resizeRows(bytes, input.shape.height, input.shape.width)
                 : bytes.vec();
    inputs.restorePointers(result, addresses);
  }
}
