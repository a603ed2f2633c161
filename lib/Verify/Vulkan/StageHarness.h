//===- StageHarness.h - The harness of the other stages ---------*- C++ -*-===//
//
// A tessellation, geometry, task or mesh stage runs as that stage, but reads
// its inputs from a buffer and leaves its outputs in another, so that the
// stages around it need not match its interface.
//
//===----------------------------------------------------------------------===//

#ifndef SHADERDIALECT_LIB_VERIFY_VULKAN_STAGEHARNESS_H
#define SHADERDIALECT_LIB_VERIFY_VULKAN_STAGEHARNESS_H

#include "Harness.h"
#include "UndefinedValues.h"

namespace mlir::shader::verify {

class StageHarness {
public:
  /// What the harness of every stage has: its blocks, and the function that
  /// publishes hazards.
  struct Parts {
    Id parameters, records, vertices, flush;
  };

  /// Moves the stage's variables to ordinary memory. With `isKernel`, a
  /// control stage becomes a compute stage with a workgroup for each patch.
  StageHarness(Editor &editor, UndefinedValues &undefined,
               const Interface &interface, Parts parts, bool isKernel);

  /// Appends what stands for `op` of `function`, if it is one that gives
  /// output.
  bool replace(const Instruction &op, Id function);
  /// Builds the function that those call.
  void buildRecorder();
  /// Build what the new entry point does before and after it calls the old one.
  void begin();
  void end();
  /// Whether the execution `mode` is for the stages around this one to set.
  bool leavesOut(const Instruction &mode) const;

private:
  void moveVariables(spv::StorageClass from, spv::StorageClass to);
  void declareSerial();

  Id apply(spv::Op opcode, Id a, Id b);
  Id isBelow(Id a, Id b);
  Id choose(Id condition, Id a, Id b);
  Id loadWord(Id variable, uint32_t storage, llvm::ArrayRef<uint32_t> path);
  Id loadParameter(uint32_t vector, uint32_t lane);
  Id loadMark(Scalar scalar);
  Id loadBuiltIn(spv::BuiltIn builtIn, Id type);
  Id loadBuiltInWord(spv::BuiltIn builtIn, int lane = -1);
  Id getPointer(const Slot &slot, Id element);
  void emitBarrier();
  void emitLoop(Id first, unsigned end, unsigned step,
                llvm::function_ref<void(Id)> body);
  void forEachShare(llvm::function_ref<void(Id)> body);

  Id getRow();
  Id getColumn();
  Id getVertexRow(Id corner);
  Id fetch(Id row, const Slot &slot);
  void feedVertices();
  void feedOthers();
  void markOutputs(Id element);
  Id isGiven(const Slot &slot, Id element);
  void record(Id index, Id element);
  void recordVertex();

  Editor &editor;
  UndefinedValues &undefined;
  const Module &module;
  const Interface &interface;
  Parts parts;
  bool isKernel;
  Id recorder;
  /// The storage class of each variable that has moved.
  llvm::DenseMap<Id, spv::StorageClass> storages;
  /// The inputs that the driver gives, each with its type.
  std::map<spv::BuiltIn, std::pair<Id, Id>> builtIns;
  /// Three words: of a task, its grid; of a mesh, its primitives and vertices;
  /// of a geometry stage, the vertices emitted.
  Id counts = 0;
  spv::StorageClass countStorage;
  /// Of a geometry stage: the row of each input vertex, and the record of each
  /// output vertex.
  Id vertexRows = 0, serial = 0;
};

} // namespace mlir::shader::verify

#endif // SHADERDIALECT_LIB_VERIFY_VULKAN_STAGEHARNESS_H
