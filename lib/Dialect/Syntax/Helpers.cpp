//===- Helpers.cpp - The index of Helpers.glsl ----------------------------===//

#include "ShaderDialect/Dialect/Syntax/Helpers.h"
#include "llvm/ADT/StringExtras.h"

using namespace mlir;
using namespace mlir::shader;
using namespace mlir::shader::syntax;

static constexpr StringLiteral kLibrary =
#include "Helpers.inc"
    ;

/// Reads comments, and then `RESULT sd_NAME(TYPE a, TYPE b) { ... }`.
static Helper parseHelper(StringRef text,
                          const llvm::StringMap<Helper> &earlier) {
  Helper helper;
  bool isNarrow = false;
  while (text.starts_with("//")) {
    StringRef line;
    std::tie(line, text) = text.split('\n');
    isNarrow |= line == "// @narrow";
    helper.divides |= line == "// @divides";
    helper.loops |= line == "// @loops";
    if (line.consume_front("// @long "))
      helper.longMeaning = line;
  }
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
  helper.isWide = helper.resultType == "int" ||
                  llvm::is_contained(helper.parameterTypes, "int");
  for (const Helper *callee : helper.callees) {
    helper.isWide |= callee->isWide;
    helper.loops |= callee->loops;
  }
  helper.isWide &= !isNarrow;
  return helper;
}

const Helper *syntax::findHelper(StringRef name) {
  static const llvm::StringMap<Helper> helpers = [] {
    llvm::StringMap<Helper> helpers;
    // The first paragraph is the file's comment.
    for (StringRef text : llvm::drop_begin(llvm::split(kLibrary, "\n\n"))) {
      Helper helper = parseHelper(text.trim(), helpers);
      helpers.try_emplace(helper.name, helper);
    }
    return helpers;
  }();
  auto found = helpers.find(name);
  return found == helpers.end() ? nullptr : &found->second;
}

std::string syntax::spellAsGLSL(Type type) {
  Type scalar = getScalarType(type);
  bool isLong = getScalarBits(type) == 64;
  if (!isa<VectorType>(type)) {
    if (!isIntegerLike(type))
      return isBoolLike(type) ? "bool" : isLong ? "double" : "float";
    return std::string(isSignedLike(type) ? "int" : "uint") +
           (isLong ? "64_t" : "");
  }
  std::string name(scalar.isF32() ? 0 : 1, spellAsGLSL(scalar)[0]);
  if (isLong && isIntegerLike(type))
    name += "64";
  return name + "vec" + char('0' + getWidth(type));
}

LogicalResult HelperOp::verify() {
  const Helper *helper = findHelper(getHelper());
  if (!helper)
    return emitOpError() << "there is no helper '" << getHelper() << "'";
  unsigned width = getWidth(getType());
  bool byComponent = helper->resultType != spellAsGLSL(getType());
  auto fits = [&](Type type, StringRef declared) {
    if (byComponent && getWidth(type) == width)
      type = getScalarType(type);
    return (isBoolLike(type) || getScalarBits(type) == 32) &&
           spellAsGLSL(type) == declared;
  };
  if (!fits(getType(), helper->resultType) ||
      !llvm::equal(getArguments().getTypes(), helper->parameterTypes, fits))
    return emitOpError() << "does not match the types of '" << getHelper()
                         << "'";
  return success();
}
