//===- Printer.h - Prints Metal Shading Language --------------------------===//

#ifndef SHADERDIALECT_LIB_TARGET_MSL_PRINTER_H
#define SHADERDIALECT_LIB_TARGET_MSL_PRINTER_H

#include "ShaderDialect/Dialect/MSL/MSLOps.h"
#include "ShaderDialect/Dialect/MSL/Options.h"
#include "ShaderDialect/Target/Source/SourcePrinter.h"

namespace mlir::shader::msl {

class Printer final : SourcePrinter {
public:
  Printer() : SourcePrinter(isReserved, "run --shader-to-msl-pipeline first") {}

  LogicalResult print(ModuleOp module, raw_ostream &out);

private:
  // Types.cpp
  void printType(Type type) override;
  void printImageType(ImageType image);
  void printDeclarator(Type type, StringRef name) override;
  /// Declares a variable that is itself in `space`.
  void printDeclarator(Space space, Type type, StringRef name);
  /// `device T *name` or `device T &name`, according to `sigil`.
  void printPointer(PointerType type, char sigil, StringRef name,
                    StringRef qualifiers = "");
  bool isPlainArray(Type type) const;
  void printLength(ArrayType array);
  void printExtents(Type type);
  /// Beside a global, a name of Metal's would be ambiguous rather than hidden.
  StringRef claimGlobal(StringRef wanted);
  StringRef getMemberName(StructType type, unsigned index) override;
  struct StructNames {
    StringRef name;
    SmallVector<StringRef, 8> members;
  };
  /// Defines the struct, ahead of the current declaration, on first use.
  const StructNames &getNames(StructType type);
  void nameMembers(StructType type, StructNames &names);
  void defineStruct(StructType type, const StructNames &names);

  // Expressions.cpp
  void printScalar(TypedAttr value, Precedence context) override;
  void printFloat(FloatAttr value, Precedence context);
  void printInteger(IntegerAttr value, Precedence context);
  void printComposite(Type type, unsigned count,
                      function_ref<void(unsigned)> printPart) override;
  void printConstant(Attribute value, Type type, Precedence context) override;
  StringRef getIntrinsicName(IntrinsicOp intrinsic) override;
  void printOperation(Operation *op, Precedence context) override;
  void printBitcast(BitcastOp op);
  void printVolatile(Value pointer);
  void printLog(PrintfOp op);
  void printString(StringRef text);
  void beginStatement(Operation *op) override;
  void printStatement(Operation *op) override;
  void printVariable(VarOp variable) override;

  // Declarations.cpp
  StringRef getSymbolName(StringAttr symbol) override;
  StringRef declareSymbol(StringAttr symbol, StringRef wanted);
  void printHeader(ModuleOp module);
  void printDeclaration(Operation *op);
  /// Writes ` [[annotation]]`, and says so, unless that is null or empty.
  bool printBrackets(Attribute annotation);
  void printParameter(FuncOp function, BlockArgument parameter);
  void printFunction(FuncOp function);
  /// The function constant or macro of one id, which constants may share.
  struct HostConstant {
    Type type;
    std::string name;
  };
  void printHostValue(const HostConstant &host, Type type);
  void printSpecConstant(SpecConstantOp constant);
  void printConstantData(GlobalOp global);

  uint32_t version = 0;
  bool memberHidesTexture = false, usesArrayAlias = false;
  Options options;
  bool isCoherent = false;
  /// Finished declarations; `os` has the one in progress.
  SmallString<4096> finished;
  llvm::SmallDenseMap<Type, std::unique_ptr<StructNames>, 16> structs;
  llvm::SmallDenseMap<Type, AnnotateOp> annotations;
  llvm::SmallDenseMap<StringAttr, StringRef, 8> symbols;
  DenseMap<uint64_t, HostConstant> hostConstants;
};

} // namespace mlir::shader::msl

#endif // SHADERDIALECT_LIB_TARGET_MSL_PRINTER_H
