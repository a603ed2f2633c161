//===- StorageRules.cpp - What variables and members can hold -------------===//
//
// In Apple's library a matrix and an intersection query are classes whose
// constructors work only in some places.
//
//===----------------------------------------------------------------------===//

#include "Rules.h"

#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/ADT/StringSet.h"

using namespace mlir::shader::verify;
using namespace mlir::shader::verify::metal;
using llvm::Error;
using llvm::StringRef;

static bool isMatrixName(StringRef word) {
  return (word.consume_front("float") || word.consume_front("half")) &&
         word.size() == 3 && word[1] == 'x' &&
         StringRef("234").contains(word[0]) &&
         StringRef("234").contains(word[2]);
}

namespace {
class StorageChecker {
public:
  explicit StorageChecker(const Source &source);
  Error run() const;

private:
  bool holdsMatrix(const Declaration &declaration) const;
  Error checkThreadgroupVariable(size_t i) const;
  Error checkQuery(size_t i) const;
  Error checkSpace(size_t i) const;
  Error checkIndexing(size_t first, size_t end, StringRef where) const;
  Error checkInitializer(const Declaration &global) const;

  const Source &source;
  llvm::StringSet<> recordsWithMatrices;
  /// Program-scope and constexpr variables of type metal::array.
  llvm::StringSet<> arrays;
};
} // namespace

StorageChecker::StorageChecker(const Source &source) : source(source) {
  // A struct can hold only those that are defined before it.
  std::vector<const Record *> records;
  for (const auto &record : source.records)
    records.push_back(&record.second);
  llvm::sort(records, [](auto *a, auto *b) { return a->token < b->token; });
  for (const Record *record : records)
    if (llvm::any_of(record->members, [&](const Declaration &member) {
          return holdsMatrix(member);
        }))
      recordsWithMatrices.insert(source[record->token]);
  for (const Declaration &global : source.globals)
    if (simplifyType(global.type).starts_with("constantarray<"))
      arrays.insert(global.name);
  for (size_t i = 0; i < source.tokens.size(); ++i)
    if (source[i] == "constexpr" && source[i + 1] == "array")
      arrays.insert(source[source.skipTemplateArguments(i + 2)]);
}

bool StorageChecker::holdsMatrix(const Declaration &declaration) const {
  return !StringRef(declaration.type).contains('*') &&
         !declaration.isIndirect() &&
         llvm::any_of(llvm::split(declaration.type, ' '), [&](StringRef word) {
           return isMatrixName(word) || word == "matrix" ||
                  recordsWithMatrices.contains(word);
         });
}

Error StorageChecker::checkThreadgroupVariable(size_t i) const {
  constexpr Since since = {30000, 30000};
  if (source.language.has(since) ||
      !llvm::is_contained({";", "{", "}", "volatile"}, source[i - 1]))
    return Error::success();
  size_t end = source.find(i, {";", "=", "{", "("});
  if (source[end] != ";" || !holdsMatrix(source.parseDeclaration(i, end)))
    return Error::success();
  return source.reject(
      i, source.language.explain("a matrix in a threadgroup variable", since));
}

/// Refuses the query type at `i` as a template's argument, since a template
/// that holds it makes it a field.
Error StorageChecker::checkQuery(size_t i) const {
  size_t first = i;
  while (source[first - 1] == "::")
    first -= source.isWord(first - 2) ? 2 : 1;
  if (source[first - 1] != "<" ||
      source[source.skipTemplateArguments(i + 1)] == "*")
    return Error::success();
  return source.reject(i, "only a C array can hold an intersection_query");
}

Error StorageChecker::checkInitializer(const Declaration &global) const {
  size_t first = source.find(global.token, {"=", "{", "(", ";"});
  size_t end = source.find(first, {";"});
  auto reject = [&](size_t token, const llvm::Twine &cause) {
    return source.reject(
        token, "'" + global.name + "' needs a global constructor for " + cause);
  };
  // Empty braces zero a matrix without running anything.
  size_t brace = source.find(first, {"{", ";"});
  if (first == end || (source[brace] == "{" && brace + 2 == end))
    return Error::success();
  if (holdsMatrix(global))
    return reject(global.token, "its matrix");
  for (size_t i = first; i < end; ++i) {
    if (!source.isWord(i) || source[i - 1] == ".")
      continue;
    if (isMatrixName(source[i]))
      return reject(i, "its matrix");
    if (source[source.skipTemplateArguments(i + 1)] == "(" &&
        isLibraryFunction(source[i]))
      return reject(i, "its call of '" + source[i] + "'");
  }
  return checkIndexing(first, end, "at program scope");
}

Error StorageChecker::checkIndexing(size_t first, size_t end,
                                    StringRef where) const {
  constexpr Since since = {40000, 40000};
  for (size_t i = first; i < end && !source.language.has(since); ++i)
    if (source[i + 1] == "[" && source[i - 1] != "." &&
        arrays.contains(source[i]))
      return source.reject(
          i, source.language.explain("indexing an array " + where, since));
  return Error::success();
}

/// Checks the type that follows the address space at `i`.
Error StorageChecker::checkSpace(size_t i) const {
  size_t type = i + 1;
  while (source[type] == "const" || source[type + 1] == "::")
    type += source[type] == "const" ? 1 : 2;
  StringRef name = source[type];
  bool isHandle = name == "sampler" ||
                  ((name.starts_with("texture") || name.starts_with("depth")) &&
                   source[type + 1] == "<");
  if ((isHandle && source[i] == "threadgroup") || name == "intersection_query")
    return source.reject(i, "'" + name + "' cannot be in " + source[i] +
                                " memory");
  return Error::success();
}

Error StorageChecker::run() const {
  for (size_t i = 0; i < source.tokens.size(); ++i) {
    if (source[i] == "threadgroup")
      if (Error error = checkThreadgroupVariable(i))
        return error;
    if (llvm::is_contained({"device", "constant", "threadgroup"}, source[i]))
      if (Error error = checkSpace(i))
        return error;
    if (source[i] == "constexpr" &&
        source[source.find(i, {"=", "{", ";"})] == "=")
      if (Error error = checkIndexing(i, source.find(i, {";"}),
                                      "in a constant expression"))
        return error;
    if (source[i] == "intersection_query" && source[i + 1] == "<")
      if (Error error = checkQuery(i))
        return error;
  }
  for (const auto &record : source.records)
    for (const Declaration &member : record.second.members)
      if (StringRef(member.type).contains("intersection_query <") &&
          !member.isIndirect())
        return source.reject(member.token,
                             "an intersection_query cannot be a field");
  for (const Declaration &global : source.globals)
    if (Error error = checkInitializer(global))
      return error;
  return Error::success();
}

Error metal::checkStorage(const Source &source) {
  return StorageChecker(source).run();
}
