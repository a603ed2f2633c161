//===- Tokens.h - The words of GLSL -----------------------------*- C++ -*-===//

#ifndef SHADERDIALECT_LIB_FRONTEND_TOKENS_H
#define SHADERDIALECT_LIB_FRONTEND_TOKENS_H

#include "llvm/ADT/ArrayRef.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/StringSaver.h"

namespace mlir::shader::glsl {

struct Token {
  explicit operator bool() const { return !text.empty(); }
  bool operator==(llvm::StringRef other) const { return text == other; }
  bool isName() const {
    return *this && (llvm::isAlpha(text[0]) || text[0] == '_');
  }
  bool isNumber() const {
    return *this &&
           (llvm::isDigit(text[0]) || (text[0] == '.' && text.size() > 1));
  }

  /// Empty at the end.
  llvm::StringRef text;
  unsigned line = 0;
  /// A place in `Expansion::files`.
  uint16_t file = 0;
  bool startsLine = false;
  bool followsSpace = false;
};

class Lexer {
public:
  /// Lines that end in a backslash are joined, in a copy that `saver` keeps.
  Lexer(llvm::StringRef text, llvm::StringSaver &saver);

  Token next() { return lex(/*crossesLines=*/true); }
  Token nextInLine() { return lex(/*crossesLines=*/false); }
  /// Reads the `"name"` or `<name>` of an `#include`, with its brackets.
  llvm::StringRef readHeaderName();
  unsigned getLine() const { return line; }

private:
  void skipSpace(bool crossesLines);
  Token lex(bool crossesLines);

  llvm::StringRef rest;
  unsigned line = 1;
  bool isAtLineStart = true;
};

using NameValues = llvm::function_ref<std::optional<int32_t>(llvm::StringRef)>;

/// The value of the integer expression that `tokens` start with, if it has only
/// literals, operators and names with values.
std::optional<int32_t> evaluate(llvm::ArrayRef<Token> tokens, NameValues names);

} // namespace mlir::shader::glsl

#endif // SHADERDIALECT_LIB_FRONTEND_TOKENS_H
