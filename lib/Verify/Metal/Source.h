//===- Source.h - The declarations of an MSL file ---------------*- C++ -*-===//
//
// Reads just enough of MSL to find its entry points and their attributes, which
// clang does not know. Clang checks the rest.
//
//===----------------------------------------------------------------------===//

#ifndef SHADERDIALECT_LIB_VERIFY_METAL_SOURCE_H
#define SHADERDIALECT_LIB_VERIFY_METAL_SOURCE_H

#include "Language.h"

#include "llvm/ADT/StringMap.h"

namespace mlir::shader::verify::metal {

struct Attribute {
  llvm::StringRef name;
  /// What stands in the parentheses, without blanks.
  std::string argument;
  size_t token;

  std::optional<unsigned> getIndex() const;
};

/// A variable, parameter or member, or the head of a function.
struct Declaration {
  const Attribute *find(llvm::StringRef attribute) const;
  bool isIndirect() const { return type.ends_with('*') || type.ends_with('&'); }

  /// As written, with single blanks.
  std::string type;
  llvm::StringRef name;
  bool isArray = false;
  std::vector<Attribute> attributes;
  /// The token of the name.
  size_t token = 0;
};

struct Record {
  std::vector<Declaration> members;
  /// The token of the name.
  size_t token = 0;
};

struct Function : Declaration {
  /// "vertex", "fragment", "kernel", "object", "mesh" or nothing.
  llvm::StringRef stage;
  std::vector<Declaration> parameters;
  bool isTemplate = false;
  /// The tokens of the braces.
  size_t open = 0, close = 0;
};

/// A scalar or vector type.
struct NumberType {
  static std::optional<NumberType> parse(llvm::StringRef type);
  std::string spell() const;

  Scalar scalar;
  unsigned lanes = 1;

  unsigned getSize() const {
    return (lanes == 3 ? 4 : lanes) * scalar.getBytes();
  }
};

/// Returns `type` without blanks, `const` and namespaces.
std::string simplifyType(llvm::StringRef type);
/// Returns the `index`th argument of the template in `type`, simplified.
std::string getTemplateArgument(llvm::StringRef type, unsigned index);

class Source {
public:
  Source(std::string name, std::string text, Language language);
  Source(const Source &) = delete;

  /// Returns a token, or an empty string for an index out of range.
  llvm::StringRef operator[](size_t index) const {
    return index < tokens.size() ? tokens[index] : llvm::StringRef();
  }
  bool isWord(size_t index) const;
  /// Whether the token follows a type's last word, as the name of a variable,
  /// member, function or struct. After `*`, `&` or `>` there is no telling.
  bool isDeclared(size_t index) const;
  bool isAttribute(size_t index) const {
    return (*this)[index] == "[" && (*this)[index + 1] == "[";
  }
  /// Returns the first token from `index` that is one of `stops`, or closes a
  /// bracket opened earlier. Brackets and conditionals are passed over.
  size_t find(size_t index, llvm::ArrayRef<llvm::StringRef> stops) const;
  /// Returns the token after the template arguments that start at `index`, or
  /// `index` if none do.
  size_t skipTemplateArguments(size_t index) const;
  size_t getOffset(size_t index) const;
  unsigned getLine(size_t index) const;
  llvm::Error reject(size_t token, const llvm::Twine &message) const;
  llvm::Error rejectLine(unsigned line, const llvm::Twine &message) const;

  /// Reads the list at `index` into `attributes`; returns the token after it.
  size_t parseAttributes(size_t index,
                         std::vector<Attribute> &attributes) const;
  Declaration parseDeclaration(size_t first, size_t end) const;
  const Record *findRecord(llvm::StringRef type) const;

  const std::string name, text;
  const Language language;
  /// Without comments and directives.
  std::vector<llvm::StringRef> tokens;
  llvm::StringMap<Record> records;
  /// Those that are defined outside any struct.
  std::vector<Function> functions;
  /// Those that are only declared.
  std::vector<Function> prototypes;
  std::vector<Declaration> globals;

private:
  void tokenize();
  void parseFunction(size_t first, size_t open, bool isTemplate);
  void parseScope(size_t index, size_t end, Record *record);

  /// For a bracket that opens, the one that closes it.
  std::vector<size_t> partners;
  llvm::StringMap<std::string> aliases;
};

/// Checks the rules of Metal that clang does not know.
llvm::Error lint(const Source &source);

/// Returns `source` as C++ for OpenCL, with every line in its place. If it
/// `willRun`, its stores through subscripts are marked.
std::string rewrite(const Source &source, bool willRun);

} // namespace mlir::shader::verify::metal

#endif // SHADERDIALECT_LIB_VERIFY_METAL_SOURCE_H
