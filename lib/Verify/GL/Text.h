//===- Text.h - The outline of a GLSL text ----------------------*- C++ -*-===//
//
// The driver judges a text. This reads only what OpenGL does not tell a host,
// such as a varying's qualifiers, and accepts anything.
//
//===----------------------------------------------------------------------===//

#ifndef SHADERDIALECT_LIB_VERIFY_GL_TEXT_H
#define SHADERDIALECT_LIB_VERIFY_GL_TEXT_H

#include "ShaderDialect/Verify/Module.h"

#include "llvm/ADT/StringRef.h"

#include <map>

namespace mlir::shader::verify::gl {

/// A global, an interface block, or a member of a block or a struct.
struct Variable {
  bool has(llvm::StringRef qualifier) const;
  std::optional<unsigned> getLayout(llvm::StringRef key) const;
  /// The name by which OpenGL knows it.
  llvm::StringRef getHostName() const { return isBlock ? type : name; }

  /// A block may have no name.
  llvm::StringRef name, type;
  /// Outermost first; 0 where it is not a literal.
  llvm::SmallVector<unsigned, 1> lengths;
  /// `attribute` and `varying` are given as `in` or `out`.
  llvm::SmallVector<llvm::StringRef, 2> qualifiers;
  std::map<llvm::StringRef, unsigned> layout;
  std::vector<Variable> members;
  bool isBlock = false;
  /// The whole declaration, which may declare others too.
  llvm::StringRef spelling;
};

/// Refers to its source, which must outlive it.
struct Text {
  Text(llvm::StringRef source, spv::ExecutionModel stage);

  bool isES100() const { return isES && version == 100; }
  bool isFragment() const { return stage == spv::ExecutionModelFragment; }
  bool isControl() const {
    return stage == spv::ExecutionModelTessellationControl;
  }
  bool isEvaluation() const {
    return stage == spv::ExecutionModelTessellationEvaluation;
  }
  bool isGeometry() const { return stage == spv::ExecutionModelGeometry; }
  /// Whether a function has the token `word`.
  bool uses(llvm::StringRef word) const;
  /// Returns the value of a layout qualifier of the stage, 0 if it has none.
  std::optional<unsigned> getMode(llvm::StringRef key) const;
  /// Finds a uniform or a buffer by its host's name.
  const Variable *findResource(llvm::StringRef name, bool isBlock) const;

  llvm::StringRef source;
  spv::ExecutionModel stage;
  unsigned version = 110;
  bool isES = false;
  llvm::StringRef versionLine;
  /// The name and the line of each `#extension`.
  std::vector<std::pair<llvm::StringRef, llvm::StringRef>> extensions;
  /// The empty place after the leading directives.
  llvm::StringRef firstDeclaration;
  std::vector<Variable> variables;
  /// Declarations without a name, such as `layout(triangles) in;`.
  std::vector<Variable> modes;
  /// The names that `invariant name;` gives.
  std::vector<llvm::StringRef> invariants;
  /// The tokens of all functions.
  std::vector<llvm::StringRef> code;
  /// In the definition of `main`: its name, and the empty place after its `{`.
  llvm::StringRef mainName, mainStart;
};

/// Changes to a text, each given by the part of the source that it replaces.
class Edits {
public:
  explicit Edits(const Text &text) : text(text) {}

  void replace(llvm::StringRef part, const llvm::Twine &replacement);
  /// Replaces the token `word` in all functions.
  void rename(llvm::StringRef word, const llvm::Twine &replacement);
  void declare(const llvm::Twine &line) {
    replace(text.firstDeclaration, line + "\n");
  }
  std::string apply() const;

private:
  const Text &text;
  std::map<std::pair<const char *, const char *>, std::string> changes;
};

} // namespace mlir::shader::verify::gl

#endif // SHADERDIALECT_LIB_VERIFY_GL_TEXT_H
