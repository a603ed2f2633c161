//===- Tokens.cpp - The words of GLSL -------------------------------------===//

#include "Tokens.h"
#include "ShaderDialect/Frontend/GLSLLimits.h"

using namespace mlir::shader;
using namespace mlir::shader::glsl;
using llvm::StringLiteral;
using llvm::StringRef;

static bool isLineEnd(char c) { return c == '\n' || c == '\r'; }

static bool consumeLineEnd(StringRef &text) {
  return text.consume_front("\r\n") || text.consume_front("\n") ||
         text.consume_front("\r");
}

/// The line ends that go come back after the joined line, so that later lines
/// keep their numbers.
static std::string joinLines(StringRef text) {
  std::string joined;
  for (size_t numJoined = 0; !text.empty();) {
    if (StringRef after = text;
        after.consume_front("\\") && consumeLineEnd(after)) {
      text = after;
      ++numJoined;
    } else if (consumeLineEnd(text)) {
      joined.append(1 + std::exchange(numJoined, 0), '\n');
    } else {
      joined += text[0];
      text = text.drop_front();
    }
  }
  return joined;
}

Lexer::Lexer(StringRef text, llvm::StringSaver &saver)
    : rest(text.contains('\\') ? saver.save(joinLines(text)) : text) {}

void Lexer::skipSpace(bool crossesLines) {
  while (!rest.empty()) {
    if (isLineEnd(rest[0])) {
      if (!crossesLines)
        return;
      consumeLineEnd(rest);
      ++line;
      isAtLineStart = true;
    } else if (llvm::isSpace(rest[0])) {
      rest = rest.drop_front();
    } else if (rest.starts_with("//")) {
      rest = rest.drop_until(isLineEnd);
    } else if (rest.consume_front("/*")) {
      auto [comment, after] = rest.split("*/");
      line += comment.count('\n');
      rest = after;
    } else {
      return;
    }
  }
}

static bool isNamePart(char c) { return llvm::isAlnum(c) || c == '_'; }

static size_t measureNumber(StringRef text) {
  bool isHex = text.starts_with_insensitive("0x");
  size_t size = 1;
  for (; size < text.size(); ++size) {
    char c = text[size];
    bool isExponentSign = (c == '+' || c == '-') && !isHex &&
                          llvm::toLower(text[size - 1]) == 'e';
    if (!isNamePart(c) && c != '.' && !isExponentSign)
      break;
  }
  return size;
}

/// Up to and with `closing`, or else the rest of the line.
static size_t measureQuoted(StringRef text, char closing) {
  size_t size = 1;
  for (; size < text.size() && !isLineEnd(text[size]); ++size)
    if (text[size] == closing)
      return size + 1;
  return size;
}

static size_t measureToken(StringRef text) {
  static constexpr StringLiteral kPairs[] = {
      "==", "!=", "<=", ">=", "<<", ">>", "&&", "||", "^^", "++", "--", "##"};
  if (llvm::isDigit(text[0]) ||
      (text[0] == '.' && text.size() > 1 && llvm::isDigit(text[1])))
    return measureNumber(text);
  if (isNamePart(text[0]))
    return text.take_while(isNamePart).size();
  if (text[0] == '"')
    return measureQuoted(text, '"');
  return llvm::is_contained(kPairs, text.take_front(2)) ? 2 : 1;
}

Token Lexer::lex(bool crossesLines) {
  size_t sizeBefore = rest.size();
  skipSpace(crossesLines);
  if (rest.empty() || isLineEnd(rest[0]))
    return {};
  Token token{rest.take_front(measureToken(rest)), line};
  token.startsLine = std::exchange(isAtLineStart, false);
  token.followsSpace = rest.size() != sizeBefore;
  rest = rest.drop_front(token.text.size());
  return token;
}

StringRef Lexer::readHeaderName() {
  skipSpace(/*crossesLines=*/false);
  if (!rest.starts_with("\"") && !rest.starts_with("<"))
    return {};
  StringRef name =
      rest.take_front(measureQuoted(rest, rest[0] == '<' ? '>' : '"'));
  rest = rest.drop_front(name.size());
  return name;
}

namespace {
struct BinaryOperator {
  StringLiteral spelling;
  unsigned precedence;
  /// Is given 32-bit numbers, so nothing overflows.
  int64_t (*apply)(int64_t, int64_t);
};

class Evaluator {
public:
  using Number = std::optional<int32_t>;

  Evaluator(llvm::ArrayRef<Token> tokens, NameValues names)
      : tokens(tokens), names(names) {}
  Number readExpression();

private:
  Token take() { return tokens.empty() ? Token() : tokens.consume_front(); }
  Number readOperand();
  Number readBinary(unsigned minPrecedence);

  llvm::ArrayRef<Token> tokens;
  NameValues names;
};
} // namespace

#define ROW(op, precedence, value)                                             \
  {op, precedence, [](int64_t a, int64_t b) -> int64_t { return value; }}
static constexpr BinaryOperator kOperators[] = {
    ROW("||", 0, (a || b)),        ROW("&&", 1, (a && b)),
    ROW("|", 2, (a | b)),          ROW("^", 3, (a ^ b)),
    ROW("&", 4, (a & b)),          ROW("==", 5, (a == b)),
    ROW("!=", 5, (a != b)),        ROW("<", 6, (a < b)),
    ROW(">", 6, (a > b)),          ROW("<=", 6, (a <= b)),
    ROW(">=", 6, (a >= b)),        ROW("<<", 7, (a << (b & 31))),
    ROW(">>", 7, (a >> (b & 31))), ROW("+", 8, (a + b)),
    ROW("-", 8, (a - b)),          ROW("*", 9, (a * b)),
    ROW("/", 9, (b ? a / b : 0)),  ROW("%", 9, (b ? a % b : 0))};
#undef ROW

Evaluator::Number Evaluator::readOperand() {
  Token token = take();
  if (token == "(") {
    Number inner = readExpression();
    return take() == ")" ? inner : std::nullopt;
  }
  if (token == "+" || token == "int" || token == "uint")
    return readOperand();
  if (token == "-" || token == "~" || token == "!") {
    Number operand = readOperand();
    if (!operand)
      return std::nullopt;
    uint32_t bits = *operand;
    return token == "-" ? -bits : token == "~" ? ~bits : uint32_t(!bits);
  }
  if (token.isName())
    return names(token.text);
  uint32_t bits = 0;
  return token.text.rtrim("uU").getAsInteger(0, bits) ? Number() : Number(bits);
}

Evaluator::Number Evaluator::readBinary(unsigned minPrecedence) {
  Number left = readOperand();
  while (left && !tokens.empty()) {
    const auto *row = llvm::find_if(kOperators, [&](const BinaryOperator &row) {
      return tokens.front() == row.spelling;
    });
    if (row == std::end(kOperators) || row->precedence < minPrecedence)
      break;
    take();
    Number right = readBinary(row->precedence + 1);
    left = right ? Number(row->apply(*left, *right)) : std::nullopt;
  }
  return left;
}

Evaluator::Number Evaluator::readExpression() {
  Number value = readBinary(0);
  if (!value || tokens.empty() || tokens.front() != "?")
    return value;
  take();
  Number ifTrue = readExpression();
  if (!ifTrue || take() != ":")
    return std::nullopt;
  Number ifFalse = readExpression();
  return *value ? ifTrue : ifFalse;
}

std::optional<int32_t> glsl::evaluate(llvm::ArrayRef<Token> tokens,
                                      NameValues names) {
  return Evaluator(tokens.take_front(limits::kConditionSize), names)
      .readExpression();
}
