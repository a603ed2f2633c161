//===- Encoder.h - The host around one of the other stages ------*- C++ -*-===//
//
// Where Metal lacks a stage, or hands its results on through memory, a host has
// work to do. An encoder does what docs/tessellation-and-mesh.md and
// docs/geometry.md ask: it chooses the grid, fills the buffers that the
// function reads, and turns what the function leaves behind into outputs.
//
//===----------------------------------------------------------------------===//

#ifndef SHADERDIALECT_LIB_VERIFY_METAL_ENCODER_H
#define SHADERDIALECT_LIB_VERIFY_METAL_ENCODER_H

#include "Machine.h"

namespace mlir::shader::verify::metal {

class Encoder {
public:
  using Words = std::array<uint32_t, 4>;
  using Extent = std::array<uint32_t, 3>;

  /// Null for a plain vertex, fragment or compute stage.
  static std::unique_ptr<Encoder> create(Machine &machine);
  virtual ~Encoder();

  uint64_t getAddress(StageBuffer buffer) const {
    return reinterpret_cast<uint64_t>(buffers[buffer].data());
  }
  /// The value of an attribute, or of a built-in that only this stage has.
  virtual std::optional<Words> read(const Port &, const Thread &) const {
    return std::nullopt;
  }
  virtual bool isSpare(const Thread &) const { return false; }
  /// Notes where in its struct a member of a mesh's vertex or primitive lies.
  virtual void describeMember(const Port &, size_t /*offset*/, size_t) {}
  virtual void setMeshPart(__metal::mesh_part, unsigned /*index*/,
                           llvm::ArrayRef<uint8_t>) {}

  /// Bracket each threadgroup, given by its place in the order of the grid.
  virtual void beginGroup(unsigned) {}
  virtual void endGroup(unsigned) {}
  virtual void finish() {}

  Extent groupSize = {1, 1, 1}, numGroups = {1, 1, 1};

protected:
  explicit Encoder(Machine &machine);

  /// Makes a buffer that holds garbage, against guard pages.
  uint8_t *allocate(StageBuffer buffer, size_t size);
  void setWords(StageBuffer buffer, llvm::ArrayRef<uint32_t> words);
  /// Makes `count` records, if the function has that buffer. With `getRow` they
  /// hold the stage inputs of those rows.
  void allocateRecords(StageBuffer buffer, unsigned count,
                       llvm::function_ref<unsigned(unsigned)> getRow = nullptr);
  /// Gives the members of the record `index` as outputs of the record `output`.
  void giveRecord(StageBuffer buffer, unsigned index, unsigned output);
  void giveMembers(llvm::ArrayRef<Member> members,
                   llvm::ArrayRef<uint8_t> bytes, unsigned output);
  void giveWord(unsigned output, SlotKey key, uint32_t word);
  Words getAttribute(const Port &port, unsigned row) const;

  Machine &machine;
  const Program &program;
  const Interface &interface;
  const Inputs &inputs;
  std::array<llvm::MutableArrayRef<uint8_t>, NumStageBuffers> buffers;

private:
  const RecordLayout *findLayout(StageBuffer buffer) const;
};

std::unique_ptr<Encoder> createRecordEncoder(Machine &machine);
std::unique_ptr<Encoder> createMeshEncoder(Machine &machine);

} // namespace mlir::shader::verify::metal

#endif // SHADERDIALECT_LIB_VERIFY_METAL_ENCODER_H
