//===- Lint.cpp - Rules that Metal has and C++ lacks ----------------------===//
//
// Checks keywords, address spaces and recursion on the tokens of a file, and
// then applies the other groups of rules. The rules follow the language
// specification; none was compared with Apple's compiler.
//
//===----------------------------------------------------------------------===//

#include "Rules.h"

#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/ADT/StringSet.h"
#include "llvm/Support/Regex.h"

#include <set>

using namespace mlir::shader::verify;
using namespace mlir::shader::verify::metal;
using llvm::Error;
using llvm::StringRef;
using llvm::Twine;

namespace {
class Linter {
public:
  explicit Linter(const Source &source) : source(source) {}
  Error run();

private:
  void fail(size_t token, const Twine &message) {
    if (!fault)
      fault.emplace(token, message.str());
  }
  void checkToken(size_t i);
  void checkIndirection(size_t i);
  void checkLocals(const Function &function);
  void checkRecursion(const Function &function);

  const Source &source;
  std::optional<std::pair<size_t, std::string>> fault;
  llvm::StringMap<llvm::SmallVector<const Function *, 1>> overloads;
  /// Names that are declared as something other than a type.
  llvm::StringSet<> variables;
  std::set<const Function *> callers, visited;
};
} // namespace

bool metal::isAmong(StringRef word, StringRef words) {
  return llvm::is_contained(llvm::split(words, ' '), word);
}

bool metal::matches(StringRef pattern, StringRef type) {
  static llvm::StringMap<llvm::Regex> compiled;
  auto [entry, isNew] = compiled.try_emplace(pattern);
  if (isNew)
    entry->second = llvm::Regex(("^(" + pattern + ")$").str());
  return entry->second.match(simplifyType(type));
}

static bool isAddressSpace(StringRef word) {
  return llvm::is_contained({"thread", "device", "constant", "threadgroup",
                             "object_data", "ray_data"},
                            word);
}

/// Returns the name of the template whose arguments end at `close`, or `close`.
static size_t findTemplate(const Source &source, size_t close) {
  for (size_t i = close;
       i && !llvm::is_contained({";", "{", "}", "("}, source[i]); --i)
    if (source[i] == "<" && source.skipTemplateArguments(i) == close + 1)
      return i - 1;
  return close;
}

/// Checks the `*` or `&` at `i`, if it follows the name of a type.
void Linter::checkIndirection(size_t i) {
  size_t type = i - 1 - (source[i - 1] == "const");
  if (source[type] == ">")
    type = findTemplate(source, type);
  StringRef name = source[type];
  bool isLibraryClass = source[type + 1] == "<"
                            ? matches("array|vec|matrix|atomic|(texture|depth)("
                                      "[123]d|cube|_buffer).*",
                                      name)
                            : matches("atomic_(u?int|ulong|float|bool)", name);
  name.consume_front("packed_");
  if (name.size() > 3 && name[name.size() - 2] == 'x')
    name = name.drop_back(2);
  if (!NumberType::parse(name) && name != "void" && !isLibraryClass &&
      (!source.records.contains(source[type]) ||
       variables.contains(source[type])))
    return;
  for (; source.isWord(type) || source[type] == "::"; --type)
    if (isAddressSpace(source[type]))
      return;
  size_t list = source.find(i, {"(", ";"});
  if (source[list - 2] != "operator" && source[type - 2] != "operator")
    fail(i, "a pointer or reference needs an explicit address space");
}

void Linter::checkToken(size_t i) {
  StringRef token = source[i];
  if (token == "*" || token == "&")
    return checkIndirection(i);
  if (!source.isWord(i))
    return;
  static const llvm::StringSet<> forbidden = {
      "double", "goto",         "new",          "throw",    "try", "virtual",
      "typeid", "dynamic_cast", "thread_local", "register", "asm"};
  if (forbidden.contains(token))
    fail(i, "'" + token + "' is not supported in Metal");
  else if (token == "long" && source[i + 1] == "long")
    fail(i, "'long long' is not supported in Metal");
  else if ((token == "vertex" || token == "fragment" || token == "kernel") &&
           !source.isWord(i + 1) && !source.isAttribute(i - 2))
    fail(i, "'" + token + "' is a keyword");
  else if ((token == "struct" || token == "class") && source[i + 2] == ":" &&
           source[i - 1] != "enum")
    fail(i, "derived classes are not supported in Metal");
}

void Linter::checkLocals(const Function &function) {
  bool hasThreadgroup = isAmong(function.stage, "kernel object mesh");
  for (size_t i = function.open; i < function.close && i < source.tokens.size();
       ++i) {
    if (source[i] == "static" && source[i + 1] != "constant" &&
        source[i + 1] != "constexpr")
      fail(i, "a variable with static storage must be in the constant address "
              "space");
    if (source[i] != "threadgroup" || hasThreadgroup ||
        !llvm::is_contained({";", "{", "}", "volatile", "*"}, source[i - 1]))
      continue;
    if (source[source.find(i, {";", "*", "&", "("})] == ";")
      fail(i, "a threadgroup variable must be declared in a kernel function");
  }
}

/// Calls are matched by name, so only a function that is not overloaded is seen
/// to be recursive.
void Linter::checkRecursion(const Function &function) {
  constexpr size_t maxDepth = 1000;
  if (callers.size() > maxDepth || !visited.insert(&function).second)
    return;
  callers.insert(&function);
  for (size_t i = function.open; i < function.close && i < source.tokens.size();
       ++i) {
    if (source[i + 1] != "(" || source[i - 1] == "." || !source.isWord(i))
      continue;
    auto callees = overloads.find(source[i]);
    if (callees == overloads.end() || source[i - 1] == "::")
      continue;
    for (const Function *callee : callees->second) {
      if (callers.contains(callee) && callees->second.size() == 1 &&
          !callee->isTemplate)
        fail(i, "recursive call to '" + source[i] + "'");
      checkRecursion(*callee);
    }
  }
  callers.erase(&function);
}

Error Linter::run() {
  if (!StringRef(source.text).contains("<metal_stdlib>"))
    return source.reject(0, "this checker needs #include <metal_stdlib>");
  for (size_t i = 1; i < source.tokens.size(); ++i)
    if (source.records.contains(source[i]) && !source.isWord(i + 1) &&
        !llvm::is_contained({"*", "&", "{", "(", ">", "<"}, source[i + 1]) &&
        source[i - 1] != "struct" && source[i - 1] != "<")
      variables.insert(source[i]);
  for (size_t i = 0; i < source.tokens.size(); ++i)
    checkToken(i);
  for (const Function &function : source.functions)
    overloads[function.name].push_back(&function);

  for (const Function &function : source.functions) {
    if (function.name == "main")
      fail(function.token, "a function cannot be called main");
    checkLocals(function);
    checkRecursion(function);
  }
  return fault ? source.reject(fault->first, fault->second) : Error::success();
}

Error metal::lint(const Source &source) {
  if (Error error = Linter(source).run())
    return error;
  for (auto *check :
       {checkAttributes, checkNames, checkVersions, checkStorage, checkCalls})
    if (Error error = check(source))
      return error;
  return Error::success();
}
