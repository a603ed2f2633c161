//===- Declarations.cpp - Where global variables are declared -------------===//
//
// glslang gives a global variable no line, and writes it when it is first used.
// The expanded source tells both where it was declared, and in which order.
//
//===----------------------------------------------------------------------===//

#include "Escapes.h"
#include "Expansion.h"
#include "llvm/ADT/DenseMap.h"

#include <spirv/unified1/spirv.hpp>

#include <map>

using namespace mlir::shader;
using namespace mlir::shader::glsl;
using llvm::StringRef;
using Words = llvm::ArrayRef<uint32_t>;

constexpr size_t kHeaderWords = 5, kBoundWord = 3;

/// The token that first declares each name outside all brackets.
static llvm::StringMap<const Token *>
findDeclarations(llvm::ArrayRef<Token> tokens) {
  llvm::StringMap<const Token *> found;
  int depth = 0;
  auto isOneOf = [](const Token &token, StringRef marks) {
    return token.text.size() == 1 && marks.contains(token.text[0]);
  };
  for (const auto &[token, next] :
       llvm::zip(tokens, tokens.drop_front(!tokens.empty()))) {
    depth += isOneOf(token, "([{") - isOneOf(token, ")]}");
    if (!depth && token.isName() && isOneOf(next, ";,[={"))
      found.try_emplace(token.text, &token);
  }
  return found;
}

static spv::Op getOp(Words instruction) {
  return spv::Op(instruction[0] & spv::OpCodeMask);
}

static void append(std::vector<uint32_t> &words, spv::Op op, Words operands) {
  words.push_back((operands.size() + 1) << spv::WordCountShift | op);
  llvm::append_range(words, operands);
}

namespace {
class Annotator {
public:
  Annotator(const Expansion &expansion, Words module)
      : expansion(expansion), declarations(findDeclarations(expansion.tokens)),
        module(module), bound(module[kBoundWord]) {}

  /// Fails if the module is malformed, which the importer then reports.
  bool readGlobals();
  std::vector<uint32_t> write(bool reorders);

private:
  const Token *findDeclaration(Words variable) const;
  uint32_t getFileId(const Token &token);
  void writeVariable(std::vector<uint32_t> &words, Words variable);

  const Expansion &expansion;
  llvm::StringMap<const Token *> declarations;
  Words module;
  uint32_t bound;
  /// The instructions before the first function and its line.
  std::vector<Words> globals;
  /// The keys are wider than ids, so that none is a reserved one.
  llvm::DenseMap<uint64_t, std::string> names;
  llvm::DenseMap<uint64_t, uint32_t> pointees;
  llvm::StringMap<uint32_t> fileIds;
  std::vector<uint32_t> newStrings;
};
} // namespace

bool Annotator::readGlobals() {
  for (Words rest = module.drop_front(kHeaderWords);
       !rest.empty() && getOp(rest) != spv::OpFunction;) {
    size_t size = rest[0] >> spv::WordCountShift;
    spv::Op op = getOp(rest);
    if (!size || size > rest.size() || (op == spv::OpVariable && size < 4))
      return false;
    Words words = globals.emplace_back(rest.take_front(size));
    rest = rest.drop_front(size);
    if (size < 3)
      continue;
    if (op == spv::OpName)
      names[words[1]] = readString(words.drop_front(2));
    else if (op == spv::OpString)
      fileIds[readString(words.drop_front(2))] = words[1];
    else if (op == spv::OpTypePointer)
      pointees[words[1]] = words.back();
  }
  while (!globals.empty() && getOp(globals.back()) == spv::OpLine)
    globals.pop_back();
  return !fileIds.empty();
}

const Token *Annotator::findDeclaration(Words variable) const {
  std::string name = names.lookup(variable[2]);
  // A block need not have an instance name, and is then no array.
  if (name.empty())
    name = names.lookup(pointees.lookup(variable[1]));
  return declarations.lookup(name);
}

uint32_t Annotator::getFileId(const Token &token) {
  StringRef path = expansion.files[token.file]->path;
  auto [entry, isNew] = fileIds.try_emplace(path, bound);
  if (isNew) {
    std::vector<uint32_t> operands = {bound++};
    appendString(path, operands);
    append(newStrings, spv::OpString, operands);
  }
  return entry->second;
}

void Annotator::writeVariable(std::vector<uint32_t> &words, Words variable) {
  const Token *token = findDeclaration(variable);
  if (token)
    append(words, spv::OpLine, {getFileId(*token), token->line, 0});
  llvm::append_range(words, variable);
  if (token)
    append(words, spv::OpNoLine, {});
}

std::vector<uint32_t> Annotator::write(bool reorders) {
  std::vector<uint32_t> words = module.take_front(kHeaderWords);
  std::multimap<const Token *, Words> moved;
  size_t stringsEnd = 0;
  for (Words instruction : globals) {
    if (getOp(instruction) != spv::OpVariable)
      llvm::append_range(words, instruction);
    else if (reorders)
      moved.emplace(findDeclaration(instruction), instruction);
    else
      writeVariable(words, instruction);
    if (getOp(instruction) == spv::OpString)
      stringsEnd = words.size();
  }
  // Only functions refer to variables, so these can follow all else.
  for (Words variable : llvm::make_second_range(moved))
    writeVariable(words, variable);
  words.insert(words.begin() + stringsEnd, newStrings.begin(),
               newStrings.end());
  llvm::append_range(words, Words(globals.back().end(), module.end()));
  words[kBoundWord] = bound;
  return words;
}

void glsl::placeDeclarations(const Expansion &expansion, bool reorders,
                             std::vector<uint32_t> &module) {
  Annotator annotator(expansion, module);
  if (annotator.readGlobals())
    module = annotator.write(reorders);
}
