//===- Editor.cpp - Add code to a SPIR-V module ---------------------------===//
//
// Sorts a module into sections and builds instructions.
//
//===----------------------------------------------------------------------===//

#include "Editor.h"

#include "llvm/ADT/STLExtras.h"

using namespace mlir::shader::verify;
using llvm::ArrayRef;

static std::vector<uint32_t> makeKey(spv::Op opcode, Id type,
                                     ArrayRef<uint32_t> operands) {
  std::vector<uint32_t> key = {opcode, type};
  llvm::append_range(key, operands);
  return key;
}

Editor::Editor(const Module &module) : module(module), bound(module.bound) {
  for (const Instruction &op : module.instructions) {
    switch (op.opcode) {
    case spv::OpFunction:
      return;
    case spv::OpCapability:
    case spv::OpExtension:
    case spv::OpExtInstImport:
    case spv::OpMemoryModel:
    case spv::OpEntryPoint:
    case spv::OpExecutionMode:
    case spv::OpExecutionModeId:
      preamble.push_back(op);
      break;
    case spv::OpDecorate:
    case spv::OpMemberDecorate:
    case spv::OpDecorationGroup:
    case spv::OpGroupDecorate:
    case spv::OpGroupMemberDecorate:
      annotations.push_back(op);
      break;
    case spv::OpString:
    case spv::OpExtInst:
      break;
    case spv::OpTypeVoid:
    case spv::OpTypeBool:
    case spv::OpTypeInt:
    case spv::OpTypeFloat:
    case spv::OpTypeVector:
    case spv::OpTypeFunction:
      interned[makeKey(op.opcode, 0, op.operands)] = op.result;
      [[fallthrough]];
    default:
      if (op.result || op.opcode == spv::OpTypeForwardPointer)
        globals.push_back(op);
    }
  }
}

Id Editor::emit(spv::Op opcode, Id type, ArrayRef<uint32_t> operands) {
  code.push_back({opcode, type, makeId(), llvm::to_vector<4>(operands)});
  return code.back().result;
}

void Editor::emitVoid(spv::Op opcode, ArrayRef<uint32_t> operands) {
  code.push_back({opcode, 0, 0, llvm::to_vector<4>(operands)});
}

void Editor::beginFunction(Id function) {
  Id type = intern(spv::OpTypeFunction, 0, {getVoid()});
  code.push_back({spv::OpFunction, getVoid(), function, {0, type}});
  emit(spv::OpLabel, 0, {});
}

void Editor::endFunction() {
  emitVoid(spv::OpReturn);
  emitVoid(spv::OpFunctionEnd);
}

Id Editor::declare(spv::Op opcode, Id type, ArrayRef<uint32_t> operands) {
  globals.push_back({opcode, type, makeId(), llvm::to_vector<4>(operands)});
  return globals.back().result;
}

Id Editor::intern(spv::Op opcode, Id type, ArrayRef<uint32_t> operands) {
  Id &id = interned[makeKey(opcode, type, operands)];
  if (!id)
    id = declare(opcode, type, operands);
  return id;
}

void Editor::decorate(Id id, ArrayRef<uint32_t> decoration) {
  annotations.push_back({spv::OpDecorate, 0, 0, {id}});
  llvm::append_range(annotations.back().operands, decoration);
}

Id Editor::getType(Scalar scalar, unsigned lanes) {
  if (lanes > 1)
    return intern(spv::OpTypeVector, 0, {getType(scalar), lanes});
  if (scalar.kind == Scalar::Bool)
    return intern(spv::OpTypeBool, 0, {});
  if (scalar.isFloat())
    return intern(spv::OpTypeFloat, 0, {scalar.bits});
  return intern(spv::OpTypeInt, 0,
                {scalar.bits, scalar.kind == Scalar::Signed});
}

Id Editor::getConstant(Scalar scalar, uint64_t bits, unsigned lanes) {
  Id type = getType(scalar, lanes);
  if (lanes > 1)
    return intern(spv::OpConstantComposite, type,
                  llvm::SmallVector<Id>(lanes, getConstant(scalar, bits)));
  if (scalar.bits == 64)
    return intern(spv::OpConstant, type,
                  {uint32_t(bits), uint32_t(bits >> 32)});
  if (scalar.kind != Scalar::Signed)
    bits &= ~uint64_t(0) >> (64 - scalar.bits);
  return intern(spv::OpConstant, type, {uint32_t(bits)});
}

Id Editor::addVariable(spv::StorageClass storage, Id type, Id initializer) {
  Id variable = declare(spv::OpVariable, getPointer(storage, type), {storage});
  if (initializer)
    globals.back().operands.push_back(initializer);
  return variable;
}

Id Editor::emitAccess(Id variable, uint32_t storage, Id type,
                      ArrayRef<uint32_t> path) {
  if (path.empty())
    return variable;
  llvm::SmallVector<Id> operands = {variable};
  for (uint32_t index : path)
    operands.push_back(getWord(index));
  return emit(spv::OpAccessChain, getPointer(storage, type), operands);
}

static spv::Op getResize(Scalar scalar) {
  return scalar.isFloat()                ? spv::OpFConvert
         : scalar.kind == Scalar::Signed ? spv::OpSConvert
                                         : spv::OpUConvert;
}

Id Editor::emitFromWord(Id word, Scalar scalar) {
  if (scalar.kind == Scalar::Bool) {
    Id bit = emit(spv::OpBitwiseAnd, getWordType(), {word, getWord(1)});
    return emit(spv::OpINotEqual, getBoolType(), {bit, getWord(0)});
  }
  if (scalar.kind != Scalar::Unsigned)
    word = emit(spv::OpBitcast, getType(scalar.widen()), {word});
  return scalar.bits == 32 ? word
                           : emit(getResize(scalar), getType(scalar), {word});
}

Id Editor::emitToWord(Id value, Scalar scalar) {
  if (scalar.kind == Scalar::Bool)
    return emit(spv::OpSelect, getWordType(), {value, getWord(1), getWord(0)});
  if (scalar.bits != 32)
    value = emit(getResize(scalar), getType(scalar.widen()), {value});
  return scalar.kind == Scalar::Unsigned
             ? value
             : emit(spv::OpBitcast, getWordType(), {value});
}

std::vector<uint32_t> Editor::encode() const {
  // From 1.3 the storage buffer class needs no extension.
  std::vector<uint32_t> words = {
      spv::MagicNumber, std::max(module.version, 0x10300u), 0, bound, 0};
  for (const auto *section : {&preamble, &annotations, &globals, &code})
    for (const Instruction &op : *section)
      op.encode(words);
  return words;
}
