//===- StageHarness.cpp - The harness of the other stages -----------------===//
//
// Inputs become private variables. Outputs become private or workgroup
// variables, but for a control stage's, whose sharing is left to the driver.
//
// A geometry stage passes only numbers through the pipeline: the row of each
// input vertex comes in, and the record of each emitted vertex goes out to
// transform feedback. So the driver assembles the primitives on both sides.
//
//===----------------------------------------------------------------------===//

#include "StageHarness.h"

#include "llvm/ADT/STLExtras.h"

using namespace mlir::shader::verify;
using llvm::ArrayRef;
using llvm::function_ref;
using llvm::SmallVector;

//===----------------------------------------------------------------------===//
// Declarations
//===----------------------------------------------------------------------===//

StageHarness::StageHarness(Editor &editor, UndefinedValues &undefined,
                           const Interface &interface, Parts parts,
                           bool isKernel)
    : editor(editor), undefined(undefined), module(editor.module),
      interface(interface), parts(parts), isKernel(isKernel),
      recorder(editor.makeId()),
      countStorage(interface.isMesh() || isKernel ? spv::StorageClassWorkgroup
                                                  : spv::StorageClassPrivate) {
  moveVariables(spv::StorageClassInput, spv::StorageClassPrivate);
  if (!interface.isControl() || isKernel)
    moveVariables(spv::StorageClassOutput, countStorage);
  if (isKernel)
    editor.preamble.push_back({spv::OpExecutionMode,
                               0,
                               0,
                               {interface.function, spv::ExecutionModeLocalSize,
                                interface.shape.outputVertices, 1, 1}});
  moveVariables(spv::StorageClassTaskPayloadWorkgroupEXT,
                interface.isTask() ? spv::StorageClassWorkgroup
                                   : spv::StorageClassPrivate);
  counts = editor.addVariable(countStorage, editor.getWordType(3));
  for (const Slot &slot : interface.inputs)
    if (slot.arrayLength)
      undefined.vertexArrays.insert(slot.variable);
  if (interface.isGeometry())
    declareSerial();
  undefined.isPoisonUsed = true;
}

void StageHarness::moveVariables(spv::StorageClass from, spv::StorageClass to) {
  llvm::DenseSet<Id> moved;
  for (Instruction &op : editor.globals) {
    if ((op.opcode != spv::OpTypePointer && op.opcode != spv::OpVariable) ||
        op[0] != uint32_t(from))
      continue;
    op.operands[0] = to;
    if (op.opcode != spv::OpVariable)
      continue;
    storages[op.result] = to;
    // `begin` applies initialisers, which workgroup memory cannot have.
    op.operands.truncate(1);
    moved.insert(op.result);
    // A block in workgroup memory would need a layout.
    if (to == spv::StorageClassWorkgroup && from == spv::StorageClassOutput)
      moved.insert(module.getPartType(module.getPointee(op.result), 0));
  }
  llvm::erase_if(editor.annotations, [&](const Instruction &op) {
    return op.opcode == spv::OpDecorate && moved.contains(op[0]);
  });
}

void StageHarness::declareSerial() {
  Id word = editor.getWordType();
  vertexRows = editor.addVariable(
      spv::StorageClassInput,
      editor.declare(spv::OpTypeArray, 0,
                     {word, editor.getWord(interface.shape.inputVertices)}));
  serial = editor.addVariable(spv::StorageClassOutput, word);
  editor.decorate(vertexRows, {spv::DecorationLocation, 0});
  editor.decorate(serial, {spv::DecorationLocation, 0});
  editor.decorate(serial, {spv::DecorationXfbBuffer, 0});
  editor.decorate(serial, {spv::DecorationXfbStride, sizeof(uint32_t)});
  editor.decorate(serial, {spv::DecorationOffset, 0});
  std::vector<Instruction> &preamble = editor.preamble;
  preamble.insert(
      preamble.begin(),
      {spv::OpCapability, 0, 0, {spv::CapabilityTransformFeedback}});
  preamble.push_back({spv::OpExecutionMode,
                      0,
                      0,
                      {interface.function, spv::ExecutionModeXfb}});
}

