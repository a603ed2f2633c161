//===- Source.cpp - The declarations of an MSL file -----------------------===//
//
// A tokenizer, and a parser that skips the bodies of functions. Neither fails:
// text that they misread is left for clang to refuse.
//
//===----------------------------------------------------------------------===//

#include "Source.h"

#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/StringExtras.h"

using namespace mlir::shader::verify;
using namespace mlir::shader::verify::metal;
using llvm::ArrayRef;
using llvm::StringRef;

static bool isWordCharacter(char c) { return llvm::isAlnum(c) || c == '_'; }
static bool opens(StringRef t) {
  return t.size() == 1 && (t[0] == '(' || t[0] == '[' || t[0] == '{');
}
static bool closes(StringRef t) {
  return t.size() == 1 && (t[0] == ')' || t[0] == ']' || t[0] == '}');
}

std::optional<unsigned> Attribute::getIndex() const {
  unsigned index;
  if (StringRef(argument).rtrim("uU").getAsInteger(0, index))
    return std::nullopt;
  return index;
}

const Attribute *Declaration::find(StringRef attribute) const {
  for (const Attribute &candidate : attributes)
    if (candidate.name == attribute)
      return &candidate;
  return nullptr;
}

std::string metal::simplifyType(StringRef type) {
  std::string simple;
  for (StringRef word : llvm::split(type, ' '))
    if (!llvm::is_contained({"const", "metal", "raytracing", "::"}, word))
      simple += word;
  return simple;
}

std::string metal::getTemplateArgument(StringRef type, unsigned index) {
  std::string simple = simplifyType(type);
  StringRef rest = StringRef(simple).split('<').second.drop_back();
  while (index--)
    rest = rest.split(',').second;
  return rest.split(',').first.str();
}

static const std::pair<StringRef, Scalar> scalars[] = {
    {"float", {Scalar::Float, 32}},  {"half", {Scalar::Float, 16}},
    {"int", {Scalar::Signed, 32}},   {"uint", {Scalar::Unsigned, 32}},
    {"short", {Scalar::Signed, 16}}, {"ushort", {Scalar::Unsigned, 16}},
    {"char", {Scalar::Signed, 8}},   {"uchar", {Scalar::Unsigned, 8}},
    {"long", {Scalar::Signed, 64}},  {"ulong", {Scalar::Unsigned, 64}},
    {"bool", {Scalar::Bool, 8}}};

std::string NumberType::spell() const {
  std::string name = "another type";
  for (auto [candidate, its] : scalars)
    if (its.kind == scalar.kind && its.bits == scalar.bits)
      name = candidate.str() + (lanes > 1 ? std::to_string(lanes) : "");
  return name;
}

std::optional<NumberType> NumberType::parse(StringRef type) {
  unsigned lanes = 1;
  if (!type.empty() && type.back() >= '2' && type.back() <= '4') {
    lanes = type.back() - '0';
    type = type.drop_back();
  }
  for (auto [name, scalar] : scalars)
    if (name == type)
      return NumberType{scalar, lanes};
  return std::nullopt;
}

Source::Source(std::string name, std::string text, Language language)
    : name(std::move(name)), text(std::move(text)), language(language) {
  tokenize();
  parseScope(0, tokens.size(), nullptr);
}

/// Measures the comment or directive at the start of `rest`, if there is one.
static size_t measureSkipped(StringRef rest) {
  if (rest.starts_with("/*"))
    return std::min(rest.find("*/", 2), rest.size()) + 2;
  if (!rest.starts_with("//") && rest[0] != '#')
    return llvm::isSpace(rest[0]);
  size_t end = rest.find('\n');
  while (end != StringRef::npos && rest[end - 1] == '\\')
    end = rest.find('\n', end + 1);
  return std::min(end, rest.size());
}

