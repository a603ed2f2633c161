//===- Rewrite.cpp - MSL as C++ for OpenCL --------------------------------===//
//
// Patches what the stand-in library's macros cannot: attributes, stage
// keywords, function constants, threadgroup variables, and two corners in which
// clang's address spaces are stricter than Metal's. Loops get a point
// at which lanes reconverge.
//
//===----------------------------------------------------------------------===//

#include "Source.h"

#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/SmallSet.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/FormatVariadic.h"

#include <map>

using namespace mlir::shader::verify::metal;
using llvm::formatv;
using llvm::StringRef;

namespace {
class Rewriter {
public:
  Rewriter(const Source &source, bool willRun)
      : source(source), willRun(willRun) {}
  std::string run();

private:
  struct Edit {
    std::string before;
    std::optional<std::string> replacement;
  };

  void replace(size_t token, std::string text = "") {
    edits[token].replacement = std::move(text);
  }
  /// Puts the tokens from `first` up to `end` between `prefix` and "))".
  void wrap(size_t first, size_t end, StringRef prefix) {
    edits[first].before += (" " + prefix + "(").str();
    edits[end].before.insert(0, "))");
  }
  void rewriteFunctionConstants();
  void rewriteMethodQualifier(size_t token);
  void rewriteThreadgroupVariable(size_t token);
  void rewriteConditional(size_t token);
  void rewriteCall(size_t token);
  void rewriteLoop(size_t token);
  void rewriteSubscript(size_t token);
  void rewriteAddress(size_t token);
  void rewriteToken(size_t token, unsigned depth);
  std::string applyEdits() const;

  const Source &source;
  bool willRun;
  std::map<size_t, Edit> edits;
  llvm::StringMap<std::string> constantIndices;
  /// For a function's name, which parameters are `const thread T &`.
  llvm::StringMap<llvm::SmallSet<unsigned, 4>> constReferences;
};
} // namespace

void Rewriter::rewriteFunctionConstants() {
  for (const Declaration &global : source.globals) {
    const Attribute *attribute = global.find("function_constant");
    if (!attribute)
      continue;
    constantIndices[global.name] = attribute->argument;
    edits[source.find(global.token, {";"})].before +=
        formatv(" = ::__metal::function_constant<decltype({0})>({1})",
                global.name, attribute->argument);
  }
}

/// Handles the address space in `T f() const thread {...}`.
void Rewriter::rewriteMethodQualifier(size_t token) {
  if (source[token] == "thread") {
    if (source[token + 1] != "=")
      replace(token, "__thread_method");
    return;
  }
  size_t start = token;
  while (start && !llvm::is_contained({";", "{", "}"}, source[start - 1]))
    --start;
  // OpenCL has no qualifier to spare, so threadgroup methods become the generic
  // fallback, and what they return by reference is cast back. They also stand
  // in for those of a payload.
  if (source[token] == "object_data") {
    size_t last = source[token + 1] == "{" ? source.find(token + 2, {})
                                           : source.find(token, {";"});
    for (size_t i = start; i <= last && i < source.tokens.size(); ++i)
      replace(i);
    return;
  }
  replace(token);
  llvm::ArrayRef<StringRef> result = llvm::ArrayRef(source.tokens)
                                         .take_front(source.find(start, {"("}))
                                         .drop_front(start);
  if (source[token + 1] != "{" || !llvm::is_contained(result, "threadgroup") ||
      !llvm::is_contained(result, "&"))
    return;
  for (size_t i = token + 2, end = source.find(i, {}); i < end; ++i)
    if (source[i] == "return")
      wrap(i + 1, source.find(i, {";"}), "::__metal::as_threadgroup(");
}

/// Turns `threadgroup T name[n];` or `device T *threadgroup name[n];` into a
/// reference to the verifier's memory.
void Rewriter::rewriteThreadgroupVariable(size_t token) {
  size_t end = source.find(token, {";", "=", "{", "("});
  size_t name = source.find(token, {"[", ";", "=", "{", "("}) - 1;
  if (source[end] != ";" || !source.isWord(token + 1) ||
      source[name - 1] == "*" || source[name - 1] == "&")
    return;
  size_t start = token;
  while (!llvm::is_contained({";", "{", "}"}, source[start - 1]))
    --start;
  edits[start].before += "typedef ";
  replace(token, "");
  replace(name, ("__type_" + source[name]).str());
  edits[end].before +=
      formatv("; threadgroup auto &{0} = *(threadgroup __type_{0} *)"
              "::__metal::__metal_threadgroup_memory({1}, sizeof(__type_{0}))",
              source[name], token);
}