bool StageHarness::leavesOut(const Instruction &mode) const {
  if (interface.isControl())
    return llvm::is_contained(
               {spv::ExecutionModeTriangles, spv::ExecutionModeQuads,
                spv::ExecutionModeIsolines, spv::ExecutionModePointMode},
               static_cast<spv::ExecutionMode>(mode[1])) ||
           (isKernel && mode[1] == spv::ExecutionModeOutputVertices) ||
           mode[1] <= spv::ExecutionModeVertexOrderCcw;
  return interface.isEvaluation() &&
         (mode[1] <= spv::ExecutionModeVertexOrderCcw ||
          mode[1] == spv::ExecutionModePointMode ||
          mode[1] == spv::ExecutionModeOutputVertices);
}

//===----------------------------------------------------------------------===//
// Small pieces of code
//===----------------------------------------------------------------------===//

Id StageHarness::apply(spv::Op opcode, Id a, Id b) {
  return editor.emit(opcode, editor.getWordType(), {a, b});
}

Id StageHarness::isBelow(Id a, Id b) {
  return editor.emit(spv::OpULessThan, editor.getBoolType(), {a, b});
}

Id StageHarness::choose(Id condition, Id a, Id b) {
  return editor.emit(spv::OpSelect, editor.getWordType(), {condition, a, b});
}

Id StageHarness::loadWord(Id variable, uint32_t storage,
                          ArrayRef<uint32_t> path) {
  Id word = editor.getWordType();
  return editor.emit(spv::OpLoad, word,
                     {editor.emitAccess(variable, storage, word, path)});
}

Id StageHarness::loadParameter(uint32_t vector, uint32_t lane) {
  return loadWord(parts.parameters, spv::StorageClassUniform,
                  {0, vector, lane});
}

Id StageHarness::loadMark(Scalar scalar) {
  return editor.emitFromWord(loadParameter(Poison, 2 + !scalar.isFloat()),
                             scalar);
}

Id StageHarness::loadBuiltIn(spv::BuiltIn builtIn, Id type) {
  if (isKernel && builtIn >= spv::BuiltInPrimitiveId &&
      builtIn <= spv::BuiltInPatchVertices) {
    Id word = builtIn == spv::BuiltInPatchVertices ? loadParameter(Grid, 3)
              : builtIn == spv::BuiltInPrimitiveId
                  ? loadBuiltInWord(spv::BuiltInWorkgroupId, 0)
                  : loadBuiltInWord(spv::BuiltInLocalInvocationIndex);
    return editor.emit(spv::OpBitcast, type, {word});
  }
  auto &[variable, declared] = builtIns[builtIn];
  if (!variable) {
    variable = editor.addVariable(spv::StorageClassInput, declared = type);
    editor.decorate(variable, {spv::DecorationBuiltIn, builtIn});
  }
  Id value = editor.emit(spv::OpLoad, declared, {variable});
  return declared == type ? value : editor.emit(spv::OpBitcast, type, {value});
}

/// `lane` is given for a built-in with three.
Id StageHarness::loadBuiltInWord(spv::BuiltIn builtIn, int lane) {
  if (lane < 0)
    return loadBuiltIn(builtIn, editor.getWordType());
  return apply(spv::OpCompositeExtract,
               loadBuiltIn(builtIn, editor.getWordType(3)), lane);
}

/// An `element` past the end of the slot's array stands for the first.
Id StageHarness::getPointer(const Slot &slot, Id element) {
  Id type = editor.getType(slot.scalar);
  if (slot.isCount())
    return editor.emitAccess(counts, countStorage, type, slot.key.component);
  uint32_t storage = storages.lookup_or(slot.variable, spv::StorageClassOutput);
  if (!slot.arrayLength)
    return editor.emitAccess(slot.variable, storage, type, slot.path);
  if (storage != spv::StorageClassOutput)
    element = choose(isBelow(element, editor.getWord(slot.arrayLength)),
                     element, editor.getWord(0));
  SmallVector<Id> operands = {slot.variable, element};
  for (uint32_t index : slot.path)
    operands.push_back(editor.getWord(index));
  return editor.emit(spv::OpAccessChain, editor.getPointer(storage, type),
                     operands);
}

