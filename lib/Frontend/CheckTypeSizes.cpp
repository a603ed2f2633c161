//===- CheckTypeSizes.cpp - Bounds what glslang takes apart ---------------===//
//
// glslang walks a struct in full wherever it meets one, reserves a binding for
// each element of an array of resources, and writes instructions for each
// number of a value that is compared, or copied to or from a block. It copies a
// constant into each one that names it, and follows chains of specialisation
// constants and of references by recursion. This reads just enough of the
// declarations to know those sizes. What it cannot work out counts as small.
//
//===----------------------------------------------------------------------===//

#include "Expansion.h"
#include "ShaderDialect/Frontend/GLSLLimits.h"
#include "ShaderDialect/Limits.h"
#include "llvm/ADT/DenseMap.h"
#include "llvm/Support/MathExtras.h"

#include <deque>

using namespace mlir::shader;
using namespace mlir::shader::glsl;
using llvm::StringRef;
using llvm::Twine;

/// Smaller values are not counted when they are taken apart.
constexpr uint64_t kSmallValue = 64;

namespace {
struct Type {
  /// Of an array.
  const Type *element = nullptr;
  llvm::DenseMap<StringRef, const Type *> members{0};
  /// Parts written out in full, where an array counts one element.
  uint64_t weight = 1;
  /// Scalars, vectors and matrices.
  uint64_t numLeaves = 1;
  /// Elements in all dimensions.
  uint64_t numElements = 1;
  uint64_t depth = 0;
};

/// What a name stands for: a variable, or a function or struct that gives one.
struct Entity {
  const Type *type;
  bool isInBlock = false;
  std::optional<int32_t> value = std::nullopt;
  /// Of a constant, whose arrays may take their lengths from its initialiser.
  uint64_t numParts = 0;
  /// For a specialisation constant 1, and more for what is derived from one.
  uint64_t derivationDepth = 0;
};

/// What is known of the present statement.
struct Statement {
  const Type *declaredType = nullptr;
  bool isConstant = false, isSpecialized = false, isResource = false;
  bool declaresBlock = false;
  /// A block that is reached through pointers, and so declares no variables.
  bool isReference = false;
};

/// A pair of brackets, or the file.
struct Scope : Statement {
  /// The struct or block whose members these are.
  Type *record = nullptr;
  bool isBlock = false;
  StringRef recordName = {};
  std::vector<StringRef> names = {};
};

class Checker {
public:
  explicit Checker(const Expansion &expansion);
  std::optional<GLSLDiagnostic> run();

private:
  Token get(size_t at) const {
    return at < tokens.size() ? tokens[at] : Token();
  }
  size_t skipSubscripts(size_t at) const;
  const Entity *find(StringRef name) const;
  std::optional<int32_t> evaluateAt(size_t at) const;
  void check(size_t at, uint64_t amount, uint64_t limit, StringRef what);

  const Type *addDimensions(const Type *type, size_t at);
  void bind(StringRef name, Entity entity);
  bool isDeclarator(size_t at) const;
  void readInitializer(size_t at, Entity &constant);
  void declare(size_t at);
  void openScope(size_t at);
  void closeScope(size_t at);
  void checkUse(size_t at);
  size_t readName(size_t at);

  const Expansion &expansion;
  llvm::ArrayRef<Token> tokens;
  /// For each opening bracket, the place after the one that closes it.
  std::vector<uint32_t> ends;
  std::deque<Type> types;
  const Type leaf = {};
  std::vector<Scope> scopes{1};
  llvm::DenseMap<StringRef, llvm::SmallVector<Entity, 1>> entities;
  uint64_t numDescriptors = 0, numLeavesApart = 0, numConstantParts = 0,
           numReferenceTypes = 0;
  std::optional<GLSLDiagnostic> error;
};
} // namespace

static bool opens(const Token &token) {
  return token == "(" || token == "[" || token == "{";
}
static bool closes(const Token &token) {
  return token == ")" || token == "]" || token == "}";
}

Checker::Checker(const Expansion &expansion)
    : expansion(expansion), tokens(expansion.tokens),
      ends(tokens.size(), tokens.size()) {
  llvm::SmallVector<size_t> open;
  for (auto [at, token] : llvm::enumerate(tokens)) {
    if (opens(token))
      open.push_back(at);
    else if (closes(token) && !open.empty())
      ends[open.pop_back_val()] = at + 1;
  }
  // A layout can make it a specialisation constant.
  bind("gl_WorkGroupSize", {.type = &leaf, .derivationDepth = 1});
}

