//===- Mutator.cpp - Damages SPIR-V modules -------------------------------===//

#include "Mutator.h"
#include "ShaderDialect/Support/SPIRVGrammar.h"
#include "llvm/ADT/STLExtras.h"

#include <random>

using namespace mlir;
using namespace mlir::shader;

static constexpr size_t kHeaderWords = 5;

namespace {
class Mutator {
public:
  Mutator(std::vector<uint32_t> &words, std::mt19937 &random);

  void mutate();

private:
  struct Instruction {
    size_t start;
    size_t size;
    uint32_t opcode;
    /// 0 where it has none.
    uint32_t type = 0;
    uint32_t result = 0;
  };

  void changeWord();
  void changeNumber();
  void changeId();
  void changeOpcode();
  void changeStorageClass();
  void changeDeclaration();
  void changeEnumerant();
  void swapOperands();
  void resize();
  void erase();
  void repeat();
  void move();

  /// The standard's distributions differ between libraries.
  size_t below(size_t bound) { return random() % bound; }
  const Instruction &pick() { return instructions[below(instructions.size())]; }
  uint32_t &pickOperand(const Instruction &from) {
    return words[from.start + (from.size > 1 ? 1 + below(from.size - 1) : 0)];
  }
  auto at(size_t index) { return words.begin() + index; }

  std::vector<uint32_t> &words;
  std::mt19937 &random;
  std::vector<Instruction> instructions;
};
} // namespace

Mutator::Mutator(std::vector<uint32_t> &words, std::mt19937 &random)
    : words(words), random(random) {
  for (size_t start = kHeaderWords; start < words.size();) {
    Instruction next{start, words[start] >> 16, words[start] & 0xffff};
    if (!next.size || next.size > words.size() - start)
      break;
    const grammar::Instruction *info = grammar::findInstruction(next.opcode);
    if (info && info->hasResult && next.size > 1u + info->hasType) {
      next.type = info->hasType ? words[start + 1] : 0;
      next.result = words[start + 1 + info->hasType];
    }
    instructions.push_back(next);
    start += next.size;
  }
}

void Mutator::changeWord() {
  uint32_t &word = words[below(words.size())];
  word = below(2) ? word ^ 1u << below(32) : random();
}

void Mutator::changeNumber() {
  static constexpr uint32_t kEdges[] = {0xff,       0xffff,     0x10000,
                                        0x3fffffff, 0x7fffffff, 0x80000000,
                                        0x7f800000, 0xfffffffe, 0xffffffff};
  uint32_t &word = pickOperand(pick());
  switch (below(3)) {
  case 0:
    word = kEdges[below(std::size(kEdges))];
    return;
  case 1:
    word = below(17);
    return;
  default:
    word += below(2) ? 1 : -1;
  }
}

/// Puts for one id another of the same type, or a type for a type.
void Mutator::changeId() {
  const Instruction &user = pick();
  uint32_t &word = pickOperand(user);
  auto old = llvm::find_if(instructions, [&](const Instruction &instruction) {
    return instruction.result == word;
  });
  bool keepsType = old != instructions.end() && below(4);
  std::vector<uint32_t> ids;
  for (const Instruction &other : instructions)
    if (other.result && (!keepsType || other.type == old->type) &&
        (other.start < user.start ||
         other.opcode == uint32_t(spv::Op::OpLabel)))
      ids.push_back(other.result);
  if (!ids.empty() && word != user.result)
    word = ids[below(ids.size())];
}

/// The opcodes of the core grammar. Those of extensions lie far apart.
static ArrayRef<uint32_t> getOpcodes() {
  static const std::vector<uint32_t> opcodes = [] {
    std::vector<uint32_t> known;
    for (uint32_t opcode = 0; opcode <= UINT16_MAX; ++opcode)
      if (grammar::findInstruction(opcode))
        known.push_back(opcode);
    return known;
  }();
  return opcodes;
}

/// Puts for one opcode another with the same number of operands.
void Mutator::changeOpcode() {
  const Instruction &instruction = pick();
  const grammar::Instruction *old =
      grammar::findInstruction(instruction.opcode);
  for (unsigned attempt = 0; old && attempt < 64; ++attempt) {
    uint32_t opcode = below(2) ? old->opcode + below(17) - 8
                               : getOpcodes()[below(getOpcodes().size())];
    const grammar::Instruction *info =
        grammar::findInstruction(opcode & 0xffff);
    if (info && info->hasType == old->hasType &&
        info->hasResult == old->hasResult &&
        info->operands.size() == old->operands.size()) {
      words[instruction.start] = instruction.size << 16 | info->opcode;
      return;
    }
  }
}

