//===- Harness.cpp - Make a module observable -----------------------------===//
//
// Fragment inputs and loose uniforms become private variables, which a new
// entry point fills before it calls the old one. Afterwards it copies the
// outputs to a buffer, so a discarded fragment leaves no record.
//
//===----------------------------------------------------------------------===//

#include "Harness.h"

#include "StageHarness.h"
#include "llvm/ADT/STLExtras.h"

#include <spirv/unified1/GLSL.std.450.h>

using namespace mlir::shader::verify;
using llvm::ArrayRef;
using llvm::SmallVector;

namespace {
class HarnessBuilder {
public:
  HarnessBuilder(const Shader &shader, bool isKernel)
      : module(shader.module), interface(shader.interface), isKernel(isKernel),
        editor(module), parameters(addParameters()), records(addRecords()),
        undefined(editor, parameters), flush(editor.makeId()),
        entry(editor.makeId()) {}

  Harness run();

private:
  Id addBlock(spv::StorageClass storage, Id array, HarnessBinding binding,
              uint32_t stride = 16);
  Id addParameters();
  Id addRecords();
  void addStageHarness();
  Id loadBuiltIn(spv::BuiltIn builtIn, Id type);
  Id loadParameter(uint32_t vector, uint32_t lane);

  void rewriteGlobals();
  void rewriteAnnotations();
  void rewritePreamble();
  void rewriteFunctions();
  void rewriteInterpolation(const Instruction &op);
  void buildFlush();
  void initializeVariables();
  void feedInputs(Id x, Id y);
  void recordOutputs(Id x, Id y);
  void buildEntry();

  const Module &module;
  const Interface &interface;
  bool isKernel;
  Editor editor;
  Id parameters, records;
  UndefinedValues undefined;
  Id flush, entry;
  std::optional<StageHarness> stage;
  /// The variables that became private, and the pointers into them.
  llvm::DenseSet<Id> privatized;
};
} // namespace

Id HarnessBuilder::addBlock(spv::StorageClass storage, Id array,
                            HarnessBinding binding, uint32_t stride) {
  editor.decorate(array, {spv::DecorationArrayStride, stride});
  Id block = editor.declare(spv::OpTypeStruct, 0, {array});
  editor.decorate(block, {spv::DecorationBlock});
  editor.annotations.push_back(
      {spv::OpMemberDecorate, 0, 0, {block, 0, spv::DecorationOffset, 0}});
  Id variable = editor.addVariable(storage, block);
  editor.decorate(variable, {spv::DecorationDescriptorSet, 0});
  editor.decorate(variable, {spv::DecorationBinding, binding});
  return variable;
}

Id HarnessBuilder::addParameters() {
  Id length = editor.getWord(FirstInput + interface.inputs.size() +
                             interface.uniforms.size());
  Id array =
      editor.declare(spv::OpTypeArray, 0, {editor.getWordType(4), length});
  return addBlock(spv::StorageClassUniform, array, Parameters);
}

Id HarnessBuilder::addRecords() {
  Id array =
      editor.declare(spv::OpTypeRuntimeArray, 0, {editor.getWordType(4)});
  return addBlock(spv::StorageClassStorageBuffer, array, Records);
}

void HarnessBuilder::addStageHarness() {
  Id array = editor.declare(spv::OpTypeRuntimeArray, 0, {editor.getWordType()});
  Id vertices = addBlock(spv::StorageClassStorageBuffer, array, Vertices,
                         sizeof(uint32_t));
  stage.emplace(editor, undefined, interface,
                StageHarness::Parts{parameters, records, vertices, flush},
                isKernel);
}

Id HarnessBuilder::loadBuiltIn(spv::BuiltIn builtIn, Id type) {
  for (const Slot &slot : interface.inputs) {
    if (slot.key.builtIn != builtIn ||
        module.getDecoration(slot.variable, spv::DecorationBuiltIn) != builtIn)
      continue;
    Id declared = module.getPointee(slot.variable);
    Id value = editor.emit(spv::OpLoad, declared, {slot.variable});
    return declared == type ? value
                            : editor.emit(spv::OpBitcast, type, {value});
  }
  Id variable = editor.addVariable(spv::StorageClassInput, type);
  editor.decorate(variable, {spv::DecorationBuiltIn, builtIn});
  return editor.emit(spv::OpLoad, type, {variable});
}

Id HarnessBuilder::loadParameter(uint32_t vector, uint32_t lane) {
  Id word = editor.getWordType();
  return editor.emit(spv::OpLoad, word,
                     {editor.emitAccess(parameters, spv::StorageClassUniform,
                                        word, {0, vector, lane})});
}