size_t Checker::skipSubscripts(size_t at) const {
  while (get(at) == "[")
    at = ends[at];
  return at;
}

const Entity *Checker::find(StringRef name) const {
  auto found = entities.find(name);
  return found == entities.end() || found->second.empty()
             ? nullptr
             : &found->second.back();
}

std::optional<int32_t> Checker::evaluateAt(size_t at) const {
  return evaluate(tokens.drop_front(at), [&](StringRef name) {
    const Entity *entity = find(name);
    return entity ? entity->value : std::nullopt;
  });
}

void Checker::check(size_t at, uint64_t amount, uint64_t limit,
                    StringRef what) {
  if (amount > limit && !error)
    error = expansion.locate(tokens[at], "the shader has more than the limit "
                                         "of " +
                                             Twine(limit) + " " + what);
}

/// `type` inside the `[N]`s that start at `at`.
const Type *Checker::addDimensions(const Type *type, size_t at) {
  llvm::SmallVector<size_t, 2> brackets;
  for (; get(at) == "["; at = ends[at])
    brackets.push_back(at);
  for (size_t bracket : llvm::reverse(brackets)) {
    uint64_t count = std::max(evaluateAt(bracket + 1).value_or(1), 1);
    type = &types.emplace_back(
        Type{.element = type,
             .weight = type->weight,
             .numLeaves = llvm::SaturatingMultiply(type->numLeaves, count),
             .numElements = llvm::SaturatingMultiply(type->numElements, count),
             .depth = type->depth + 1});
    check(bracket, type->depth, limits::kTypeDepth,
          "structs and arrays inside one another");
    if (error)
      break;
  }
  return type;
}

void Checker::bind(StringRef name, Entity entity) {
  entities[name].push_back(entity);
  scopes.back().names.push_back(name);
}

/// Whether the token at `at` is a name that ends a declaration's words.
bool Checker::isDeclarator(size_t at) const {
  return get(at).isName() &&
         (get(at + 1) == "(" ||
          llvm::is_contained({";", ",", "=", ")"},
                             get(skipSubscripts(at + 1)).text));
}

void Checker::readInitializer(size_t at, Entity &constant) {
  constant.value = evaluateAt(at);
  uint64_t numOperators = 0;
  for (size_t next = at, end = at; next < tokens.size(); ++next) {
    const Token &token = tokens[next];
    if (token == ";" || (next >= end && (token == "," || closes(token))) ||
        token == "const")
      break;
    if (opens(token))
      end = std::max<size_t>(end, ends[next]);
    const Entity *used = token.isName() ? find(token.text) : nullptr;
    if (used)
      constant.derivationDepth =
          std::max(constant.derivationDepth, used->derivationDepth);
    bool isWhole = used && get(next + 1) != "[" && get(next + 1) != ".";
    constant.numParts += isWhole ? used->numParts : token.isNumber();
    numOperators += !token.isName() && !token.isNumber() && token != ",";
  }
  if (constant.type == &leaf)
    constant.numParts = 1;
  if (constant.derivationDepth)
    constant.derivationDepth += numOperators;
  check(at, constant.derivationDepth, limits::kDerivationDepth,
        "operators between a specialisation constant and one derived from it");
  check(at, numConstantParts += constant.numParts, limits::kConstantParts,
        "parts in its constants");
}

void Checker::declare(size_t at) {
  Scope &scope = scopes.back();
  const Type *type = addDimensions(scope.declaredType, at + 1);
  if (Type *record = scope.record) {
    record->members[tokens[at].text] = type;
    record->weight += type->weight;
    record->numLeaves = llvm::SaturatingAdd(record->numLeaves, type->numLeaves);
    record->depth = std::max(record->depth, type->depth + 1);
    check(at, record->weight, limits::kTypeWeight,
          "parts in a type that is written out in full");
    check(at, record->depth, limits::kTypeDepth,
          "structs and arrays inside one another");
    return;
  }
  if (scope.isResource) {
    numDescriptors = llvm::SaturatingAdd(numDescriptors, type->numElements);
    check(at, numDescriptors, limits::kDescriptors,
          "elements in its arrays of uniforms, images and buffers");
  }
  Entity entity{type, scope.declaresBlock};
  entity.derivationDepth = scope.isSpecialized;
  if (size_t after = skipSubscripts(at + 1);
      scope.isConstant && get(after) == "=")
    readInitializer(after + 1, entity);
  bind(tokens[at].text, entity);
}

