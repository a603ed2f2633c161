//===- UndefinedValues.cpp - Expose undefined results ---------------------===//
//
// Adds straight-line checks around instructions. They change no value that
// SPIR-V defines.
//
//===----------------------------------------------------------------------===//

#include "UndefinedValues.h"

#include "ShaderDialect/Verify/Interface.h"
#include "llvm/ADT/STLExtras.h"

#include <spirv/unified1/GLSL.std.450.h>

#include <cmath>

using namespace mlir::shader::verify;

/// Larger variables would slow the driver's compiler down.
constexpr uint64_t maxPoisonedScalars = 128;

UndefinedValues::UndefinedValues(Editor &editor, Id parameters)
    : editor(editor), module(editor.module), parameters(parameters) {
  auto addCounter = [&] {
    return editor.addVariable(spv::StorageClassPrivate, editor.getWordType(),
                              editor.getWord(0));
  };
  hazards = addCounter();
  iterations = addCounter();
}

UndefinedValues::Operand UndefinedValues::getOperand(Id id) const {
  Id type = module.get(id).type;
  return {id, module.getScalar(type).value_or(Scalar()),
          std::max(module.getNumParts(type), 1u)};
}

Id UndefinedValues::compare(spv::Op opcode, const Operand &operand,
                            double number) {
  uint64_t bits = operand.scalar.isFloat() ? operand.scalar.encodeFloat(number)
                                           : static_cast<int64_t>(number);
  return editor.emit(
      opcode, editor.getBoolType(operand.lanes),
      {operand.id, editor.getConstant(operand.scalar, bits, operand.lanes)});
}

Id UndefinedValues::either(Id a, Id b, unsigned lanes) {
  return editor.emit(spv::OpLogicalOr, editor.getBoolType(lanes), {a, b});
}

void UndefinedValues::record(Id condition, unsigned lanes, Hazard hazard) {
  Id word = editor.getWordType();
  if (lanes > 1)
    condition = editor.emit(spv::OpAny, editor.getBoolType(), {condition});
  Id bit = editor.emit(spv::OpSelect, word,
                       {condition, editor.getWord(hazard), editor.getWord(0)});
  Id old = editor.emit(spv::OpLoad, word, {hazards});
  editor.emitVoid(spv::OpStore,
                  {hazards, editor.emit(spv::OpBitwiseOr, word, {old, bit})});
}

/// Counts the scalars of `type`; anything else counts as too many.
static uint64_t countScalars(const Module &module, Id type) {
  unsigned numParts = module.getNumParts(type);
  if (!numParts)
    return module.getScalar(type) ? 1 : maxPoisonedScalars + 1;
  const Instruction &op = module.get(type);
  if (op.opcode == spv::OpTypeArray &&
      module.get(op[1]).opcode != spv::OpConstant)
    return maxPoisonedScalars + 1;
  uint64_t count = 0;
  for (unsigned i = 0; i < numParts && count <= maxPoisonedScalars; ++i)
    count += countScalars(module, module.getPartType(type, i));
  return count;
}

bool UndefinedValues::canPoison(Id type) const {
  return countScalars(module, type) <= maxPoisonedScalars;
}

Id UndefinedValues::makePoison(Id type, bool withMarks) {
  if (Id known = poisons.lookup({type, withMarks}))
    return known;
  isPoisonUsed = true;
  llvm::SmallVector<Id> parts;
  for (unsigned i = 0, e = module.getNumParts(type); i < e; ++i)
    parts.push_back(makePoison(module.getPartType(type, i), withMarks));
  Id value;
  if (parts.empty()) {
    Scalar scalar = *module.getScalar(type);
    Id word = editor.getWordType();
    Id pointer = editor.emitAccess(parameters, spv::StorageClassUniform, word,
                                   {0, 0, 2u * withMarks + !scalar.isFloat()});
    value =
        editor.emitFromWord(editor.emit(spv::OpLoad, word, {pointer}), scalar);
  } else {
    value = editor.emit(spv::OpCompositeConstruct, type, parts);
  }
  return poisons[{type, withMarks}] = value;
}

void UndefinedValues::fill(Id variable, Id type, bool withMarks) {
  if (canPoison(type))
    editor.emitVoid(spv::OpStore, {variable, makePoison(type, withMarks)});
}

void UndefinedValues::startFunction() {
  poisons.clear();
  undefs.clear();
  lengths.clear();
}