void HarnessBuilder::rewriteGlobals() {
  for (const Slot &slot : interface.inputs)
    if (interface.isFragment() && isSeededVarying(slot.key))
      privatized.insert(slot.variable);
  for (const Slot &slot : interface.uniforms)
    privatized.insert(slot.variable);

  // Lavapipe fails to compile narrow outputs, which nothing would consume.
  for (const Slot &slot : interface.outputs)
    if (slot.scalar.bits < 32 && interface.isPlain())
      privatized.insert(slot.variable);

  SmallVector<Id> moved;
  llvm::erase_if(editor.globals, [&](const Instruction &op) {
    if (privatized.contains(op.result))
      moved.push_back(op.result);
    return privatized.contains(op.result);
  });
  // Images run in formats of the verifier's choice.
  for (Instruction &op : editor.globals)
    if (op.opcode == spv::OpTypeImage &&
        !llvm::is_contained(
            {spv::ImageFormatR32f, spv::ImageFormatR32i, spv::ImageFormatR32ui},
            static_cast<spv::ImageFormat>(op[6])))
      op.operands[6] = spv::ImageFormatUnknown;
  for (Id variable : moved) {
    editor.addVariable(spv::StorageClassPrivate, module.getPointee(variable),
                       module.get(variable)[1]);
    editor.globals.back().result = variable;
  }
}

void HarnessBuilder::rewriteAnnotations() {
  // Unused variables go too: they may be of another stage, or unbound.
  auto isDead = [&](Id id) {
    return module.get(id).opcode == spv::OpVariable &&
           module.get(id)[0] != spv::StorageClassFunction &&
           !interface.live.contains(id) &&
           llvm::none_of(interface.outputs,
                         [&](const Slot &slot) { return slot.variable == id; });
  };
  llvm::erase_if(editor.globals,
                 [&](const Instruction &op) { return isDead(op.result); });
  llvm::erase_if(editor.annotations, [&](const Instruction &op) {
    if (op.opcode == spv::OpMemberDecorate)
      return op[2] == spv::DecorationRelaxedPrecision;
    if (op.opcode != spv::OpDecorate || op[0] >= module.bound)
      return false;
    return privatized.contains(op[0]) || isDead(op[0]) ||
           op[1] == spv::DecorationRelaxedPrecision ||
           op[1] == spv::DecorationDescriptorSet ||
           op[1] == spv::DecorationBinding;
  });
  for (auto [index, resource] : llvm::enumerate(interface.resources)) {
    if (resource.kind == Resource::PushConstants)
      continue;
    editor.decorate(resource.variable, {spv::DecorationDescriptorSet, 0});
    editor.decorate(resource.variable,
                    {spv::DecorationBinding, uint32_t(FirstResource + index)});
  }
}

void HarnessBuilder::rewritePreamble() {
  Instruction entryPoint = {
      spv::OpEntryPoint,
      0,
      0,
      {isKernel ? spv::ExecutionModelGLCompute : interface.stage, entry}};
  llvm::append_range(
      entryPoint.operands,
      ArrayRef<uint32_t>{'m' | 'a' << 8 | 'i' << 16 | 'n' << 24, 0});
  for (const Instruction &op : editor.globals)
    if (op.opcode == spv::OpVariable &&
        (module.version >= 0x10400 || op[0] == spv::StorageClassInput ||
         op[0] == spv::StorageClassOutput))
      entryPoint.operands.push_back(op.result);

  std::vector<Instruction> preamble = {
      {spv::OpCapability, 0, 0, {spv::CapabilityStorageImageReadWithoutFormat}},
      {spv::OpCapability,
       0,
       0,
       {spv::CapabilityStorageImageWriteWithoutFormat}}};
  for (Instruction &op : editor.preamble) {
    if (op.opcode == spv::OpExecutionMode ||
        op.opcode == spv::OpExecutionModeId) {
      if (op[0] != interface.function || (stage && stage->leavesOut(op)))
        continue;
      op.operands[0] = entry;
      if (op[1] == spv::ExecutionModeOriginLowerLeft)
        op.operands[1] = spv::ExecutionModeOriginUpperLeft;
    }
    if (op.opcode != spv::OpEntryPoint)
      preamble.push_back(op);
    if (op.opcode == spv::OpMemoryModel)
      preamble.push_back(entryPoint);
  }
  editor.preamble = std::move(preamble);
}

