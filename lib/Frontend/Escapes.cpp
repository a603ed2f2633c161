//===- Escapes.cpp - Carries text other than ASCII through glslang --------===//

#include "Escapes.h"
#include "llvm/ADT/StringExtras.h"

#include <spirv/unified1/spirv.hpp>

using namespace mlir::shader;
using llvm::StringRef;

/// Goes before two hexadecimal digits. Like what it stands for, it is an error
/// outside comments and strings.
constexpr unsigned char kEscape = 0x7f;

std::string glsl::escape(StringRef text) {
  std::string escaped;
  escaped.reserve(text.size());
  for (unsigned char c : text) {
    if (c < kEscape)
      escaped += c;
    else
      escaped += {kEscape, llvm::hexdigit(c >> 4), llvm::hexdigit(c & 15)};
  }
  return escaped;
}

std::string glsl::unescape(StringRef text) {
  std::string plain;
  for (size_t at = 0; at < text.size(); ++at) {
    uint8_t c = text[at];
    if (c == kEscape && at + 2 < text.size() &&
        llvm::tryGetHexFromNibbles(text[at + 1], text[at + 2], c))
      at += 2;
    plain += c;
  }
  return plain;
}

std::string glsl::prepareText(StringRef contents) {
  contents.consume_front("\xEF\xBB\xBF");
  return escape(contents);
}

void glsl::appendString(StringRef text, std::vector<uint32_t> &words) {
  size_t first = words.size();
  words.resize(first + text.size() / 4 + 1);
  for (auto [i, c] : llvm::enumerate(text))
    words[first + i / 4] |= uint32_t(uint8_t(c)) << i % 4 * 8;
}

std::string glsl::readString(llvm::ArrayRef<uint32_t> words) {
  std::string text;
  for (size_t i = 0; i < 4 * words.size(); ++i)
    if (char c = words[i / 4] >> i % 4 * 8)
      text += c;
  return text;
}

void glsl::restoreStrings(std::vector<uint32_t> &module) {
  constexpr size_t kHeaderWords = 5, kSourceWordsBeforeText = 4;
  llvm::ArrayRef<uint32_t> rest = module;
  std::vector<uint32_t> restored = rest.take_front(kHeaderWords);
  for (rest = rest.drop_front(kHeaderWords); !rest.empty();) {
    uint32_t opcode = rest[0] & spv::OpCodeMask;
    llvm::ArrayRef<uint32_t> words =
        rest.take_front(rest[0] >> spv::WordCountShift);
    // These come before all code, where a word count may have overflowed.
    if (words.empty() || opcode == spv::OpName)
      break;
    rest = rest.drop_front(words.size());
    if (opcode == spv::OpSourceContinued)
      continue;
    size_t first = restored.size();
    if (opcode == spv::OpString && words.size() > 2) {
      llvm::append_range(restored, words.take_front(2));
      appendString(unescape(readString(words.drop_front(2))), restored);
    } else {
      llvm::append_range(restored,
                         opcode == spv::OpSource
                             ? words.take_front(kSourceWordsBeforeText)
                             : words);
    }
    restored[first] = (restored.size() - first) << spv::WordCountShift | opcode;
  }
  llvm::append_range(restored, rest);
  module = std::move(restored);
}