void StageHarness::emitBarrier() {
  Id workgroup = editor.getWord(spv::ScopeWorkgroup);
  uint32_t shared = spv::MemorySemanticsAcquireReleaseMask |
                    spv::MemorySemanticsWorkgroupMemoryMask;
  editor.emitVoid(
      spv::OpControlBarrier,
      {workgroup, workgroup,
       editor.getWord(interface.isControl() && !isKernel ? 0 : shared)});
}

void StageHarness::emitLoop(Id first, unsigned end, unsigned step,
                            function_ref<void(Id)> body) {
  Id counter =
      editor.addVariable(spv::StorageClassPrivate, editor.getWordType());
  Id header = editor.makeId(), inside = editor.makeId();
  Id next = editor.makeId(), after = editor.makeId();
  auto begin = [&](Id label) {
    editor.code.push_back({spv::OpLabel, 0, label});
  };
  editor.emitVoid(spv::OpStore, {counter, first});
  editor.emitVoid(spv::OpBranch, {header});
  begin(header);
  Id index = loadWord(counter, spv::StorageClassPrivate, {});
  Id goesOn = isBelow(index, editor.getWord(end));
  editor.emitVoid(spv::OpLoopMerge, {after, next, 0});
  editor.emitVoid(spv::OpBranchConditional, {goesOn, inside, after});
  begin(inside);
  body(index);
  editor.emitVoid(spv::OpBranch, {next});
  begin(next);
  editor.emitVoid(spv::OpStore,
                  {counter, apply(spv::OpIAdd, index, editor.getWord(step))});
  editor.emitVoid(spv::OpBranch, {header});
  begin(after);
}

/// Runs `body` for the records of its row that this invocation looks after.
void StageHarness::forEachShare(function_ref<void(Id)> body) {
  if (!interface.isMesh())
    return body(getColumn());
  auto [x, y, z] = interface.workgroupSize;
  emitLoop(loadBuiltInWord(spv::BuiltInLocalInvocationIndex),
           interface.shape.getMeshWidth(), x * y * z, body);
}

/// The patch or the workgroup.
Id StageHarness::getRow() {
  if (!interface.hasWorkgroups())
    return loadBuiltInWord(spv::BuiltInPrimitiveId);
  Id row = editor.getWord(0);
  for (int axis : {2, 1, 0}) {
    row = apply(spv::OpIMul, row,
                loadBuiltInWord(spv::BuiltInNumWorkgroups, axis));
    row =
        apply(spv::OpIAdd, row, loadBuiltInWord(spv::BuiltInWorkgroupId, axis));
  }
  return row;
}

/// The control point, or the corner of the domain.
Id StageHarness::getColumn() {
  if (interface.isControl())
    return loadBuiltInWord(spv::BuiltInInvocationId);
  if (!interface.isEvaluation())
    return editor.getWord(0);
  Id corner =
      editor.emit(spv::OpConvertFToU, editor.getWordType(3),
                  {loadBuiltIn(spv::BuiltInTessCoord, editor.getFloatType(3))});
  Id u = apply(spv::OpCompositeExtract, corner, 0);
  Id v = apply(spv::OpCompositeExtract, corner, 1);
  return apply(spv::OpIAdd, u, apply(spv::OpIAdd, v, v));
}

//===----------------------------------------------------------------------===//
// Inputs
//===----------------------------------------------------------------------===//

Id StageHarness::getVertexRow(Id corner) {
  Id word = editor.getWordType();
  if (!interface.isGeometry()) {
    Id patch = getRow();
    return apply(spv::OpIAdd, corner,
                 apply(spv::OpIMul, patch, loadParameter(Grid, 3)));
  }
  Id pointer = editor.emit(spv::OpAccessChain,
                           editor.getPointer(spv::StorageClassInput, word),
                           {vertexRows, corner});
  return editor.emit(spv::OpLoad, word, {pointer});
}

