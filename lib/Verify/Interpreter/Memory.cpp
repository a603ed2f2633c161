//===- Memory.cpp - Pointers, loads, stores and atomics -------------------===//
//
// Variables hold words, and buffers bytes at their declared offsets. Every
// access that another invocation could meet is shown to the race detector.
//
//===----------------------------------------------------------------------===//

#include "Invocation.h"

#include "llvm/Support/MathExtras.h"

#include <cmath>
#include <cstring>

using namespace mlir::shader::verify;
using namespace mlir::shader::verify::interpreter;

constexpr Races::Access plainLoad = {}, plainStore = {.writes = true};

Pointer Invocation::getPointer(Id value) const {
  Pointer pointer = {};
  static_assert(sizeof pointer == 2 * sizeof(Word));
  std::memcpy(static_cast<void *>(&pointer), get(value), sizeof pointer);
  return pointer;
}

void Invocation::setPointer(Id value, Pointer pointer) {
  std::memcpy(get(value), &pointer, sizeof pointer);
}

/// Moves `pointer` and `type` to the part `index`.
void Invocation::step(Pointer &pointer, Id &type, uint32_t index) const {
  const Entry &whole = program[type];
  uint32_t word = program.descend(type, index);
  if (pointer.isInWords()) {
    pointer.address += word;
    return;
  }
  uint64_t stride = whole.stride;
  if (whole.op->opcode == spv::OpTypeStruct) {
    pointer.address += whole.members[index].offset;
    pointer.matrices = whole.members[index].matrices;
  } else if (whole.op->opcode == spv::OpTypeMatrix ||
             whole.op->opcode == spv::OpTypeVector) {
    bool isMajor = (whole.op->opcode == spv::OpTypeVector) ==
                   bool(pointer.matrices.isRowMajor);
    stride = isMajor ? pointer.matrices.stride : whole.scalar.getBytes();
  } else if (!stride) {
    // Only an array of buffers has no stride.
    stride = uint64_t(1) << 32;
    for (Id inner = type; program[inner].op->opcode == spv::OpTypeArray;
         inner = (*program[inner].op)[0])
      stride *= program[inner].count;
  }
  pointer.address += index * stride;
}

/// Returns the distance between the neighbours that `pointer` can step to.
uint64_t Invocation::getStride(Id pointer) const {
  const Entry &pointee = program[program.getPointee(pointer)];
  if (getPointer(pointer).isInWords())
    return pointee.size;
  if (uint32_t stride = program.getTypeOf(pointer).stride)
    return stride;
  // `OpPtrDiff` needs no decoration.
  return forEachField(program.module, pointee.op->result, 0,
                      [](Field, const llvm::Twine &) {});
}

uint32_t Invocation::getLength(Pointer pointer, const Entry &array) const {
  bool isShared = pointer.isInSharedBytes();
  if (array.op->opcode != spv::OpTypeRuntimeArray || !array.stride ||
      (!isShared && pointer.getMemory() >= world.inputs.memory.size()))
    return array.count;
  size_t size = isShared ? world.sharedBytes.size()
                         : world.inputs.memory[pointer.getMemory()].size;
  return (size - std::min<size_t>(size, uint32_t(pointer.address))) /
         array.stride;
}

void Invocation::followChain(const Instruction &op) {
  Pointer pointer = getPointer(op[0]);
  Id type = program.getPointee(op[0]);
  if (!op.isAccessChain())
    pointer.address += getSigned(op[1]) * getStride(op[0]);
  for (Id index : op.from(op.isAccessChain() ? 1 : 2))
    step(pointer, type, checkIndex(index, getLength(pointer, program[type])));
  setPointer(op.result, pointer);
}