static size_t measureToken(StringRef rest) {
  size_t size = 1;
  if (rest[0] == '"' || rest[0] == '\'') {
    while (size < rest.size() && rest[size] != rest[0] && rest[size] != '\n')
      size += rest[size] == '\\' ? 2 : 1;
    return size + 1;
  }
  bool isNumber = llvm::isDigit(rest[0]) ||
                  (rest[0] == '.' && rest.size() > 1 && llvm::isDigit(rest[1]));
  if (!isNumber && !isWordCharacter(rest[0]))
    return llvm::is_contained({"::", "&&", "==", "!="}, rest.take_front(2)) ? 2
                                                                            : 1;
  auto continuesNumber = [&] {
    return rest[size] == '.' || ((rest[size] == '+' || rest[size] == '-') &&
                                 StringRef("eEpP").contains(rest[size - 1]));
  };
  while (size < rest.size() &&
         (isWordCharacter(rest[size]) || (isNumber && continuesNumber())))
    ++size;
  return size;
}

void Source::tokenize() {
  for (StringRef rest = text; !rest.empty();) {
    size_t size = measureSkipped(rest);
    if (!size)
      tokens.push_back(rest.take_front(size = measureToken(rest)));
    rest = rest.substr(size);
  }
  partners.assign(tokens.size(), tokens.size());
  std::vector<size_t> stack;
  for (size_t i = 0; i < tokens.size(); ++i) {
    if (opens(tokens[i])) {
      stack.push_back(i);
    } else if (closes(tokens[i]) && !stack.empty()) {
      partners[stack.back()] = i;
      stack.pop_back();
    }
  }
}

bool Source::isWord(size_t index) const {
  return index < tokens.size() &&
         (llvm::isAlpha(tokens[index][0]) || tokens[index][0] == '_');
}

bool Source::isDeclared(size_t index) const {
  return isWord(index) && isWord(index - 1) &&
         llvm::is_contained({";", "=", ",", "(", ")", "[", "{"},
                            (*this)[index + 1]) &&
         !llvm::is_contained(
             {"return", "else", "do", "const", "volatile", "device"},
             tokens[index - 1]);
}

size_t Source::skipTemplateArguments(size_t index) const {
  if ((*this)[index] != "<" || !isWord(index - 1))
    return index;
  unsigned depth = 0;
  for (size_t i = index; i < tokens.size(); ++i) {
    StringRef token = tokens[i];
    if (token == "<" && isWord(i - 1))
      ++depth;
    else if (token == ">" && --depth == 0)
      return i + 1;
    else if (!isWordCharacter(token[0]) &&
             !llvm::is_contained({",", "::", "*", ">"}, token))
      break;
  }
  return index;
}

size_t Source::find(size_t index, ArrayRef<StringRef> stops) const {
  unsigned conditionals = 0;
  for (; index < tokens.size(); ++index) {
    StringRef token = tokens[index];
    if (token == ":" && conditionals)
      --conditionals;
    else if (closes(token) || llvm::is_contained(stops, token))
      return index;
    else if (token == "?")
      ++conditionals;
    else if (opens(token))
      index = partners[index];
    else if (token == "<")
      index = std::max(index, skipTemplateArguments(index) - 1);
  }
  return tokens.size();
}

size_t Source::getOffset(size_t index) const {
  return index < tokens.size() ? tokens[index].data() - text.data()
                               : text.size();
}

unsigned Source::getLine(size_t index) const {
  return StringRef(text).take_front(getOffset(index)).count('\n') + 1;
}

llvm::Error Source::reject(size_t token, const llvm::Twine &message) const {
  return rejectLine(getLine(token), message);
}

llvm::Error Source::rejectLine(unsigned line,
                               const llvm::Twine &message) const {
  return llvm::make_error<TranslationFault>(name + ":" + llvm::Twine(line) +
                                            ": " + message);
}

size_t Source::parseAttributes(size_t index,
                               std::vector<Attribute> &attributes) const {
  size_t end = find(index + 2, {});
  for (size_t i = index + 2; i < end;) {
    size_t stop = find(i, {","});
    Attribute &attribute = attributes.emplace_back(tokens[i], "", i);
    for (i += 2; i + 1 < stop; ++i)
      attribute.argument += tokens[i];
    i = stop + 1;
  }
  return end + 2;
}

const Record *Source::findRecord(StringRef type) const {
  auto found = records.find(simplifyType(type));
  return found == records.end() ? nullptr : &found->second;
}