Id StageHarness::fetch(Id row, const Slot &slot) {
  Id word = editor.getWordType();
  Id first = apply(spv::OpIMul, row, editor.getWord(interface.inputs.size()));
  Id index = apply(spv::OpIAdd, first,
                   editor.getWord(&slot - interface.inputs.data()));
  Id pointer =
      editor.emit(spv::OpAccessChain,
                  editor.getPointer(spv::StorageClassStorageBuffer, word),
                  {parts.vertices, editor.getWord(0), index});
  return editor.emit(spv::OpLoad, word, {pointer});
}

/// An array may be longer than the patch. The rest of it is undefined.
void StageHarness::feedVertices() {
  unsigned length = 0;
  for (const Slot &slot : interface.inputs)
    length = std::max(length, slot.arrayLength);
  if (!length)
    return;
  emitLoop(editor.getWord(0), length, 1, [&](Id count) {
    // Backwards, since what is past a shorter array lands on its first element.
    Id corner = apply(spv::OpISub, editor.getWord(length - 1), count);
    Id exists = isBelow(corner, loadParameter(Grid, 3));
    Id row = getVertexRow(choose(exists, corner, editor.getWord(0)));
    for (const Slot &slot : interface.inputs) {
      if (!slot.arrayLength)
        continue;
      Id given = fetch(row, slot);
      Id word =
          choose(exists, given, loadParameter(Poison, !slot.scalar.isFloat()));
      editor.emitVoid(spv::OpStore, {getPointer(slot, corner),
                                     editor.emitFromWord(word, slot.scalar)});
    }
  });
}

void StageHarness::feedOthers() {
  llvm::DenseSet<Id> copied;
  for (const Slot &slot : interface.inputs) {
    bool isPlace = slot.key.builtIn == spv::BuiltInTessCoord;
    if (slot.arrayLength)
      continue;
    if (slot.key.isBuiltIn() && !isPlace && !slot.key.isLevel()) {
      Id type = module.getPointee(slot.variable);
      if (copied.insert(slot.variable).second)
        editor.emitVoid(spv::OpStore,
                        {slot.variable, loadBuiltIn(slot.key.builtIn, type)});
      continue;
    }
    Id row = interface.isMesh() ? editor.getWord(0) : getRow();
    if (isPlace) {
      row = apply(spv::OpIMul, row, loadParameter(Grid, 0));
      row = apply(spv::OpIAdd, row, getColumn());
    }
    editor.emitVoid(spv::OpStore,
                    {getPointer(slot, 0),
                     editor.emitFromWord(fetch(row, slot), slot.scalar)});
  }
}

//===----------------------------------------------------------------------===//
// Outputs
//===----------------------------------------------------------------------===//

void StageHarness::markOutputs(Id element) {
  for (const Slot &slot : interface.outputs)
    if (!slot.isCount() && !module.get(slot.variable)[1])
      editor.emitVoid(spv::OpStore,
                      {getPointer(slot, element), loadMark(slot.scalar)});
}

/// Whether the record `element` has the output `slot`; 0 if each one has.
Id StageHarness::isGiven(const Slot &slot, Id element) {
  if (!interface.isControl() && !interface.isMesh())
    return 0;
  if (slot.key.isLevelOfQuads() &&
      interface.shape.domain == spv::ExecutionModeTriangles)
    return isBelow(element, editor.getWord(0));
  if (!slot.arrayLength)
    return isBelow(element, editor.getWord(1));
  if (interface.isControl())
    return 0;
  return isBelow(element, loadWord(counts, countStorage, !slot.isPerPrimitive));
}

void StageHarness::record(Id index, Id element) {
  SmallVector<Id> words;
  for (const Slot &slot : interface.outputs) {
    Id type = editor.getType(slot.scalar);
    Id value = editor.emit(spv::OpLoad, type, {getPointer(slot, element)});
    if (Id condition = isGiven(slot, element))
      value = editor.emit(spv::OpSelect, type,
                          {condition, value, loadMark(slot.scalar)});
    words.push_back(editor.emitToWord(value, slot.scalar));
  }
  storeRecord(editor, parts.records, index, words);
}

