//===- Helpers.cpp - The index of Helpers.sksl ----------------------------===//

#include "ShaderDialect/Dialect/SkSL/SkSLOps.h"
#include "llvm/ADT/StringExtras.h"

using namespace mlir;
using namespace mlir::shader;
using namespace mlir::shader::sksl;

static constexpr StringLiteral kLibrary =
#include "Helpers.inc"
    ;

/// Reads `RESULT sd_NAME(TYPE a, TYPE b) { ... }`.
static Helper parseHelper(StringRef text,
                          const llvm::StringMap<Helper> &earlier) {
  Helper helper;
  helper.text = text;
  auto [head, tail] = text.split('(');
  std::tie(helper.resultType, helper.name) = head.split(' ');
  helper.name.consume_front(Helper::kPrefix);
  auto [parameters, body] = tail.split(')');
  if (!parameters.empty())
    for (StringRef parameter : llvm::split(parameters, ", "))
      helper.parameterTypes.push_back(parameter.split(' ').first);
  for (StringRef call : llvm::drop_begin(llvm::split(body, Helper::kPrefix)))
    helper.callees.push_back(&earlier.at(call.split('(').first));
  return helper;
}

const Helper *sksl::findHelper(StringRef name) {
  static const llvm::StringMap<Helper> helpers = [] {
    llvm::StringMap<Helper> helpers;
    for (StringRef text : llvm::split(kLibrary, "\n\n")) {
      while (text.starts_with("//"))
        text = text.split('\n').second;
      if (text.empty())
        continue;
      Helper helper = parseHelper(text.trim(), helpers);
      helpers.try_emplace(helper.name, helper);
    }
    return helpers;
  }();
  auto found = helpers.find(name);
  return found == helpers.end() ? nullptr : &found->second;
}
