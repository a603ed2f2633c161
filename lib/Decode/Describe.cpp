//===- Describe.cpp - Says where an instruction is ------------------------===//

#include "Decoder.h"
#include "llvm/ADT/StringExtras.h"

using namespace mlir;
using namespace mlir::shader;
using namespace mlir::shader::decoding;

/// Calls `visit` with each whole instruction, until it gives false.
static void forEachInstruction(Words words, function_ref<bool(Words)> visit) {
  words = words.drop_front(std::min<size_t>(words.size(), kHeaderWords));
  while (!words.empty()) {
    uint32_t count = words[0] >> 16;
    if (!count || count > words.size() || !visit(words.take_front(count)))
      return;
    words = words.drop_front(count);
  }
}

/// The name of `id` in quotes, or else `%id`.
static std::string describeId(Words module, uint32_t id) {
  std::string text = "%" + std::to_string(id);
  forEachInstruction(module, [&](Words words) {
    if (spv::Op(words[0] & 0xffff) != spv::Op::OpName || words.size() < 3 ||
        words[1] != id || !(words[2] & 0xff))
      return true;
    words = words.drop_front(2);
    text = "\"";
    llvm::raw_string_ostream stream(text);
    llvm::printEscapedString(takeString(words), stream);
    stream << '"';
    return false;
  });
  return text;
}

std::string shader::describeLocation(Location loc, ArrayRef<uint32_t> words) {
  uint32_t number = decoded::InstructionLocations::getNumber(loc).value_or(0);
  if (!number)
    return {};
  uint32_t seen = 0, function = 0;
  Words found;
  forEachInstruction(words, [&](Words instruction) {
    if (spv::Op(instruction[0] & 0xffff) == spv::Op::OpFunction &&
        instruction.size() > 2)
      function = instruction[2];
    if (++seen == number)
      found = instruction;
    return found.empty();
  });

  std::string text;
  if (const auto *info = found.empty()
                             ? nullptr
                             : grammar::findInstruction(found[0] & 0xffff)) {
    if (unsigned at = 1 + info->hasType; info->hasResult && at < found.size())
      text = describeId(words, found[at]) + " = ";
    text += info->name.str() + ", ";
  }
  text += "instruction " + std::to_string(number);
  if (function)
    text += ", in function " + describeId(words, function);
  return text;
}