void Invocation::transferScalar(Pointer pointer, Scalar scalar, Word &value,
                                Races::Access access) {
  uint64_t index = pointer.getMemory();
  size_t offset = uint32_t(pointer.address), size = scalar.getBytes();
  const Memory *memory = index < world.inputs.memory.size()
                             ? &world.inputs.memory[index]
                             : nullptr;
  bool isShared = pointer.isInSharedBytes();
  size_t end = isShared ? world.sharedBytes.size() : 0;
  // Past the end of a pointee there is some slack.
  if (memory)
    end =
        memory->resource && memory->size ? memory->size : memory->bytes.size();
  if (offset + size > end)
    return fail(Outputs::WildAccess, "memory is accessed out of bounds");
  uint8_t *bytes =
      &(isShared ? world.sharedBytes : world.result.memory[index])[offset];
  access.changes = access.writes && std::memcmp(bytes, &value, size);
  if (!access.writes)
    std::memcpy(&(value = 0), bytes, size);
  else if (!isHelper)
    std::memcpy(bytes, &value, size);
  if (isShared)
    world.races.note(pointer.address, SharedMemory, clock, access);
  else if (program.interface.writesMemory && !isHelper)
    world.races.note(pointer.address, memory->isImage() ? Images : Buffers,
                     clock, access);
}

void Invocation::transfer(Pointer pointer, Id type, Word *value,
                          Races::Access access) {
  const Entry &whole = program[type];
  if (!pointer.isInWords()) {
    if (whole.op->opcode == spv::OpTypePointer && !access.writes)
      value[1] = 0;
    if (!whole.count && whole.size)
      transferScalar(pointer, whole.scalar, *value, access);
    for (uint32_t i = 0; i < whole.count; ++i) {
      Pointer part = pointer;
      Id partType = type;
      step(part, partType, i);
      transfer(part, partType, value, access);
      value += program[partType].size;
    }
    return;
  }
  uint64_t first = uint32_t(pointer.address);
  if (pointer.address >> 32 == 0 || first < pointer.bounds.begin ||
      first + whole.size > pointer.bounds.end)
    return fail(Outputs::WildAccess, "memory is accessed out of bounds");
  bool isShared = pointer.address >> 32 == SharedWords;
  Word *contents = (isShared ? world.shared : words).data() + first;
  for (uint32_t i = 0; isShared && i < whole.size; ++i) {
    access.changes = access.writes && contents[i] != value[i];
    world.races.note(pointer.address + i, SharedMemory, clock, access);
  }
  if (access.writes)
    std::copy_n(value, whole.size, contents);
  else
    std::copy_n(contents, whole.size, value);
}

/// GLSL's `v.zw` loads all of `v`, while other threads may store to `v.x`.
void Invocation::load(const Instruction &op) {
  Pointer pointer = getPointer(op[0]);
  if (pointer.address >> 32 == OwnWords ||
      program[op.type].op->opcode != spv::OpTypeVector)
    return transfer(pointer, op.type, get(op.result), plainLoad);
  for (uint32_t lane = 0; lane < program[op.type].count; ++lane) {
    Pointer component = pointer;
    Id type = op.type;
    step(component, type, lane);
    transfer(component, type, get(op.result) + lane,
             {.isIdle = !(program[op.result].usedLanes >> lane & 1)});
  }
}

void Invocation::copyBytes(const Instruction &op) {
  Pointer to = getPointer(op[0]), from = getPointer(op[1]);
  if (to.isInWords() || from.isInWords())
    return refuse(op);
  constexpr Scalar byte = {Scalar::Unsigned, 8};
  for (Word left = *get(op[2]), value = 0; left && state != Done;
       --left, ++from.address, ++to.address) {
    transferScalar(from, byte, value, plainLoad);
    transferScalar(to, byte, value, plainStore);
  }
}