/// Puts for one storage class another, everywhere, so that types still agree.
void Mutator::changeStorageClass() {
  std::vector<uint32_t *> classes;
  for (const Instruction &instruction : instructions) {
    const grammar::Instruction *info =
        grammar::findInstruction(instruction.opcode);
    // Pointer types and variables have it straight after their result.
    if (!info || info->operands.empty() ||
        info->operands[0].kind != grammar::Kind::StorageClass)
      continue;
    if (size_t place = 1 + info->hasType + info->hasResult;
        place < instruction.size)
      classes.push_back(&words[instruction.start + place]);
  }
  if (classes.empty())
    return;
  uint32_t old = *classes[below(classes.size())];
  uint32_t other = below(uint32_t(spv::StorageClass::StorageBuffer) + 1);
  for (uint32_t *word : classes)
    if (*word == old)
      *word = other;
}

/// Changes a number in a mode, decoration or type, which are a small share of
/// a module but have many of its rules.
void Mutator::changeDeclaration() {
  std::vector<const Instruction *> declarations;
  for (const Instruction &instruction : instructions) {
    using enum spv::Op;
    auto opcode = spv::Op(instruction.opcode);
    if ((opcode >= OpEntryPoint && opcode <= OpTypeStruct) ||
        llvm::is_contained({OpDecorate, OpMemberDecorate, OpDecorateId,
                            OpMemberDecorateIdEXT, OpExecutionModeId,
                            OpTypeCooperativeMatrixKHR, OpTypeBufferEXT},
                           opcode))
      declarations.push_back(&instruction);
  }
  if (!declarations.empty())
    pickOperand(*declarations[below(declarations.size())]) =
        below(below(2) ? 8 : 48);
}

/// Puts for one mode, decoration or builtin any other that the grammar has.
void Mutator::changeEnumerant() {
  std::vector<std::pair<uint32_t *, grammar::Kind>> places;
  for (const Instruction &instruction : instructions) {
    auto opcode = spv::Op(instruction.opcode);
    if (instruction.size < 3)
      continue;
    uint32_t *word = &words[instruction.start + 2];
    if (opcode == spv::Op::OpExecutionMode)
      places.emplace_back(word, grammar::Kind::ExecutionMode);
    else if (opcode == spv::Op::OpDecorate && instruction.size > 3 &&
             spv::Decoration(*word) == spv::Decoration::BuiltIn)
      places.emplace_back(word + 1, grammar::Kind::BuiltIn);
    else if (opcode == spv::Op::OpDecorate)
      places.emplace_back(word, grammar::Kind::Decoration);
  }
  if (places.empty())
    return;
  auto [word, kind] = places[below(places.size())];
  ArrayRef<grammar::Enumerant> choices = getKindInfo(kind).enumerants;
  *word = choices[below(choices.size())].value;
}

void Mutator::swapOperands() {
  const Instruction &instruction = pick();
  uint32_t &first = pickOperand(instruction);
  std::swap(first, pickOperand(instruction));
}

void Mutator::resize() {
  const Instruction &instruction = pick();
  size_t end = instruction.start + instruction.size;
  if (instruction.size > 1 && below(2)) {
    words[instruction.start] -= 1 << 16;
    words.erase(at(end - 1));
  } else {
    uint32_t extra = pickOperand(instruction);
    words[instruction.start] += 1 << 16;
    words.insert(at(end), extra);
  }
}

void Mutator::erase() {
  const Instruction &instruction = pick();
  words.erase(at(instruction.start), at(instruction.start + instruction.size));
}

void Mutator::repeat() {
  const Instruction &instruction = pick();
  std::vector<uint32_t> copy(at(instruction.start),
                             at(instruction.start + instruction.size));
  // The id bound is the first id that is free.
  if (instruction.result)
    copy[instruction.type ? 2 : 1] = words[3]++;
  words.insert(at(pick().start), copy.begin(), copy.end());
}

void Mutator::move() {
  const Instruction &instruction = pick();
  size_t start = instruction.start, end = start + instruction.size;
  size_t target = pick().start;
  if (target < start)
    std::rotate(at(target), at(start), at(end));
  else if (target > start)
    std::rotate(at(start), at(end), at(target));
}

void Mutator::mutate() {
  static constexpr void (Mutator::*kChanges[])() = {
      &Mutator::changeId,
      &Mutator::changeId,
      &Mutator::changeId,
      &Mutator::changeId,
      &Mutator::changeNumber,
      &Mutator::changeNumber,
      &Mutator::changeOpcode,
      &Mutator::changeOpcode,
      &Mutator::changeWord,
      &Mutator::swapOperands,
      &Mutator::resize,
      &Mutator::erase,
      &Mutator::repeat,
      &Mutator::move,
      &Mutator::changeStorageClass,
      &Mutator::changeEnumerant,
      &Mutator::changeDeclaration,
      &Mutator::changeDeclaration};
  if (!instructions.empty())
    (this->*kChanges[below(std::size(kChanges))])();
  else if (!words.empty())
    changeWord();
}

void shader::damageModule(std::vector<uint32_t> &words, uint32_t seed) {
  std::mt19937 random(seed);
  for (unsigned changes = 1 + random() % 3; changes; --changes)
    Mutator(words, random).mutate();
}
