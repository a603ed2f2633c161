//===- Expansion.cpp - What GLSL expands to, within limits ----------------===//

#include "Expansion.h"
#include "ShaderDialect/Frontend/GLSLLimits.h"

#include <deque>

using namespace mlir::shader;
using namespace mlir::shader::glsl;
using llvm::ArrayRef;
using llvm::StringRef;
using llvm::Twine;
using Tokens = std::vector<Token>;

/// A long token counts as several, and so does a question to glslang.
constexpr size_t kBytesPerToken = 32, kTokensPerQuestion = 4096;

namespace {
struct Macro {
  bool takesArguments = false;
  llvm::StringMap<unsigned> parameters;
  Tokens body;
  /// A macro does not expand inside itself.
  bool isExpanding = false;
};

/// Tokens that are read before the rest of the file.
struct Replacement {
  Tokens tokens;
  Macro *macro = nullptr;
  /// Whether reading ends with it, as with an argument or a condition.
  bool standsAlone = false;
  size_t next = 0;
};

struct OpenFile {
  Lexer lexer;
  uint16_t index;
};

struct Conditional {
  bool isActive;
  /// Whether no later branch can be active.
  bool isDecided;
  unsigned numBranches = 0;
};

class Expander {
public:
  Expander(Expansion &result, IncludeFinder &includes,
           PredefinedMacros predefined)
      : result(result), includes(includes), predefined(predefined),
        saver(result.allocator) {}

  void run(const SourceFile &file);

private:
  bool check(uint64_t amount, uint64_t limit, StringRef what);
  bool count(size_t amount);
  Token count(Token token);
  bool isActive() const {
    return conditionals.empty() || conditionals.back().isActive;
  }

  Token read();
  Tokens readLine();
  void push(Replacement replacement);
  bool startMacro(const Token &name);
  std::vector<Tokens> readArguments();
  Tokens substitute(const Macro &macro, ArrayRef<Tokens> arguments);
  Tokens expandAlone(Tokens tokens, bool isCondition = false);

  void open(const SourceFile &file);
  void runDirective();
  void runConditional(StringRef directive);
  bool evaluateCondition(StringRef directive);
  std::optional<int32_t> getPredefined(StringRef name);
  bool isDefined(StringRef name) {
    return macros.contains(name) ||
           (!name.starts_with("__") && getPredefined(name));
  }
  void define(ArrayRef<Token> line);
  void include();

  Expansion &result;
  IncludeFinder &includes;
  PredefinedMacros predefined;
  llvm::StringSaver saver;

  std::vector<OpenFile> files;
  std::vector<Replacement> replacements;
  std::vector<Conditional> conditionals;
  /// A macro that is undefined while it expands stays here.
  std::deque<Macro> allMacros;
  llvm::StringMap<Macro *> macros;
  llvm::StringMap<std::optional<int32_t>> answers;
  std::string version;
  /// The last token of the file, which stands for all that it expands to.
  Token place;
  uint64_t numTokens = 0, numIncludes = 0, numIncludedBytes = 0;
};
} // namespace

/// Once a limit is passed, there is nothing more to read.
bool Expander::check(uint64_t amount, uint64_t limit, StringRef what) {
  if (amount > limit && !result.error)
    result.error = result.locate(place, "the shader has more than the limit "
                                        "of " +
                                            Twine(limit) + " " + what);
  return !result.error;
}

bool Expander::count(size_t amount) {
  return check(numTokens += amount, limits::kGLSLTokens,
               "tokens, with its macros and includes expanded");
}

Token Expander::count(Token token) {
  return count(1 + token.text.size() / kBytesPerToken) ? token : Token();
}

//===----------------------------------------------------------------------===//
// Macros
//===----------------------------------------------------------------------===//