/// Clang refuses ?: on objects whose address spaces differ, so both are copied.
void Rewriter::rewriteConditional(size_t token) {
  size_t colon = source.find(token + 1, {":", ";"});
  if (source[colon] != ":")
    return;
  wrap(token + 1, colon, "(::__metal::rvalue(), ");
  wrap(colon + 1, source.find(colon + 1, {",", ";", ":"}),
       "(::__metal::rvalue(), ");
}

/// Clang does not bind `const thread T &` to a temporary without help.
void Rewriter::rewriteCall(size_t token) {
  auto positions = constReferences.find(source[token]);
  if (positions == constReferences.end())
    return;
  size_t close = source.find(token + 2, {});
  for (size_t first = token + 2, position = 0; first < close; ++position) {
    size_t end = source.find(first, {","});
    if (positions->second.contains(position) && source[first] != "{")
      wrap(first, end, "__METAL_BIND(");
    first = end + 1;
  }
}

/// Adds a call after each iteration, in code that lies after the loop's body.
void Rewriter::rewriteLoop(size_t token) {
  const std::string call = "::__metal::__metal_converge()";
  size_t close = source.find(token + 2, {});
  if (source[token] == "for") {
    size_t second = source.find(source.find(token + 2, {";"}) + 1, {";"});
    if (second < close)
      replace(second, "; " + call + (second + 1 == close ? "" : ","));
  } else if (source[close + 1] == ";") {
    replace(token + 1, "(" + call + ",");
  } else {
    replace(token, "for");
    replace(token + 1, "(;");
    replace(close, "; " + call + ")");
  }
}

/// Whether an assignment, an increment or a decrement starts at `i`.
static bool isStoreOperator(const Source &source, size_t i) {
  StringRef first = source[i], second = source[i + 1];
  if (first == "<" || first == ">")
    return second == first && source[i + 2] == "=";
  if (second == first)
    return first == "+" || first == "-";
  return first == "=" || (second == "=" && first.size() == 1 &&
                          StringRef("+-*/%&|^").contains(first));
}

/// Marks the index of `a[i] = x`. The length in `T a[n] = x` is none the worse.
void Rewriter::rewriteSubscript(size_t token) {
  size_t close = source.find(token + 1, {});
  if (close > token + 1 && isStoreOperator(source, close + 1)) {
    edits[token + 1].before.insert(0, "::__metal::stored_index{size_t((");
    edits[close].before += "))}";
  }
}

/// Marks the last index of `&a.b[i]`.
void Rewriter::rewriteAddress(size_t token) {
  size_t end = token + 1, open = 0;
  if (source[end] == "(")
    end = source.find(end + 1, {});
  for (++end; source[end] == "." || source[end] == "[";) {
    open = end;
    end = source[end] == "." ? end + 2 : source.find(end + 1, {}) + 1;
  }
  if (open && source[open] == "[" && source[end] != "(" && source[end] != "-") {
    edits[open + 1].before.insert(0, "::__metal::addressed_index{size_t((");
    edits[end - 1].before += "))}";
  }
}

static bool isPlainFloatLiteral(StringRef token) {
  return (llvm::isDigit(token[0]) || (token[0] == '.' && token.size() > 1)) &&
         token.find_first_not_of("0123456789.eE+-") == StringRef::npos &&
         token.find_first_of(".eE") != StringRef::npos;
}

static bool isTemplateParameter(const Source &source, size_t i) {
  while (source.isWord(i) || source[i] == ",")
    --i;
  return source[i] == "<" && source[i - 1] == "template";
}

/// Whether the `volatile` at `i` is of a pointer, or of a scalar behind one.
static bool qualifiesScalar(const Source &source, size_t i) {
  if (source[i - 1] == "*")
    return true;
  while (source.isWord(i + 1))
    ++i;
  std::optional<NumberType> type = NumberType::parse(source[i]);
  return type && type->lanes == 1 &&
         (source[i + 1] == "*" || source[i + 1] == "&");
}