/// With one sample, in the middle of a covered pixel, only an offset moves the
/// point of interpolation.
void HarnessBuilder::rewriteInterpolation(const Instruction &op) {
  Id value = editor.emit(spv::OpLoad, op.type, {op[2]});
  Id sum = value;
  Scalar scalar = *module.getScalar(op.type);
  for (uint32_t axis = 0; axis < 2 && op[1] == GLSLstd450InterpolateAtOffset;
       ++axis) {
    Id slope = editor.emit(axis ? spv::OpDPdy : spv::OpDPdx, op.type, {value});
    Id offset = editor.emit(spv::OpCompositeExtract, editor.getFloatType(),
                            {op[3], axis});
    if (scalar.bits != 32)
      offset = editor.emit(spv::OpFConvert, editor.getType(scalar), {offset});
    Id step = editor.emit(module.getNumParts(op.type) ? spv::OpVectorTimesScalar
                                                      : spv::OpFMul,
                          op.type, {slope, offset});
    sum = editor.emit(spv::OpFAdd, op.type, {sum, step});
  }
  editor.code.push_back({spv::OpCopyObject, op.type, op.result, {sum}});
}

void HarnessBuilder::rewriteFunctions() {
  Id function = 0;
  for (Instruction op : module.instructions) {
    if (op.opcode == spv::OpFunction)
      function = op.result;
    bool isExtended = op.opcode == spv::OpExtInst;
    std::string set = isExtended ? module.get(op[0]).getString(0) : "";
    if (!interface.live.contains(function) || op.opcode == spv::OpLine ||
        op.opcode == spv::OpNoLine || set.starts_with("NonSemantic.") ||
        (stage && stage->replace(op, function)))
      continue;
    if ((op.isAccessChain() || op.opcode == spv::OpCopyObject) &&
        privatized.contains(op[0])) {
      op.type =
          editor.getPointer(spv::StorageClassPrivate, module.get(op.type)[1]);
      privatized.insert(op.result);
    }
    if (set == "GLSL.std.450" && op[1] >= GLSLstd450InterpolateAtCentroid &&
        op[1] <= GLSLstd450InterpolateAtOffset) {
      undefined.append({spv::OpNop, 0, 0, {}});
      rewriteInterpolation(op);
      continue;
    }
    if (llvm::is_contained({spv::OpKill, spv::OpTerminateInvocation,
                            spv::OpDemoteToHelperInvocation},
                           op.opcode))
      undefined.append(
          {spv::OpFunctionCall, editor.getVoid(), editor.makeId(), {flush}});
    undefined.append(std::move(op));
  }
}

/// Builds the function that publishes an invocation's hazards.
void HarnessBuilder::buildFlush() {
  editor.beginFunction(flush);
  Id word = editor.getWordType();
  auto publish = [&](spv::Op atomic, uint32_t lane, Id variable) {
    Id pointer = editor.emitAccess(records, spv::StorageClassStorageBuffer,
                                   word, {0, 0, lane});
    editor.emit(atomic, word,
                {pointer, editor.getWord(spv::ScopeDevice), editor.getWord(0),
                 editor.emit(spv::OpLoad, word, {variable})});
  };
  publish(spv::OpAtomicOr, 0, undefined.hazards);
  publish(spv::OpAtomicUMax, 1, undefined.iterations);
  editor.endFunction();
}

void HarnessBuilder::initializeVariables() {
  for (const Instruction &op : module.instructions) {
    if (op.opcode == spv::OpFunction)
      break;
    if (op.opcode == spv::OpVariable && op[0] == spv::StorageClassPrivate &&
        !op[1] && interface.live.contains(op.result))
      undefined.fill(op.result, module.getPointee(op.result));
  }
  llvm::DenseSet<Id> marked;
  for (const Slot &slot : interface.outputs)
    if (!stage && !module.get(slot.variable)[1] &&
        marked.insert(slot.variable).second)
      undefined.fill(slot.variable, module.getPointee(slot.variable),
                     /*withMarks=*/true);
}