Token Expander::read() {
  while (!result.error && !replacements.empty()) {
    Replacement &top = replacements.back();
    if (top.next < top.tokens.size())
      return top.tokens[top.next++];
    if (top.standsAlone)
      return {};
    if (top.macro)
      top.macro->isExpanding = false;
    replacements.pop_back();
  }
  for (; !result.error && !files.empty(); files.pop_back()) {
    if (Token token = files.back().lexer.next()) {
      token.file = files.back().index;
      place = token;
      return isActive() ? count(token) : token;
    }
  }
  return {};
}

void Expander::push(Replacement replacement) {
  if (replacement.macro)
    replacement.macro->isExpanding = true;
  replacements.push_back(std::move(replacement));
  check(replacements.size(), limits::kMacroDepth, "macros inside one another");
}

/// Reads up to and with the closing parenthesis.
std::vector<Tokens> Expander::readArguments() {
  std::vector<Tokens> arguments(1);
  unsigned depth = 0;
  while (Token token = read()) {
    if (!depth && token == ")")
      break;
    depth += (token == "(") - (token == ")");
    token.startsLine = false;
    if (!depth && token == ",")
      arguments.emplace_back();
    else
      arguments.back().push_back(token);
  }
  return arguments;
}

Tokens Expander::substitute(const Macro &macro, ArrayRef<Tokens> arguments) {
  std::vector<Tokens> expanded;
  for (const Tokens &argument : arguments)
    expanded.push_back(expandAlone(argument));

  Tokens tokens;
  ArrayRef<Token> body = macro.body;
  for (auto [i, token] : llvm::enumerate(body)) {
    bool joinsPrevious = i && body[i - 1] == "##";
    bool joinsNext = i + 1 < body.size() && body[i + 1] == "##";
    ArrayRef<Token> parts = token == "##" ? ArrayRef<Token>() : token;
    auto parameter = macro.parameters.find(token.text);
    if (parameter != macro.parameters.end() &&
        parameter->second < arguments.size())
      parts =
          (joinsPrevious || joinsNext ? arguments
                                      : ArrayRef(expanded))[parameter->second];
    if (!count(parts.empty()))
      return {};
    if (joinsPrevious && !tokens.empty() && !parts.empty()) {
      StringRef &joined = tokens.back().text;
      joined = saver.save(joined + parts.consume_front().text);
      count(tokens.back());
    }
    for (const Token &part : parts)
      tokens.push_back(count(part));
  }
  return tokens;
}

/// Returns whether `name` was a macro, whose replacement is read next.
bool Expander::startMacro(const Token &name) {
  Macro *macro = name.isName() ? macros.lookup(name.text) : nullptr;
  if (!macro || macro->isExpanding)
    return false;
  std::vector<Tokens> arguments;
  if (macro->takesArguments) {
    if (Token next = read(); next != "(") {
      if (next)
        push({{next}});
      return false;
    }
    arguments = readArguments();
  }
  push({substitute(*macro, arguments), macro});
  return true;
}

Tokens Expander::expandAlone(Tokens tokens, bool isCondition) {
  count(tokens.size());
  push({std::move(tokens), nullptr, /*standsAlone=*/true});
  Tokens expanded;
  while (Token token = read()) {
    if (isCondition && token == "defined") {
      Token name = read();
      if (name == "(") {
        name = read();
        read();
      }
      expanded.push_back({isDefined(name.text) ? "1" : "0"});
    } else if (!startMacro(token)) {
      expanded.push_back(token);
    }
  }
  replacements.pop_back();
  if (isCondition)
    check(expanded.size(), limits::kConditionSize, "tokens in a directive");
  return expanded;
}

//===----------------------------------------------------------------------===//
// Directives
//===----------------------------------------------------------------------===//

Tokens Expander::readLine() {
  Tokens line;
  while (Token token = count(files.back().lexer.nextInLine())) {
    token.file = place.file;
    line.push_back(token);
  }
  return line;
}