void Checker::openScope(size_t at) {
  Scope scope;
  Token name = get(at - 1);
  if (tokens[at] == "{" && name.isName()) {
    bool isStruct = name == "struct" || get(at - 2) == "struct";
    scope.isBlock = !isStruct && scopes.size() == 1;
    scope.recordName = name.text;
    if (isStruct || scope.isBlock)
      scope.record = &types.emplace_back(Type{.numLeaves = 0});
  }
  scopes.push_back(std::move(scope));
}

void Checker::closeScope(size_t at) {
  if (scopes.size() == 1)
    return;
  Scope inner = std::move(scopes.back());
  scopes.pop_back();
  Scope &outer = scopes.back();
  // Parameters, and the variables of a loop, last through the body.
  if (tokens[at] == ")" && get(at + 1) == "{") {
    openScope(at + 1);
    scopes.back().names = std::move(inner.names);
    return;
  }
  for (StringRef name : inner.names)
    entities[name].pop_back();
  if (!inner.record)
    return;
  outer.declaredType = inner.record;
  outer.declaresBlock = inner.isBlock;
  check(at, numReferenceTypes += outer.isReference, limits::kReferenceTypes,
        "types of buffer reference");
  if (!inner.isBlock)
    bind(inner.recordName, {inner.record});
  if (isDeclarator(at + 1))
    declare(at + 1);
  else if (inner.isBlock && !outer.isReference)
    for (auto [name, type] : inner.record->members)
      bind(name, {type, /*isInBlock=*/true});
}

/// Follows the subscripts, members and calls after a name to the value in use.
void Checker::checkUse(size_t at) {
  const Entity *entity = find(tokens[at].text);
  if (!entity || entity->type->numLeaves <= kSmallValue)
    return;
  size_t before = at - 1;
  while (get(before) == "(" && !get(before - 1).isName())
    --before;
  size_t numOpen = at - 1 - before;
  const Type *type = entity->type;
  for (size_t next = at + 1; type;) {
    if (get(next) == "[") {
      type = type->element;
      next = ends[next];
    } else if (get(next) == ".") {
      type = type->members.lookup(get(next + 1).text);
      next += 2;
    } else if (get(next) == "(") {
      next = ends[next];
    } else if (get(next) == ")" && numOpen) {
      --numOpen;
      ++next;
    } else {
      break;
    }
  }
  // Both sides of a comparison have one type, so the right one tells it.
  bool isCompared = get(before) == "==" || get(before) == "!=";
  if (!type || type->numLeaves <= kSmallValue ||
      !(isCompared || entity->isInBlock))
    return;
  numLeavesApart = llvm::SaturatingAdd(numLeavesApart, type->numLeaves);
  check(at, numLeavesApart, limits::kExpansion,
        "parts in the structs and arrays that it compares, or copies whole to "
        "or from a block");
}

/// Returns the place of the last token that it has dealt with.
size_t Checker::readName(size_t at) {
  Scope &scope = scopes.back();
  StringRef name = tokens[at].text;
  scope.isConstant |= name == "const";
  scope.isResource |= name == "uniform" || name == "buffer";
  scopes.front().isReference |= name == "buffer_reference";
  scopes.front().isSpecialized |= name == "constant_id";
  size_t declarator = skipSubscripts(at + 1);
  if (isDeclarator(declarator) &&
      !llvm::is_contained({"return", "else", "do", "case"}, name)) {
    const Entity *type = find(name);
    scope.declaredType = addDimensions(type ? type->type : &leaf, at + 1);
    declare(declarator);
    return declarator;
  }
  if (scope.declaredType && get(at - 1) == "," && isDeclarator(at))
    declare(at);
  else if (get(at - 1) != "." && !(get(at - 1) == "}" && scope.declaresBlock))
    checkUse(at);
  return at;
}

std::optional<GLSLDiagnostic> Checker::run() {
  for (size_t at = 0; at < tokens.size() && !error; ++at) {
    if (tokens[at].isName()) {
      at = readName(at);
    } else if (closes(tokens[at])) {
      closeScope(at);
      // The parenthesis has opened the body's scope.
      at += tokens[at] == ")" && get(at + 1) == "{";
    } else if (opens(tokens[at])) {
      openScope(at);
    } else if (tokens[at] == ";") {
      static_cast<Statement &>(scopes.back()) = {};
    }
  }
  return error;
}

std::optional<GLSLDiagnostic> glsl::checkTypeSizes(const Expansion &expansion) {
  return Checker(expansion).run();
}
