//===- Text.cpp - The outline of a GLSL text ------------------------------===//
//
// Macros are not expanded, and both sides of a conditional are read.
//
//===----------------------------------------------------------------------===//

#include "GL/Text.h"

#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/StringExtras.h"

using namespace mlir::shader::verify::gl;
using llvm::ArrayRef;
using llvm::StringRef;

static bool isWordCharacter(char c) { return llvm::isAlnum(c) || c == '_'; }

static bool isQualifier(StringRef word) {
  return llvm::is_contained(
      {"attribute", "buffer",  "centroid",  "coherent", "const",
       "flat",      "highp",   "in",        "inout",    "invariant",
       "lowp",      "mediump", "out",       "patch",    "noperspective",
       "precise",   "sample",  "readonly",  "restrict", "shared",
       "smooth",    "uniform", "writeonly", "varying",  "volatile"},
      word);
}

static unsigned readNumber(StringRef token) {
  unsigned number = 0;
  token.rtrim("uU").getAsInteger(0, number);
  return number;
}

namespace {
class Reader {
public:
  explicit Reader(Text &text) : text(text) {}

  void run();

private:
  void tokenize();
  void readDirective(StringRef line);
  StringRef peek(size_t ahead = 0) const {
    return next + ahead < tokens.size() ? tokens[next + ahead] : "";
  }
  StringRef take() { return next < tokens.size() ? tokens[next++] : ""; }
  bool accept(StringRef token) { return peek() == token && !take().empty(); }
  /// Takes the tokens up to the bracket that closes the next one.
  ArrayRef<StringRef> takeGroup();
  void readQualifiers(Variable &variable);
  void readLengths(llvm::SmallVectorImpl<unsigned> &lengths);
  void readFunction();
  void readDeclaration(std::vector<Variable> &variables, unsigned depth);

  Text &text;
  std::vector<StringRef> tokens;
  size_t next = 0;
  unsigned openConditionals = 0;
  std::map<StringRef, std::vector<Variable>> structs;
};
} // namespace

void Reader::readDirective(StringRef line) {
  llvm::SmallVector<StringRef> words;
  llvm::SplitString(line, words, "#: \t\r");
  words.resize(3);
  if (words[0] == "version") {
    text.versionLine = line;
    text.version = readNumber(words[1]);
    text.isES = words[2] == "es" || text.version == 100;
  } else if (words[0] == "extension") {
    text.extensions.emplace_back(words[1], line);
  }
  openConditionals += words[0].starts_with("if");
  openConditionals -= words[0] == "endif";
  if (tokens.empty() && !openConditionals)
    text.firstDeclaration =
        text.source.substr(line.end() - text.source.begin() + 1, 0);
}

void Reader::tokenize() {
  text.versionLine = text.firstDeclaration = text.source.take_front(0);
  for (StringRef rest = text.source; !(rest = rest.ltrim()).empty();) {
    StringRef token = rest.take_while(isWordCharacter);
    if (rest.starts_with("/*")) {
      rest = rest.drop_front(2).split("*/").second;
      continue;
    }
    if (rest.starts_with("#") || rest.starts_with("//"))
      token = rest.split('\n').first;
    else
      tokens.push_back(token = token.empty() ? rest.take_front() : token);
    if (token.starts_with("#"))
      readDirective(token);
    rest = rest.drop_front(token.size());
  }
}

ArrayRef<StringRef> Reader::takeGroup() {
  size_t first = next;
  int depth = 0;
  do {
    StringRef token = take();
    depth +=
        StringRef("([{").contains(token) - StringRef(")]}").contains(token);
  } while (depth > 0 && next < tokens.size());
  return ArrayRef(tokens).slice(first, next - first);
}

void Reader::readQualifiers(Variable &variable) {
  while (isQualifier(peek()) || peek() == "layout") {
    StringRef word = take();
    if (word == "attribute" || word == "varying")
      word = word == "attribute" || text.isFragment() ? "in" : "out";
    if (word != "layout") {
      variable.qualifiers.push_back(word);
      continue;
    }
    ArrayRef<StringRef> group = takeGroup();
    for (size_t i = 1; i + 1 < group.size(); ++i)
      if (group[i - 1] == "(" || group[i - 1] == ",")
        variable.layout[group[i]] = group[i + 1] == "=" && i + 2 < group.size()
                                        ? readNumber(group[i + 2])
                                        : 0;
  }
}