/// Counts the leading operands of `op` that are surely ids.
static size_t countValueOperands(const Instruction &op) {
  switch (op.opcode) {
  case spv::OpCompositeExtract:
    return 1;
  case spv::OpStore:
  case spv::OpCompositeInsert:
  case spv::OpVectorShuffle:
    return 2;
  case spv::OpCompositeConstruct:
  case spv::OpCopyObject:
  case spv::OpFunctionCall:
  case spv::OpPhi:
  case spv::OpReturnValue:
  case spv::OpVectorInsertDynamic:
    return op.operands.size();
  default:
    return op.opcode >= spv::OpConvertFToU && op.opcode <= spv::OpBitCount
               ? op.operands.size()
               : 0;
  }
}

void UndefinedValues::poisonLocals(const Instruction &function) {
  // A variable needs no poison if its first block begins by storing to it.
  llvm::DenseSet<Id> seen, storedFirst;
  llvm::SmallVector<const Instruction *> variables;
  llvm::DenseMap<Id, unsigned> firstBlock;
  unsigned block = 0;
  for (const Instruction *op = &function; op->opcode != spv::OpFunctionEnd;
       ++op) {
    block += op->opcode == spv::OpLabel;
    if (op->opcode == spv::OpVariable && !(*op)[1])
      variables.push_back(op);
    for (auto [index, id] : llvm::enumerate(op->operands)) {
      const Instruction &source = module.get(id);
      if (source.opcode == spv::OpUndef && index < countValueOperands(*op) &&
          canPoison(source.type))
        undefs[id] = makePoison(source.type, /*withMarks=*/false);
      if (source.opcode != spv::OpVariable)
        continue;
      auto [first, isFirst] = firstBlock.try_emplace(id, block);
      if (isFirst && op->opcode == spv::OpStore && index == 0)
        storedFirst.insert(id);
      else if (first->second != block && first->second != 1)
        storedFirst.erase(id);
    }
  }
  for (const Instruction *variable : variables)
    if (!storedFirst.contains(variable->result))
      fill(variable->result, module.getPointee(variable->result));
}

/// Returns `index`, or 0 if it is not below the word `length`.
Id UndefinedValues::checkIndex(Id index, Id length) {
  Operand operand = getOperand(index);
  Id word = index;
  if (operand.scalar.bits != 32)
    word = editor.emit(spv::OpUConvert, editor.getWordType(), {index});
  Id isOutside = editor.emit(spv::OpUGreaterThanEqual, editor.getBoolType(),
                             {word, length});
  record(isOutside, 1, IndexOutOfRange);
  Id safe =
      editor.emit(spv::OpSelect, module.get(index).type,
                  {isOutside, editor.getConstant(operand.scalar, 0), index});
  if (module.getDecoration(index, spv::DecorationNonUniform))
    editor.decorate(safe, {spv::DecorationNonUniform});
  return safe;
}

void UndefinedValues::checkIndices(Instruction &chain) {
  uint32_t storage = module.getTypeOf(chain[0])[0];
  Id type = module.getPointee(chain[0]);
  Id length = lengths.lookup(chain[0]);
  if (module.get(chain[0]).opcode == spv::OpVariable)
    length = editor.getWord(unsizedDescriptorCount);
  for (unsigned i = 1; i < chain.operands.size(); ++i) {
    spv::Op kind = module.get(type).opcode;
    std::optional<uint64_t> constant;
    if (module.get(chain[i]).opcode == spv::OpConstant ||
        kind == spv::OpTypeStruct)
      constant = module.evaluate(chain[i]);
    Id part = module.getPartType(type, constant.value_or(0));
    unsigned numParts = module.getNumParts(type);
    if (i == 1 && vertexArrays.contains(chain[0])) {
      Id word = editor.getWordType();
      Id pointer = editor.emitAccess(parameters, spv::StorageClassUniform, word,
                                     {0, 1, 3});
      chain.operands[i] =
          checkIndex(chain[i], editor.emit(spv::OpLoad, word, {pointer}));
    } else if (kind == spv::OpTypeRuntimeArray) {
      if (storage == spv::StorageClassPhysicalStorageBuffer)
        length = editor.getWord(pointeeArrayLength);
      if (length)
        chain.operands[i] = checkIndex(chain[i], length);
    } else if (!constant || *constant >= numParts) {
      chain.operands[i] = checkIndex(chain[i], editor.getWord(numParts));
    } else if (module.get(part).opcode == spv::OpTypeRuntimeArray &&
               storage != spv::StorageClassPhysicalStorageBuffer) {
      Id block = i == 1 ? chain[0]
                        : editor.emit(spv::OpAccessChain,
                                      editor.getPointer(storage, type),
                                      chain.from(0).take_front(i));
      length = editor.emit(spv::OpArrayLength, editor.getWordType(),
                           {block, uint32_t(*constant)});
    }
    type = part;
  }
  if (module.get(type).opcode == spv::OpTypeRuntimeArray)
    lengths[chain.result] = length;
}

