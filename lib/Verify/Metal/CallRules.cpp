//===- CallRules.cpp - Which calls a stage and a version allow ------------===//
//
// Calls are followed by name, so a stage reaches every overload of what it
// calls.
//
//===----------------------------------------------------------------------===//

#include "Rules.h"

#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/SetVector.h"
#include "llvm/ADT/StringExtras.h"

using namespace mlir::shader::verify;
using namespace mlir::shader::verify::metal;
using llvm::Error;
using llvm::StringRef;

namespace {
struct Reach {
  StringRef stage;
  const Function *function;
};
} // namespace

/// Returns the tokens that name what `function` calls, methods aside.
static std::vector<size_t> getCalls(const Source &source,
                                    const Function &function) {
  std::vector<size_t> calls;
  for (size_t i = function.open; i < function.close; ++i)
    if (source.isWord(i) && source[i - 1] != "." &&
        source[source.skipTemplateArguments(i + 1)] == "(")
      calls.push_back(i);
  return calls;
}

/// Returns the functions that each entry point runs, but for fragment
/// functions, which may call anything.
static std::vector<Reach> getRestrictedFunctions(const Source &source) {
  llvm::StringMap<llvm::SmallVector<const Function *, 1>> overloads;
  for (const Function &function : source.functions)
    overloads[function.name].push_back(&function);
  std::vector<Reach> reaches;
  for (const Function &entry : source.functions) {
    if (entry.stage.empty() || entry.stage == "fragment")
      continue;
    llvm::SetVector<const Function *> reached;
    reached.insert(&entry);
    for (size_t i = 0; i < reached.size(); ++i) {
      reaches.push_back({entry.stage, reached[i]});
      for (size_t call : getCalls(source, *reached[i]))
        if (auto found = overloads.find(source[call]); found != overloads.end())
          reached.insert_range(found->second);
    }
  }
  return reaches;
}

static bool isAvailable(StringRef function, StringRef stage) {
  if (llvm::is_contained({"dfdx", "dfdy", "fwidth", "discard_fragment"},
                         function))
    return false;
  return stage != "vertex" || !isLibraryFunction(function) ||
         !(function.starts_with("simd") || function.starts_with("quad_"));
}

static std::string explainStage(const llvm::Twine &what, StringRef stage) {
  return (what + " is not available in a " + stage + " function").str();
}

static bool isOptimized(const Source &source, const Function &function) {
  return llvm::none_of(function.attributes, [&](const Attribute &attribute) {
    return attribute.name == "clang" &&
           source[attribute.token + 2] == "optnone";
  });
}

Error metal::checkCalls(const Source &source) {
  for (auto [stage, function] : getRestrictedFunctions(source))
    for (size_t call : getCalls(source, *function))
      if (!isAvailable(source[call], stage))
        return source.reject(call, explainStage(source[call], stage));
  for (const Function &function : source.functions)
    for (size_t call : getCalls(source, function))
      if (source[call] == "mulhi" && isOptimized(source, function))
        return source.reject(call, "mulhi crashes some of Apple's compilers "
                                   "outside a [[clang::optnone]] function");
  return Error::success();
}

/// `mark` is "MACOS IOS WHAT".
static Error checkVersionMark(const Source &source, unsigned line,
                              StringRef mark) {
  auto [macOS, rest] = mark.split(' ');
  auto [iOS, what] = rest.split(' ');
  Since since = {Language::parseVersion(macOS).value_or(0),
                 Language::parseVersion(iOS).value_or(0)};
  if (source.language.has(since))
    return Error::success();
  return source.rejectLine(line, source.language.explain(what, since));
}

Error metal::checkMarks(const Source &source, StringRef path, StringRef log) {
  std::map<unsigned, StringRef> fragmentLines;
  StringRef pending;
  for (StringRef text : llvm::split(log, '\n')) {
    // A mark inside the library belongs to the line that instantiates it, which
    // a note names.
    if (text.contains(": warning: "))
      pending = text.split(": warning: ").second.split(" [-W").first;
    unsigned line;
    if (!text.consume_front(path) || !text.consume_front(":") ||
        text.consumeInteger(10, line))
      continue;
    StringRef mark = std::exchange(pending, "");
    if (mark.consume_front("fragment "))
      fragmentLines[line] = mark;
    else if (mark.consume_front("since "))
      if (Error error = checkVersionMark(source, line, mark))
        return error;
  }
  if (fragmentLines.empty())
    return Error::success();
  for (auto [stage, function] : getRestrictedFunctions(source)) {
    auto found = fragmentLines.lower_bound(source.getLine(function->open));
    if (found != fragmentLines.end() &&
        found->first <= source.getLine(function->close))
      return source.rejectLine(found->first,
                               explainStage(found->second, stage));
  }
  return Error::success();
}