void Reader::readLengths(llvm::SmallVectorImpl<unsigned> &lengths) {
  while (peek() == "[") {
    ArrayRef<StringRef> group = takeGroup();
    lengths.push_back(group.size() == 3 ? readNumber(group[1]) : 0);
  }
}

void Reader::readFunction() {
  StringRef name = take();
  (void)takeGroup();
  if (peek() != "{")
    return;
  if (name == "main") {
    text.mainName = name;
    text.mainStart = peek().drop_front();
  }
  llvm::append_range(text.code, takeGroup());
}

void Reader::readDeclaration(std::vector<Variable> &variables, unsigned depth) {
  constexpr unsigned maxDepth = 64;
  const char *start = peek().begin();
  size_t first = variables.size();
  Variable common;
  readQualifiers(common);
  bool isStruct = accept("struct");
  bool isMode = peek() == ";";
  if (!isMode && peek() != "{")
    common.type = take();
  if (depth < maxDepth && accept("{")) {
    while (!peek().empty() && !accept("}"))
      readDeclaration(common.members, depth + 1);
    common.isBlock = !isStruct;
    if (isStruct)
      structs[common.type] = common.members;
  } else if (auto found = structs.find(common.type); found != structs.end()) {
    common.members = found->second;
  } else if (peek() == ";" && !isMode && common.has("invariant")) {
    text.invariants.push_back(common.type);
  }
  readLengths(common.lengths);
  if (peek(1) == "(")
    return readFunction();
  if (common.isBlock && peek() == ";")
    variables.push_back(common);
  while (!peek().empty() && peek() != ";") {
    Variable &variable = variables.emplace_back(common);
    variable.name = take();
    variable.lengths.clear();
    readLengths(variable.lengths);
    llvm::append_range(variable.lengths, common.lengths);
    while (!peek().empty() && peek() != ";" && !accept(","))
      (void)takeGroup();
  }
  if (accept(";"))
    common.spelling = StringRef(start, tokens[next - 1].end() - start);
  for (Variable &variable : llvm::drop_begin(variables, first))
    variable.spelling = common.spelling;
  if (isMode)
    text.modes.push_back(std::move(common));
}

void Reader::run() {
  tokenize();
  while (next < tokens.size())
    readDeclaration(text.variables, 0);
}

bool Variable::has(StringRef qualifier) const {
  return llvm::is_contained(qualifiers, qualifier);
}

std::optional<unsigned> Variable::getLayout(StringRef key) const {
  auto found = layout.find(key);
  return found == layout.end() ? std::nullopt : std::optional(found->second);
}

Text::Text(StringRef source, spv::ExecutionModel stage)
    : source(source), stage(stage) {
  Reader(*this).run();
}

bool Text::uses(StringRef word) const { return llvm::is_contained(code, word); }

std::optional<unsigned> Text::getMode(StringRef key) const {
  for (const Variable &mode : modes)
    if (std::optional<unsigned> value = mode.getLayout(key))
      return value;
  return std::nullopt;
}

const Variable *Text::findResource(StringRef name, bool isBlock) const {
  for (const Variable &variable : variables)
    if (variable.getHostName() == name && variable.isBlock == isBlock &&
        (variable.has("uniform") || variable.has("buffer")))
      return &variable;
  return nullptr;
}

void Edits::replace(StringRef part, const llvm::Twine &replacement) {
  if (part.data())
    changes[{part.begin(), part.end()}] += replacement.str();
}

void Edits::rename(StringRef word, const llvm::Twine &replacement) {
  for (StringRef token : text.code)
    if (token == word)
      replace(token, replacement);
}

std::string Edits::apply() const {
  std::string result;
  const char *done = text.source.begin();
  for (auto &[part, replacement] : changes) {
    result.append(done, std::max(done, part.first)) += replacement;
    done = std::max(done, part.second);
  }
  return result.append(done, text.source.end());
}