void UndefinedValues::checkDivision(Instruction &op) {
  Operand dividend = getOperand(op[0]), divisor = getOperand(op[1]);
  Id isBad = compare(spv::OpIEqual, divisor, 0);
  if (op.opcode != spv::OpUDiv && op.opcode != spv::OpUMod) {
    Id overflows = editor.emit(
        spv::OpLogicalAnd, editor.getBoolType(divisor.lanes),
        {compare(spv::OpIEqual, dividend, -std::exp2(dividend.scalar.bits - 1)),
         compare(spv::OpIEqual, divisor, -1)});
    isBad = either(isBad, overflows, divisor.lanes);
  }
  record(isBad, divisor.lanes, IntegerDivision);
}

void UndefinedValues::checkRay(const Instruction &op) {
  Operand flags = getOperand(op[2]), start = getOperand(op[5]);
  // Of each of these sets, a ray may have one flag.
  for (uint32_t exclusive : {0xc3, 0x130, 0x300}) {
    Operand count = flags;
    Id type = editor.getType(flags.scalar);
    count.id = editor.emit(
        spv::OpBitCount, type,
        {editor.emit(spv::OpBitwiseAnd, type,
                     {flags.id, editor.getConstant(flags.scalar, exclusive)})});
    record(compare(spv::OpUGreaterThan, count, 1), 1, InvalidRay);
  }
  record(compare(spv::OpFUnordLessThan, start, 0), 1, InvalidRay);
  record(editor.emit(spv::OpFUnordGreaterThan, editor.getBoolType(),
                     {start.id, op[7]}),
         1, InvalidRay);
  for (Id vector : {op[4], op[6]})
    for (spv::Op test : {spv::OpIsNan, spv::OpIsInf})
      record(editor.emit(test, editor.getBoolType(3), {vector}), 3, InvalidRay);
}

void UndefinedValues::findLoopExits(const Instruction &function) {
  loopExits.clear();
  llvm::SmallVector<Id> merges;
  Id block = 0;
  for (const Instruction *op = &function; op->opcode != spv::OpFunctionEnd;
       ++op) {
    if (op->opcode == spv::OpLabel) {
      block = op->result;
      llvm::erase(merges, block);
    } else if (op->opcode == spv::OpLoopMerge) {
      merges.push_back((*op)[0]);
      loopExits.insert((*op)[0]);
    } else if (!merges.empty() &&
               (op->opcode == spv::OpReturn ||
                op->opcode == spv::OpReturnValue ||
                (op->opcode == spv::OpBranch && (*op)[0] == merges.back()))) {
      loopExits.insert(block);
    }
  }
}

/// Makes `branch`, if it can leave a loop, do so once the limit is passed.
void UndefinedValues::limitLoop(Instruction &branch) {
  bool leavesIfTrue = loopExits.contains(branch[1]);
  if (leavesIfTrue == loopExits.contains(branch[2]))
    return;
  // A merge instruction must stay directly before its branch.
  std::optional<Instruction> merge;
  if (llvm::is_contained({spv::OpLoopMerge, spv::OpSelectionMerge},
                         editor.code.back().opcode)) {
    merge = editor.code.back();
    editor.code.pop_back();
  }
  Id word = editor.getWordType(), truth = editor.getBoolType();
  Id limit =
      editor.emit(spv::OpLoad, word,
                  {editor.emitAccess(parameters, spv::StorageClassUniform, word,
                                     {0, 1, 2})});
  Id count = editor.emit(spv::OpLoad, word, {iterations});
  Id test =
      editor.emit(leavesIfTrue ? spv::OpUGreaterThan : spv::OpULessThanEqual,
                  truth, {count, limit});
  branch.operands[0] =
      editor.emit(leavesIfTrue ? spv::OpLogicalOr : spv::OpLogicalAnd, truth,
                  {branch[0], test});
  if (merge)
    editor.code.push_back(*merge);
}