void Expander::define(ArrayRef<Token> line) {
  // The macro itself takes as much room as a few tokens.
  count(sizeof(Macro) / sizeof(Token));
  Macro &macro = allMacros.emplace_back();
  macros[line.consume_front().text] = &macro;
  macro.takesArguments =
      !line.empty() && line[0] == "(" && !line[0].followsSpace;
  for (bool isOpen = macro.takesArguments; isOpen && !line.empty();) {
    Token token = line.consume_front();
    isOpen = token != ")";
    if (token.isName())
      macro.parameters.try_emplace(token.text, macro.parameters.size());
  }
  macro.body = line;
}

void Expander::open(const SourceFile &file) {
  files.push_back({Lexer(file.text, saver), uint16_t(result.files.size())});
  result.files.push_back(&file);
}

void Expander::include() {
  const SourceFile *file = includes.find(result.files[place.file]->path,
                                         files.back().lexer.readHeaderName());
  if (file && check(files.size(), limits::kIncludeDepth, "nested includes") &&
      check(++numIncludes, limits::kIncludes, "includes") &&
      check(numIncludedBytes += file->text.size(), limits::kIncludedBytes,
            "bytes of includes"))
    open(*file);
}

std::optional<int32_t> Expander::getPredefined(StringRef name) {
  if (name == "__LINE__")
    return place.line;
  if (!name.starts_with("GL_") && name != "VULKAN" && name != "__VERSION__") {
    result.undefinedNames.try_emplace(name, place);
    return std::nullopt;
  }
  auto [answer, isNew] = answers.try_emplace(name);
  if (isNew && count(kTokensPerQuestion))
    answer->second = predefined(version, name);
  return answer->second;
}

bool Expander::evaluateCondition(StringRef directive) {
  Tokens line = readLine();
  if (directive.ends_with("def"))
    return !line.empty() && isDefined(line[0].text) == (directive == "ifdef");
  auto getValue = [&](StringRef name) -> std::optional<int32_t> {
    return getPredefined(name).value_or(0);
  };
  return evaluate(expandAlone(std::move(line), /*isCondition=*/true), getValue)
      .value_or(0);
}

void Expander::runConditional(StringRef directive) {
  if (directive.starts_with("if") && count(1))
    conditionals.push_back({/*isActive=*/false, /*isDecided=*/!isActive()});
  if (conditionals.empty())
    return;
  if (directive == "endif")
    return conditionals.pop_back();
  Conditional &top = conditionals.back();
  check(top.numBranches++, limits::kConditionSize, "branches after one #if");
  top.isActive =
      !top.isDecided && (directive == "else" || evaluateCondition(directive));
  top.isDecided |= top.isActive;
}

void Expander::runDirective() {
  StringRef directive = files.back().lexer.nextInLine().text;
  if (llvm::is_contained({"if", "ifdef", "ifndef", "elif", "else", "endif"},
                         directive))
    return runConditional(directive);
  if (!isActive())
    return;
  if (directive == "include")
    return include();
  Tokens line = readLine();
  if (line.empty())
    return;
  if (directive == "define") {
    define(line);
  } else if (directive == "undef") {
    macros.erase(line[0].text);
  } else if (directive == "line") {
    expandAlone(std::move(line), /*isCondition=*/true);
  } else if (directive == "pragma" && line[0] == "shader_stage") {
    bool isWellFormed = line.size() == 4 && line[1] == "(" && line[3] == ")";
    result.stagePragmas.push_back(line[isWellFormed ? 2 : 0]);
  } else if (directive == "version" && version.empty()) {
    version = "#version";
    for (const Token &token : ArrayRef(line).take_front(2))
      version += (" " + token.text).str();
  }
}

void Expander::run(const SourceFile &file) {
  open(file);
  while (Token token = read()) {
    if (token == "#" && token.startsLine) {
      runDirective();
    } else if (isActive() && !startMacro(token)) {
      token.line = place.line;
      token.file = place.file;
      result.tokens.push_back(token);
    }
  }
}

Expansion glsl::expand(const SourceFile &preamble, const SourceFile &main,
                       IncludeFinder &includes, PredefinedMacros predefined) {
  Expansion result;
  Expander expander(result, includes, predefined);
  expander.run(preamble);
  expander.run(main);
  return result;
}