void Rewriter::rewriteToken(size_t i, unsigned depth) {
  StringRef token = source[i], before = source[i - 1], after = source[i + 1];
  if (token == "?")
    return rewriteConditional(i);
  if (token == "[" && willRun && depth &&
      (source.isWord(i - 1) || before == "]" || before == ")"))
    return rewriteSubscript(i);
  if (token == "&" && depth &&
      (llvm::is_contained({"(", ",", "=", "return"}, before) ||
       (before == ")" && source[i - 2] == "*")))
    return rewriteAddress(i);
  // Clang's own option for this is lost in templates.
  if (isPlainFloatLiteral(token))
    return replace(i, (token + "f").str());
  if (!source.isWord(i))
    return;
  if ((!depth && llvm::is_contained({"vertex", "fragment", "kernel"}, token)) ||
      (token == "coherent" && (after == "device" || before == "device"))) {
    replace(i);
  } else if (token == "coherent" && after == "(" && source[i + 2] == "device") {
    for (size_t close = source.find(i + 2, {});
         i <= close && i < source.tokens.size(); ++i)
      replace(i);
  } else if (token == "is_function_constant_defined" &&
             constantIndices.contains(source[i + 2])) {
    replace(i, "::__metal::__metal_function_constant");
    replace(i + 2, constantIndices[source[i + 2]] + ", nullptr, 0");
  } else if (token == "volatile" && qualifiesScalar(source, i)) {
    replace(i, "__volatile__");
  } else if (token == "uint" && isTemplateParameter(source, i)) {
    // Metal deduces the N of vec<T, N> as any integer type.
    replace(i, "int");
  } else if (llvm::is_contained({"thread", "threadgroup", "object_data"},
                                token) &&
             llvm::is_contained({"{", ";", "="}, after) &&
             (before == ")" || before == "const")) {
    rewriteMethodQualifier(i);
  } else if (token == "threadgroup" && depth &&
             llvm::is_contained({";", "{", "}", "volatile", "*"}, before)) {
    rewriteThreadgroupVariable(i);
  } else if (after == "(" && (token == "for" || token == "while")) {
    rewriteLoop(i);
  } else if (after == "(" && before != "." && (depth || before == "=")) {
    rewriteCall(i);
  }
}

std::string Rewriter::applyEdits() const {
  std::string text;
  size_t offset = 0;
  for (const auto &[token, edit] : edits) {
    size_t start = source.getOffset(token);
    text.append(source.text, offset, start - offset);
    text += edit.before + edit.replacement.value_or("");
    offset = start + (edit.replacement ? source[token].size() : 0);
  }
  text.append(source.text, offset);

  // The library is precompiled, and messages name the file's own lines.
  std::string result;
  for (StringRef line : llvm::split(text, '\n')) {
    StringRef directive = line.ltrim();
    bool isDropped =
        directive.consume_front("#") &&
        (directive.ltrim().starts_with("line") ||
         (directive.ltrim().starts_with("include") &&
          (directive.contains("<metal_") || directive.contains("<simd/"))));
    result.append(isDropped ? "" : line).push_back('\n');
  }
  return result;
}

std::string Rewriter::run() {
  for (const Function &function :
       llvm::concat<const Function>(source.functions, source.prototypes)) {
    for (auto [index, parameter] : llvm::enumerate(function.parameters)) {
      StringRef type = parameter.type;
      if (type.ends_with("&") && (type.starts_with("const thread ") ||
                                  type.starts_with("thread const ")))
        constReferences[function.name].insert(index);
    }
  }
  rewriteFunctionConstants();
  unsigned depth = 0;
  for (size_t i = 0; i < source.tokens.size(); ++i) {
    if (source.isAttribute(i)) {
      size_t last = std::min(source.find(i + 1, {}), source.tokens.size());
      for (; i < last; ++i)
        replace(i);
      replace(i);
      continue;
    }
    char first = source[i][0];
    depth += (first == '{' || first == '(') -
             (depth && (first == '}' || first == ')'));
    rewriteToken(i, depth);
  }
  return applyEdits();
}

std::string mlir::shader::verify::metal::rewrite(const Source &source,
                                                 bool willRun) {
  return Rewriter(source, willRun).run();
}