Id UndefinedValues::testConversion(const Instruction &op) {
  Operand value = getOperand(op[0]);
  bool isSigned = op.opcode == spv::OpConvertFToS;
  double limit = std::exp2(module.getScalar(op.type)->bits - isSigned);
  Id isBelow = isSigned ? compare(spv::OpFOrdLessThan, value, -limit)
                        : compare(spv::OpFOrdLessThanEqual, value, -1);
  Id isBad =
      either(isBelow, compare(spv::OpFUnordGreaterThanEqual, value, limit),
             value.lanes);
  record(isBad, value.lanes, FloatToIntRange);
  return isBad;
}

Id UndefinedValues::testExtended(const Instruction &op, unsigned &lanes) {
  Operand x = getOperand(op[2]), y = getOperand(op[3]), z = getOperand(op[4]);
  Id bools = editor.getBoolType(lanes);
  auto isNaN = [&](const Operand &value) {
    return editor.emit(spv::OpIsNan, bools, {value.id});
  };
  auto both = [&](Id a, Id b) {
    return editor.emit(spv::OpLogicalAnd, bools, {a, b});
  };
  switch (op[1]) {
  case GLSLstd450Sqrt:
    return compare(spv::OpFOrdLessThan, x, 0);
  case GLSLstd450InverseSqrt:
  case GLSLstd450Log:
  case GLSLstd450Log2:
    return compare(spv::OpFOrdLessThanEqual, x, 0);
  case GLSLstd450Pow:
    return either(compare(spv::OpFOrdLessThan, x, 0),
                  both(compare(spv::OpFOrdEqual, x, 0),
                       compare(spv::OpFOrdLessThanEqual, y, 0)),
                  lanes);
  case GLSLstd450Asin:
  case GLSLstd450Acos:
    return either(compare(spv::OpFOrdLessThan, x, -1),
                  compare(spv::OpFOrdGreaterThan, x, 1), lanes);
  case GLSLstd450Atanh:
    return either(compare(spv::OpFOrdLessThanEqual, x, -1),
                  compare(spv::OpFOrdGreaterThanEqual, x, 1), lanes);
  case GLSLstd450Acosh:
    return compare(spv::OpFOrdLessThan, x, 1);
  case GLSLstd450Atan2:
    return both(compare(spv::OpFOrdEqual, x, 0),
                compare(spv::OpFOrdEqual, y, 0));
  case GLSLstd450FMin:
  case GLSLstd450FMax:
    return either(isNaN(x), isNaN(y), lanes);
  case GLSLstd450FClamp:
    return either(isNaN(x),
                  editor.emit(spv::OpFUnordGreaterThan, bools, {y.id, z.id}),
                  lanes);
  case GLSLstd450NClamp:
    return editor.emit(spv::OpFOrdGreaterThan, bools, {y.id, z.id});
  case GLSLstd450SClamp:
    return editor.emit(spv::OpSGreaterThan, bools, {y.id, z.id});
  case GLSLstd450UClamp:
    return editor.emit(spv::OpUGreaterThan, bools, {y.id, z.id});
  case GLSLstd450SmoothStep:
    // Reversed edges are undefined too, but shaders rely on the formula.
    return editor.emit(spv::OpFOrdEqual, bools, {x.id, y.id});
  case GLSLstd450Ldexp:
    return either(compare(spv::OpSGreaterThan, y, x.scalar.bits * 2 - 18),
                  compare(spv::OpSLessThan, y, 18 - x.scalar.bits * 2), lanes);
  case GLSLstd450Normalize: {
    Id isZero = compare(spv::OpFOrdEqual, x, 0);
    return std::exchange(lanes, 1) == 1
               ? isZero
               : editor.emit(spv::OpAll, editor.getBoolType(), {isZero});
  }
  default:
    return 0;
  }
}

