//===- Machine.h - One run of compiled MSL ----------------------*- C++ -*-===//
//
// Holds the memory of a run, starts its threads, and answers the stand-in
// library's calls. It lives in a child process, which a fault ends.
//
//===----------------------------------------------------------------------===//

#ifndef SHADERDIALECT_LIB_VERIFY_METAL_MACHINE_H
#define SHADERDIALECT_LIB_VERIFY_METAL_MACHINE_H

#include "Hazards.h"
#include "Program.h"
#include "Scene.h"
#include "Scheduler.h"
#include "Texture.h"

#include <deque>

namespace mlir::shader::verify::metal {

class Encoder;

/// Converts the 32-bit `word` to lane `lane` of a `scalar` vector.
void storeLane(uint8_t *vector, unsigned lane, Scalar scalar, uint32_t word);

class Machine {
public:
  Machine(const Program &program, const Interface &interface,
          const Inputs &inputs);
  Machine(const Machine &) = delete;
  ~Machine();

  /// The machine that exists, for the library's calls.
  static Machine &get() { return *running; }

  /// Runs every thread through `entry`, and leaves the results in `outputs`.
  void execute(void (*entry)());

  void readPort(unsigned port, llvm::MutableArrayRef<uint8_t> value);
  void writePort(unsigned port, llvm::ArrayRef<uint8_t> value);
  /// Makes `value`, a `type` or an array of scalars, outputs from `key` on.
  void give(size_t record, SlotKey key, NumberType type,
            llvm::ArrayRef<uint8_t> value);
  uint8_t *getThreadgroupMemory(int id, size_t size);
  /// Looks for hazards in what the running thread has just done to `bytes`.
  void noteAccess(llvm::ArrayRef<uint8_t> bytes, Access access);
  /// Does so from now on for `bytes`, which the host has just filled.
  void watch(llvm::ArrayRef<uint8_t> bytes, Space space, llvm::StringRef name);
  bool looksForHazards() const { return hazards.has_value(); }
  bool hasQuads() const { return interface.isFragment(); }
  /// Meeting after each iteration is slow, so only lanes that talk do it.
  bool needsConvergence() const { return scheduler && program.usesOtherLanes; }
  /// Notes undefined behaviour. Returns only if the run can go on.
  void fail(Outputs::Fault fault, llvm::StringRef text);

  const Program &program;
  const Interface &interface;
  const Inputs &inputs;
  Outputs outputs;
  HelperStores stores;
  Ordering ordering;
  std::optional<Scheduler> scheduler;
  /// Null for a plain vertex, fragment or compute stage.
  std::unique_ptr<Encoder> encoder;
  /// A heap's descriptor may be read as a buffer and as a texture. Then it is
  /// the buffer's address, and this has the texture.
  llvm::DenseMap<uint64_t, const Texture *> heapTextures;
  /// Called when a fault ends the run; it does not return.
  std::function<void()> onFatalFault;

private:
  void record(Outputs::Fault fault, llvm::StringRef text);
  uint64_t getHandle(int table, const Binding &binding);
  uint32_t getDynamicOffset(const Binding &buffer) const;
  uint64_t keep(std::vector<uint64_t> table);
  std::array<uint32_t, 4> getBuiltIn(llvm::StringRef attribute,
                                     const Thread &thread) const;
  std::array<uint32_t, 4> getAttachment(unsigned index, const Thread &thread);
  void readVarying(const Port &port, const Thread &thread, uint8_t *value);
  void clearThreadgroupMemory(llvm::MutableArrayRef<uint8_t> bytes);
  void runThreads(std::vector<Thread> &threads);
  void runWorkgroup(std::array<uint32_t, 3> group);
  std::vector<std::vector<Thread>> getPixelGroups() const;
  std::vector<std::vector<Thread>> getVertexGroups() const;
  void adjustPositions();

  static inline Machine *running = nullptr;

  /// Of the threadgroups.
  std::array<uint32_t, 3> groupSize, numGroups;
  /// Parallel to the memory of the inputs.
  std::vector<llvm::MutableArrayRef<uint8_t>> memory;
  std::vector<uint64_t> addresses;
  std::vector<std::optional<Texture>> textures;
  std::map<int, llvm::MutableArrayRef<uint8_t>> threadgroupMemory;
  std::map<std::pair<int, unsigned>, uint64_t> handles;
  std::deque<std::vector<uint64_t>> tables;
  std::deque<Scene> scenes;
  /// For each word of the stage outputs: a port has given it.
  Bytes isGiven;
  /// Absent if no thread can write, and once one hazard has been found.
  std::optional<HazardDetector> hazards;
};

} // namespace mlir::shader::verify::metal

#endif // SHADERDIALECT_LIB_VERIFY_METAL_MACHINE_H
