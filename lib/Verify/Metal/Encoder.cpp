//===- Encoder.cpp - The host around one of the other stages --------------===//
//
// Buffers and records, which all encoders share.
//
//===----------------------------------------------------------------------===//

#include "Encoder.h"

#include "llvm/ADT/STLExtras.h"

#include <cstring>

using namespace mlir::shader::verify;
using namespace mlir::shader::verify::metal;
using llvm::ArrayRef;
using llvm::MutableArrayRef;

std::unique_ptr<Encoder> Encoder::create(Machine &machine) {
  const Interface &interface = machine.interface;
  if (interface.isGeometry() || interface.isTask() || interface.isMesh())
    return createMeshEncoder(machine);
  if (interface.isPlain() && !machine.program.capturesVertices)
    return nullptr;
  return createRecordEncoder(machine);
}

Encoder::Encoder(Machine &machine)
    : machine(machine), program(machine.program), interface(machine.interface),
      inputs(machine.inputs) {
  llvm::fill(machine.outputs.finished, 1);
}

Encoder::~Encoder() {
  for (MutableArrayRef<uint8_t> bytes : buffers)
    if (bytes.data())
      unmapGuarded(bytes);
}

uint8_t *Encoder::allocate(StageBuffer buffer, size_t size) {
  llvm::fill(buffers[buffer] = mapGuarded(size), 0x42);
  if (buffer == VerticesOut || buffer == PatchesOut || buffer == Factors)
    machine.watch(buffers[buffer], Space::Device,
                  "'" + stageBuffers[buffer].name.str() + "'");
  return buffers[buffer].data();
}

void Encoder::setWords(StageBuffer buffer, ArrayRef<uint32_t> words) {
  size_t size = words.size() * sizeof(uint32_t);
  if (!buffers[buffer].data())
    allocate(buffer, size);
  std::memcpy(buffers[buffer].data(), words.data(), size);
}

const RecordLayout *Encoder::findLayout(StageBuffer buffer) const {
  auto found = program.layout.records.find(stageBuffers[buffer].name);
  return found == program.layout.records.end() ? nullptr : &found->second;
}

void Encoder::allocateRecords(StageBuffer buffer, unsigned count,
                              llvm::function_ref<unsigned(unsigned)> getRow) {
  const RecordLayout *layout = findLayout(buffer);
  if (!layout)
    return;
  uint8_t *record = allocate(buffer, count * layout->size);
  for (unsigned i = 0; getRow && i < count; ++i, record += layout->size) {
    for (const Member &member : layout->members) {
      SlotKey key = member.key;
      Scalar scalar = member.type.scalar;
      for (unsigned lane = 0; lane < member.type.lanes; ++lane, ++key.component)
        storeLane(record + member.offset, lane, scalar,
                  inputs.getStageInput(key, scalar, getRow(i)));
    }
  }
}

void Encoder::giveMembers(ArrayRef<Member> members, ArrayRef<uint8_t> bytes,
                          unsigned output) {
  for (const Member &member : members)
    if (member.offset + member.size <= bytes.size())
      machine.give(output, member.key, member.type,
                   bytes.slice(member.offset, member.size));
}

void Encoder::giveRecord(StageBuffer buffer, unsigned index, unsigned output) {
  if (const RecordLayout *layout = findLayout(buffer))
    giveMembers(layout->members, buffers[buffer].slice(index * layout->size),
                output);
}

void Encoder::giveWord(unsigned output, SlotKey key, uint32_t word) {
  machine.give(output, key, NumberType(),
               {reinterpret_cast<const uint8_t *>(&word), sizeof word});
}

Encoder::Words Encoder::getAttribute(const Port &port, unsigned row) const {
  auto builtIn = program.layout.builtInAttributes.find(port.index);
  SlotKey key = builtIn == program.layout.builtInAttributes.end()
                    ? port.key
                    : builtIn->second;
  Words words;
  for (uint32_t &word : words) {
    // A triangle's inner level follows its outer ones.
    if (key.isLevelOfQuads() &&
        inputs.draw.domain == spv::ExecutionModeTriangles)
      key = {spv::BuiltInTessLevelInner};
    word = inputs.getStageInput(key, port.type.scalar, row);
    ++key.component;
  }
  return words;
}