void HarnessBuilder::feedInputs(Id x, Id y) {
  Id real = editor.getFloatType();
  auto loadFloat = [&](uint32_t vector, uint32_t lane) {
    return editor.emit(spv::OpBitcast, real, {loadParameter(vector, lane)});
  };
  auto evaluatePlane = [&](uint32_t vector) {
    Id sum = loadFloat(vector, 0);
    for (auto [lane, position] : {std::pair(1, x), std::pair(2, y)})
      sum =
          editor.emit(spv::OpFAdd, real,
                      {sum, editor.emit(spv::OpFMul, real,
                                        {loadFloat(vector, lane), position})});
    return editor.emit(spv::OpBitcast, editor.getWordType(), {sum});
  };
  uint32_t vector = FirstInput;
  for (const Slot &slot :
       llvm::concat<const Slot>(interface.inputs, interface.uniforms)) {
    if (privatized.contains(slot.variable)) {
      bool isPlane = slot.scalar.isFloat() &&
                     vector < FirstInput + interface.inputs.size();
      Id word = isPlane ? evaluatePlane(vector) : loadParameter(vector, 0);
      Id pointer = editor.emitAccess(slot.variable, spv::StorageClassPrivate,
                                     editor.getType(slot.scalar), slot.path);
      editor.emitVoid(spv::OpStore,
                      {pointer, editor.emitFromWord(word, slot.scalar)});
    }
    ++vector;
  }
}

void HarnessBuilder::recordOutputs(Id x, Id y) {
  Id word = editor.getWordType();
  auto apply = [&](spv::Op opcode, Id a, Id b) {
    return editor.emit(opcode, word, {a, b});
  };
  Id row = apply(spv::OpIMul, y, loadParameter(Grid, 0));
  Id record =
      apply(spv::OpISub, apply(spv::OpIAdd, row, x), loadParameter(Grid, 1));

  SmallVector<Id> words;
  for (const Slot &slot : interface.outputs) {
    Id type = editor.getType(slot.scalar);
    Id pointer = editor.emitAccess(slot.variable,
                                   privatized.contains(slot.variable)
                                       ? spv::StorageClassPrivate
                                       : spv::StorageClassOutput,
                                   type, slot.path);
    words.push_back(editor.emitToWord(editor.emit(spv::OpLoad, type, {pointer}),
                                      slot.scalar));
  }
  storeRecord(editor, records, record, words);
}

void mlir::shader::verify::storeRecord(Editor &editor, Id records, Id index,
                                       ArrayRef<Id> words) {
  Id word = editor.getWordType(), vector = editor.getWordType(4);
  unsigned numVectors = words.size() / 4 + 1;
  SmallVector<Id> padded(words);
  padded.resize(numVectors * 4, editor.getWord(1));
  Id first =
      editor.emit(spv::OpIMul, word, {index, editor.getWord(numVectors)});
  for (unsigned i = 0; i < numVectors; ++i) {
    Id pointer = editor.emit(
        spv::OpAccessChain,
        editor.getPointer(spv::StorageClassStorageBuffer, vector),
        {records, editor.getWord(0),
         editor.emit(spv::OpIAdd, word, {first, editor.getWord(1 + i)})});
    Id value = editor.emit(spv::OpCompositeConstruct, vector,
                           ArrayRef(padded).slice(i * 4, 4));
    editor.emitVoid(spv::OpStore, {pointer, value});
  }
}

void HarnessBuilder::buildEntry() {
  editor.beginFunction(entry);
  undefined.startFunction();
  Id word = editor.getWordType(), real = editor.getFloatType();
  Id x = 0, y = 0;
  if (interface.isFragment()) {
    Id position = loadBuiltIn(spv::BuiltInFragCoord, editor.getFloatType(4));
    x = editor.emit(spv::OpCompositeExtract, real, {position, 0});
    y = editor.emit(spv::OpCompositeExtract, real, {position, 1});
  }
  feedInputs(x, y);
  if (interface.isFragment()) {
    x = editor.emit(spv::OpConvertFToU, word, {x});
    y = editor.emit(spv::OpConvertFToU, word, {y});
  } else if (interface.isVertex()) {
    x = loadBuiltIn(spv::BuiltInVertexIndex, word);
    y = loadBuiltIn(spv::BuiltInInstanceIndex, word);
  }
  initializeVariables();
  if (stage)
    stage->begin();
  editor.emit(spv::OpFunctionCall, editor.getVoid(), {interface.function});
  editor.emit(spv::OpFunctionCall, editor.getVoid(), {flush});
  if (stage)
    stage->end();
  else if (!interface.isCompute())
    recordOutputs(x, y);
  editor.endFunction();
}

Harness HarnessBuilder::run() {
  rewriteGlobals();
  rewriteAnnotations();
  if (!interface.isPlain())
    addStageHarness();
  rewriteFunctions();
  buildFlush();
  if (stage)
    stage->buildRecorder();
  buildEntry();
  rewritePreamble();
  return {editor.encode(), undefined.isPoisonUsed};
}

Harness mlir::shader::verify::buildHarness(const Shader &shader,
                                           bool isKernel) {
  return HarnessBuilder(shader, isKernel).run();
}
