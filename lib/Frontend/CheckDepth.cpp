//===- CheckDepth.cpp - Bounds the height of glslang's syntax tree --------===//
//
// glslang's parser limits what nests to the right, but `a + b + c + ...` nests
// to the left, and each walk of the tree recurses once for each operator.
//
//===----------------------------------------------------------------------===//

#include "Expansion.h"
#include "ShaderDialect/Frontend/GLSLLimits.h"

using namespace mlir::shader;
using namespace mlir::shader::glsl;

namespace {
/// A pair of brackets. Its items, which are statements, arguments or elements,
/// stand side by side in the tree.
struct Group {
  /// Whether a comma ends an item, or else is an operator.
  bool isList = false;
  /// In the present item: the operators, and the height of the tallest group.
  size_t numOperators = 0, innerHeight = 0;
  size_t height = 0;
};
} // namespace

static bool opensList(const Token &previous, const Token &bracket,
                      const Group &outer) {
  if (bracket == "{")
    return previous == "=" || outer.isList;
  return bracket == "(" && (previous.isName() || previous == "]") &&
         !llvm::is_contained(
             {"if", "else", "for", "while", "do", "switch", "case", "return"},
             previous.text);
}

std::optional<GLSLDiagnostic> glsl::checkDepth(const Expansion &expansion) {
  std::vector<Group> groups(1);
  Token previous;
  for (const Token &token : expansion.tokens) {
    bool endsItem = token == ";" || (token == "," && groups.back().isList);
    if (token == "(" || token == "[" || token == "{") {
      ++groups.back().numOperators;
      groups.push_back({opensList(previous, token, groups.back())});
    } else if (token == ")" || token == "]" || token == "}") {
      Group inner = groups.back();
      if (groups.size() > 1)
        groups.pop_back();
      groups.back().innerHeight =
          std::max(groups.back().innerHeight, inner.height);
      endsItem = token == "}" && !inner.isList;
    } else if (!token.isName() && !token.isNumber()) {
      ++groups.back().numOperators;
    }

    Group &group = groups.back();
    group.height =
        std::max(group.height, group.numOperators + group.innerHeight);
    if (group.height + groups.size() > limits::kExpressionDepth)
      return expansion.locate(token, "the statement has more than the limit "
                                     "of " +
                                         llvm::Twine(limits::kExpressionDepth) +
                                         " operators and brackets in a chain");
    if (endsItem)
      group.numOperators = group.innerHeight = 0;
    previous = token;
  }
  return std::nullopt;
}
