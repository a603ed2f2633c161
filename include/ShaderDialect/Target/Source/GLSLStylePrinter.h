//===- GLSLStylePrinter.h - What GLSL and SkSL share ----------------------===//

#ifndef SHADERDIALECT_TARGET_SOURCE_GLSLSTYLEPRINTER_H
#define SHADERDIALECT_TARGET_SOURCE_GLSLSTYLEPRINTER_H

#include "ShaderDialect/Dialect/Syntax/Helpers.h"
#include "ShaderDialect/Target/Source/SourcePrinter.h"
#include "llvm/ADT/StringSet.h"

namespace mlir::shader {

/// Prints structs and helpers on first use, to texts that go before the
/// functions.
class GLSLStylePrinter : public SourcePrinter {
protected:
  GLSLStylePrinter(Namer::IsReserved isReserved, StringRef advice)
      : SourcePrinter(isReserved, advice), isReserved(isReserved) {}

  struct Struct {
    StringRef name;
    SmallVector<std::string> members;
    bool isDefined = false;
  };

  /// The name of a scalar or vector type.
  virtual std::string spell(Type type) = 0;
  /// Chooses the names of a struct and of its members.
  virtual Struct nameStruct(StructType type) = 0;
  /// The lines between the braces of a struct.
  virtual void printMembers(StructType type);
  /// What precedes the declarator of a parameter, after any `inout`.
  virtual void printParameterQualifiers(FuncOp, unsigned /*index*/) {}

  void printDeclarator(Type type, StringRef name) override;
  void printOperation(Operation *op, Precedence context) override;
  void printStatement(Operation *op) override;
  StringRef getMemberName(StructType type, unsigned index) override {
    return getStruct(type).members[index];
  }
  StringRef getSymbolName(StringAttr symbol) override {
    return symbols.lookup(symbol);
  }

  Struct &getStruct(StructType type);
  /// Prints the name of `type`, and sees that it is defined.
  void printStructName(StructType type);
  /// The brackets of nested arrays.
  void printLengths(Type type);
  /// All of a function but its result type.
  void printFunction(FuncOp function);

  DenseMap<StringAttr, StringRef> symbols;
  std::string structText, helperText;
  Namer::IsReserved isReserved;

private:
  void requireHelper(const syntax::Helper &helper);
  void requireOverload(syntax::HelperOp call);
  void printCountedLoop(CountedLoopOp loop);

  DenseMap<Type, std::unique_ptr<Struct>> structs;
  llvm::StringSet<> printedHelpers;
};

} // namespace mlir::shader

#endif // SHADERDIALECT_TARGET_SOURCE_GLSLSTYLEPRINTER_H