Declaration Source::parseDeclaration(size_t first, size_t end) const {
  Declaration declaration;
  declaration.token = first;
  std::vector<size_t> words;
  for (size_t i = first; i < end && tokens[i] != "=" && tokens[i] != "{";) {
    if (isAttribute(i)) {
      i = parseAttributes(i, declaration.attributes);
    } else if (tokens[i] == "[") {
      declaration.isArray = true;
      i = partners[i] + 1;
    } else if (tokens[i] == "__attribute__" || tokens[i] == "alignas") {
      i = find(i + 2, {}) + 1;
    } else {
      if (!llvm::is_contained({"restrict", "__restrict", "inline", "volatile"},
                              tokens[i]))
        words.push_back(i);
      ++i;
    }
  }
  if (words.size() > 1 && isWord(words.back())) {
    declaration.name = tokens[declaration.token = words.back()];
    words.pop_back();
  }
  for (size_t word : words) {
    auto alias = aliases.find(tokens[word]);
    declaration.type += declaration.type.empty() ? "" : " ";
    declaration.type += alias == aliases.end() ? tokens[word] : alias->second;
  }
  return declaration;
}

void Source::parseFunction(size_t first, size_t open, bool isTemplate) {
  size_t list = find(first, {"("});
  while ((*this)[list - 1] == "__attribute__")
    list = find(partners[list] + 1, {"("});
  if (list >= open)
    return;
  Function function{parseDeclaration(first, list)};
  function.isTemplate = isTemplate;
  function.open = open;
  function.close = find(open + 1, {});
  for (StringRef stage : {"vertex", "fragment", "kernel", "object", "mesh"}) {
    if (StringRef(function.type).starts_with((stage + " ").str()) &&
        stage != "mesh" && stage != "object") {
      function.type.erase(0, stage.size() + 1);
      function.stage = stage;
    } else if (function.find(stage)) {
      function.stage = stage;
    }
  }
  for (size_t i = list + 1; i < partners[list];) {
    size_t end = find(i, {","});
    function.parameters.push_back(parseDeclaration(i, end));
    i = end + 1;
  }
  ((*this)[open] == "{" ? functions : prototypes)
      .push_back(std::move(function));
}

void Source::parseScope(size_t index, size_t end, Record *record) {
  while (index < end) {
    size_t first = index;
    bool isTemplate = tokens[first] == "template";
    for (int depth = 0;
         isTemplate && (depth || index < first + 2) && index < end; ++index)
      depth += (tokens[index] == "<") - (tokens[index] == ">");
    first = index;
    size_t stop = find(first, {";", "{"});
    StringRef keyword = (*this)[first];
    size_t equals = find(first, {"=", ";", "{"});
    size_t list = find(first, {"(", ";", "{"});
    bool isFunction = list < equals || (*this)[equals - 1] == "operator" ||
                      (*this)[equals - 2] == "operator";
    bool hasBody = (*this)[stop] == "{";
    index = (hasBody ? partners[stop] : stop) + 1;
    if (keyword == "namespace" && hasBody) {
      index = stop + 1;
    } else if (keyword == "struct" || keyword == "union" ||
               keyword == "class") {
      size_t name = first + 1;
      if ((*this)[name] == "alignas")
        name = find(name + 2, {}) + 1;
      if (hasBody && !record) {
        Record &defined = records[(*this)[name]];
        defined.token = name;
        parseScope(stop + 1, partners[stop], &defined);
      }
    } else if (keyword == "using" && (*this)[first + 2] == "=" && !isTemplate) {
      aliases[tokens[first + 1]] =
          llvm::join(ArrayRef(tokens).slice(first + 3, stop - first - 3), " ");
    } else if (llvm::is_contained(
                   {"using", "typedef", "enum", "static_assert", ";", "}"},
                   keyword)) {
      continue;
    } else if (!isFunction) {
      (record ? record->members : globals)
          .push_back(parseDeclaration(first, stop));
      index = find(stop, {";"}) + 1;
    } else if (!record) {
      parseFunction(first, stop, isTemplate);
    }
  }
}