/// Returns the condition under which the result of `op` is undefined, or 0.
/// `lanes` is the result's, and is changed if the condition's differs.
Id UndefinedValues::testOperands(const Instruction &op, unsigned &lanes) {
  auto getBits = [&] { return module.getScalar(op.type)->bits; };
  switch (op.opcode) {
  case spv::OpFDiv:
  case spv::OpFMod:
  case spv::OpFRem:
    if (module.evaluate(op[1]).value_or(0) << 33)
      return 0;
    return compare(spv::OpFOrdEqual, getOperand(op[1]), 0);
  case spv::OpShiftLeftLogical:
  case spv::OpShiftRightLogical:
  case spv::OpShiftRightArithmetic:
    if (module.get(op[1]).opcode == spv::OpConstant &&
        module.evaluate(op[1]) < getBits())
      return 0;
    return compare(spv::OpUGreaterThanEqual, getOperand(op[1]), getBits());
  case spv::OpBitFieldInsert:
  case spv::OpBitFieldSExtract:
  case spv::OpBitFieldUExtract: {
    Operand offset = getOperand(op[op.operands.size() - 2]);
    Operand count = getOperand(op.operands.back());
    if (offset.scalar.bits != count.scalar.bits)
      return 0;
    Operand end = offset;
    end.id = editor.emit(spv::OpIAdd, editor.getType(end.scalar),
                         {offset.id, count.id});
    lanes = 1;
    Id isBad = compare(spv::OpUGreaterThan, end, getBits());
    for (const Operand &part : {offset, count})
      isBad = either(isBad, compare(spv::OpUGreaterThan, part, getBits()), 1);
    return isBad;
  }
  case spv::OpConvertFToS:
  case spv::OpConvertFToU:
    return testConversion(op);
  case spv::OpImageSampleImplicitLod:
  case spv::OpImageSampleExplicitLod:
  case spv::OpImageSampleDrefImplicitLod:
  case spv::OpImageSampleDrefExplicitLod:
  case spv::OpImageGather:
  case spv::OpImageDrefGather: {
    // Lavapipe multiplies a cube's layer by six before it clamps it.
    const Instruction &image = module.get(module.getTypeOf(op[0])[0]);
    if (image[1] != spv::DimCube || !image[3])
      return 0;
    Operand layer = {0, getOperand(op[1]).scalar, lanes = 1};
    layer.id = editor.emit(spv::OpCompositeExtract,
                           editor.getType(layer.scalar), {op[1], 3});
    return either(compare(spv::OpFOrdGreaterThan, layer, 1e8),
                  compare(spv::OpFOrdLessThan, layer, -1e8), 1);
  }
  case spv::OpExtInst:
    if (module.get(op[0]).getString(0) != "GLSL.std.450")
      return 0;
    return testExtended(op, lanes);
  default:
    return 0;
  }
}

void UndefinedValues::append(Instruction op) {
  if (op.opcode == spv::OpFunction) {
    startFunction();
    opening = &module.get(op.result);
    findLoopExits(*opening);
  } else if (opening && op.opcode != spv::OpFunctionParameter &&
             op.opcode != spv::OpLabel && op.opcode != spv::OpVariable) {
    poisonLocals(*std::exchange(opening, nullptr));
  }

  if (op.isAccessChain()) {
    checkIndices(op);
  } else if (op.opcode == spv::OpVectorExtractDynamic ||
             op.opcode == spv::OpVectorInsertDynamic) {
    op.operands.back() =
        checkIndex(op.operands.back(), editor.getWord(getOperand(op[0]).lanes));
  } else if (llvm::is_contained({spv::OpUDiv, spv::OpSDiv, spv::OpUMod,
                                 spv::OpSRem, spv::OpSMod},
                                op.opcode)) {
    checkDivision(op);
  } else if (op.opcode == spv::OpRayQueryInitializeKHR) {
    checkRay(op);
  } else if (op.opcode == spv::OpBranchConditional) {
    limitLoop(op);
  } else if (op.opcode == spv::OpLoopMerge) {

    Id word = editor.getWordType();
    Id old = editor.emit(spv::OpLoad, word, {iterations});
    Id next = editor.emit(spv::OpIAdd, word, {old, editor.getWord(1)});
    editor.emitVoid(spv::OpStore, {iterations, next});
  }

  unsigned resultLanes = std::max(module.getNumParts(op.type), 1u);
  unsigned lanes = resultLanes;
  Id isUndefined = module.getScalar(op.type) ? testOperands(op, lanes) : Id(0);
  for (size_t i = 0, e = std::min(countValueOperands(op), op.operands.size());
       i < e; ++i)
    if (Id poison = undefs.lookup(op[i]))
      op.operands[i] = poison;
  if (!isUndefined)
    return editor.code.push_back(std::move(op));

  Id computed = editor.emit(op.opcode, op.type, op.operands);
  if (module.getDecoration(op.result, spv::DecorationNoContraction))
    editor.decorate(computed, {spv::DecorationNoContraction});
  if (lanes != resultLanes)
    isUndefined =
        editor.emit(spv::OpCompositeConstruct, editor.getBoolType(resultLanes),
                    llvm::SmallVector<Id>(resultLanes, isUndefined));
  // Values of other blocks may not dominate this one.
  poisons.clear();
  Id poison = makePoison(op.type, /*withMarks=*/false);
  editor.code.push_back(
      {spv::OpSelect, op.type, op.result, {isUndefined, poison, computed}});
}