void StageHarness::recordVertex() {
  Id word = editor.getWordType(), one = editor.getWord(1);
  Id count = apply(spv::OpIAdd, loadWord(counts, countStorage, 0u), one);
  editor.emitVoid(spv::OpStore,
                  {editor.emitAccess(counts, countStorage, word, 0u), count});
  undefined.record(
      isBelow(editor.getWord(interface.shape.outputVertices), count), 1,
      TooManyOutputs);
  Id next = editor.emitAccess(parts.records, spv::StorageClassStorageBuffer,
                              word, {0, 0, 2});
  Id index = editor.emit(
      spv::OpAtomicIAdd, word,
      {next, editor.getWord(spv::ScopeDevice), editor.getWord(0), one});
  record(index, 0);
  editor.emitVoid(spv::OpStore, {serial, index});
  editor.emitVoid(spv::OpEmitVertex);
}

void StageHarness::buildRecorder() {
  editor.beginFunction(recorder);
  if (interface.isGeometry()) {
    recordVertex();
    return editor.endFunction();
  }
  if (!interface.isEvaluation())
    emitBarrier();
  editor.emit(spv::OpFunctionCall, editor.getVoid(), {parts.flush});
  Id row = getRow();
  Id first = apply(spv::OpIMul, row, loadParameter(Grid, 0));
  forEachShare(
      [&](Id element) { record(apply(spv::OpIAdd, first, element), element); });
  editor.endFunction();
}

bool StageHarness::replace(const Instruction &op, Id function) {
  if (isKernel && op.opcode == spv::OpControlBarrier) {
    undefined.append({spv::OpNop});
    emitBarrier();
    return true;
  }
  bool emits =
      op.opcode == spv::OpEmitVertex || op.opcode == spv::OpEmitStreamVertex;
  bool launches = op.opcode == spv::OpEmitMeshTasksEXT;
  if (!emits && !launches && op.opcode != spv::OpSetMeshOutputsEXT)
    return false;
  undefined.append({spv::OpNop});
  Id zero = editor.getWord(0);
  if (!emits) {
    SmallVector<Id, 3> given = {op[0], op[1], op[2]};
    if (!launches) {
      given = {op[1], op[0], zero};
      for (auto [count, limit] :
           {std::pair(op[0], interface.shape.outputVertices),
            std::pair(op[1], interface.shape.outputPrimitives)})
        undefined.record(isBelow(editor.getWord(limit), count), 1,
                         TooManyOutputs);
    }
    editor.emitVoid(spv::OpStore,
                    {counts, editor.emit(spv::OpCompositeConstruct,
                                         editor.getWordType(3), given)});
  }
  if (emits || launches)
    editor.emit(spv::OpFunctionCall, editor.getVoid(), {recorder});
  if (launches && function == interface.function)
    editor.emitVoid(spv::OpReturn);
  else if (launches)
    editor.emitVoid(op.opcode, {zero, zero, zero});
  return true;
}

void StageHarness::begin() {
  feedVertices();
  feedOthers();
  editor.emitVoid(spv::OpStore, {counts, editor.getConstant(Scalar(), 0, 3)});
  for (const Instruction &op : module.instructions)
    if (op.opcode == spv::OpVariable && op[1] && storages.contains(op.result))
      editor.emitVoid(spv::OpStore, {op.result, op[1]});
  forEachShare([&](Id element) { markOutputs(element); });
  if (interface.isControl() || interface.hasWorkgroups())
    emitBarrier();
}

void StageHarness::end() {
  if (!interface.isGeometry() && !interface.isTask())
    editor.emit(spv::OpFunctionCall, editor.getVoid(), {recorder});
  if (!interface.isTask())
    return;
  // No mesh stage needs to run. The function's return gets a block of its own.
  Id zero = editor.getWord(0);
  editor.emitVoid(spv::OpEmitMeshTasksEXT, {zero, zero, zero});
  editor.emit(spv::OpLabel, 0, {});
}
