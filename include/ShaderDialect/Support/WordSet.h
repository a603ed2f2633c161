//===- WordSet.h - A set of words that is built at compile time -*- C++ -*-===//

#ifndef SHADERDIALECT_SUPPORT_WORDSET_H
#define SHADERDIALECT_SUPPORT_WORDSET_H

#include "llvm/ADT/StringRef.h"
#include <array>
#include <bit>

namespace mlir::shader {

/// The words of a text, which are separated by single spaces. Filling a
/// `StringSet` with a language's keywords takes longer than a small
/// translation.
template <size_t Length>
class WordSet {
public:
  consteval WordSet(const char (&text)[Length]) : text(text) {
    std::string_view all(text);
    for (size_t start = 0; start < all.size();) {
      std::string_view word = all.substr(start, all.find(' ', start) - start);
      size_t slot = getFirstSlot(word);
      while (slots[slot].size)
        slot = (slot + 1) % kSlots;
      slots[slot] = {uint16_t(start), uint16_t(word.size())};
      start += word.size() + 1;
    }
  }

  bool contains(llvm::StringRef word) const {
    if (word.empty())
      return false;
    for (size_t slot = getFirstSlot(word); slots[slot].size;
         slot = (slot + 1) % kSlots)
      if (word == llvm::StringRef(text + slots[slot].start, slots[slot].size))
        return true;
    return false;
  }

private:
  /// A word and its space take two characters at least, so some stay empty.
  static constexpr size_t kSlots = std::bit_ceil(Length / 2 + 1);
  static_assert(Length <= UINT16_MAX);

  static constexpr size_t getFirstSlot(std::string_view word) {
    size_t hash = word.size();
    for (char c : {word.front(), word[word.size() / 2], word.back()})
      hash = hash * 37 + uint8_t(c);
    return hash % kSlots;
  }

  struct Word {
    uint16_t start = 0, size = 0;
  };
  const char *text;
  std::array<Word, kSlots> slots = {};
};

} // namespace mlir::shader

#endif // SHADERDIALECT_SUPPORT_WORDSET_H
