//===- NameRules.cpp - Clashes with the library's names -------------------===//
//
// The stand-in library declares only what runs, so clang alone would miss most
// clashes.
//
//===----------------------------------------------------------------------===//

#include "Rules.h"

#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/StringExtras.h"

using namespace mlir::shader::verify;
using namespace mlir::shader::verify::metal;
using llvm::Error;
using llvm::StringRef;

namespace {
enum class Kind {
  Free,
  Macro,
  /// A type or namespace at program scope.
  Global,
  /// A type, enumerator or variable of namespace metal.
  Member,
  Function
};
} // namespace

static Kind getKind(StringRef name) {
  static const llvm::StringMap<Kind> kinds = [] {
    llvm::StringMap<Kind> kinds;
#define LIBRARY_NAMES(kind, names)                                             \
  for (StringRef name : llvm::split(names, ' '))                               \
    kinds[name] = Kind::kind;
#include "LibraryNames.def"
    return kinds;
  }();
  return kinds.lookup(name);
}

bool metal::isLibraryFunction(StringRef name) {
  return getKind(name) == Kind::Function;
}

static Error checkMacros(const Source &source) {
  auto reject = [&](size_t token) {
    return source.reject(token, "'" + source[token] +
                                    "' is a macro of Metal's library");
  };
  for (size_t i = 0; i < source.tokens.size(); ++i)
    if (source.isDeclared(i) && getKind(source[i]) == Kind::Macro)
      return reject(i);
  std::vector<llvm::ArrayRef<Declaration>> lists = {source.globals};
  for (const Function &function : source.functions)
    lists.emplace_back(function.parameters);
  for (const auto &record : source.records)
    lists.emplace_back(record.second.members);
  for (llvm::ArrayRef<Declaration> list : lists)
    for (const Declaration &declaration : list)
      if (getKind(declaration.name) == Kind::Macro)
        return reject(declaration.token);
  return Error::success();
}

static bool opensNamespaceMetal(const Source &source) {
  StringRef directive[] = {"using", "namespace", "metal"};
  return !std::ranges::search(source.tokens, directive).empty();
}

/// Checks the name that `token` declares at program scope.
static Error checkProgramScope(const Source &source, size_t token) {
  StringRef name = source[token];
  Kind kind = getKind(name);
  if (kind == Kind::Global)
    return source.reject(token, "Metal's library already declares '" + name +
                                    "' at program scope");
  if (kind == Kind::Free || !opensNamespaceMetal(source))
    return Error::success();
  for (size_t i = token + 1; i < source.tokens.size(); ++i) {
    if (source.isAttribute(i))
      i = source.find(i + 1, {});
    else if (source[i] == name && source[i - 1] != "." &&
             source[i - 1] != "::" && !source.isDeclared(i))
      return source.reject(i,
                           "'" + name + "' is ambiguous with metal::" + name);
  }
  return Error::success();
}

Error metal::checkNames(const Source &source) {
  if (Error error = checkMacros(source))
    return error;
  std::vector<size_t> names;
  for (const auto &record : source.records)
    names.push_back(record.second.token);
  for (const Declaration &global : source.globals)
    if (!global.name.empty())
      names.push_back(global.token);
  // A template can add overloads that lose to the library's own.
  for (const Function &function : source.functions)
    if (!function.name.empty() &&
        !(function.isTemplate && isLibraryFunction(function.name)))
      names.push_back(function.token);
  llvm::sort(names);
  for (size_t token : names)
    if (Error error = checkProgramScope(source, token))
      return error;
  return Error::success();
}