void Invocation::executeAtomic(const Instruction &op) {
  Pointer pointer = getPointer(op[0]);
  // The pointer may be untyped.
  Id type = program[op.result ? op.result : op.operands.back()].op->type;
  Scalar scalar = program[type].scalar;
  // The texel is outside its image.
  if (!pointer.address) {
    if (op.result)
      *get(op.result) = undefinedIf(true, op, 0);
    return;
  }
  Word old = 0, given = *get(op.operands.back()), updated = given;
  if (op.result) {
    transfer(pointer, type, &old, {.isAtomic = true});
    *get(op.result) = undefinedIf(isHelper, op, old);
  }
  bool isLess = llvm::SignExtend64(old, scalar.bits) <
                llvm::SignExtend64(given, scalar.bits);
  auto decode = [&](Word word) { return scalar.decodeFloat(word); };
  switch (op.opcode) {
  case spv::OpAtomicLoad:
    return;
  case spv::OpAtomicCompareExchange:
  case spv::OpAtomicCompareExchangeWeak:
    updated = old == given ? *get(op[4]) : old;
    break;
  case spv::OpAtomicIIncrement:
    updated = old + 1;
    break;
  case spv::OpAtomicIDecrement:
    updated = old - 1;
    break;
  case spv::OpAtomicIAdd:
    updated = old + given;
    break;
  case spv::OpAtomicISub:
    updated = old - given;
    break;
  case spv::OpAtomicSMin:
  case spv::OpAtomicSMax:
    updated = isLess == (op.opcode == spv::OpAtomicSMin) ? old : given;
    break;
  case spv::OpAtomicUMin:
  case spv::OpAtomicUMax:
    updated = (old < given) == (op.opcode == spv::OpAtomicUMin) ? old : given;
    break;
  case spv::OpAtomicAnd:
    updated = old & given;
    break;
  case spv::OpAtomicOr:
    updated = old | given;
    break;
  case spv::OpAtomicXor:
    updated = old ^ given;
    break;
  case spv::OpAtomicFAddEXT:
    updated = scalar.encodeFloat(getFloats(op).add(decode(old), decode(given)));
    break;
  case spv::OpAtomicFMinEXT:
    updated = scalar.encodeFloat(std::fmin(decode(old), decode(given)));
    break;
  case spv::OpAtomicFMaxEXT:
    updated = scalar.encodeFloat(std::fmax(decode(old), decode(given)));
    break;
  default:
    break;
  }
  updated = truncate(updated, scalar);
  transfer(pointer, type, &updated, {.writes = true, .isAtomic = true});
}

bool Invocation::executeMemory(const Instruction &op) {
  switch (op.opcode) {
  case spv::OpLoad:
    load(op);
    break;
  case spv::OpStore:
    transfer(getPointer(op[0]), program[op[1]].op->type, get(op[1]),
             plainStore);
    break;
  case spv::OpCopyMemorySized:
    copyBytes(op);
    break;
  case spv::OpCopyMemory: {
    Id type = program.getPointee(op[1]);
    std::vector<Word> value(program[type].size);
    transfer(getPointer(op[1]), type, value.data(), plainLoad);
    transfer(getPointer(op[0]), program.getPointee(op[0]), value.data(),
             plainStore);
    break;
  }
  case spv::OpAccessChain:
  case spv::OpInBoundsAccessChain:
  case spv::OpPtrAccessChain:
  case spv::OpInBoundsPtrAccessChain:
    followChain(op);
    break;
  case spv::OpArrayLength: {
    Pointer pointer = getPointer(op[0]);
    Id type = program.getPointee(op[0]);
    step(pointer, type, op[1]);
    *get(op.result) = getLength(pointer, program[type]);
    break;
  }
  case spv::OpPtrEqual:
  case spv::OpPtrNotEqual:
    *get(op.result) =
        (*get(op[0]) == *get(op[1])) == (op.opcode == spv::OpPtrEqual);
    break;
  case spv::OpPtrDiff:
    *get(op.result) = truncate(int64_t(*get(op[0]) - *get(op[1])) /
                                   std::max<int64_t>(getStride(op[0]), 1),
                               program[op.result].scalar);
    break;
  default:
    if (!isAtomic(op.opcode))
      return false;
    executeAtomic(op);
  }
  return true;
}
