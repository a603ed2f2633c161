//===- Printer.h - Spells GLSL --------------------------------------------===//

#ifndef SHADERDIALECT_LIB_TARGET_GLSL_PRINTER_H
#define SHADERDIALECT_LIB_TARGET_GLSL_PRINTER_H

#include "ShaderDialect/Dialect/GLSL/GLSLDialect.h"
#include "ShaderDialect/Target/Source/GLSLStylePrinter.h"
#include "llvm/Support/JSON.h"
#include "llvm/Support/StringSaver.h"

namespace mlir::shader::glsl {

/// Whether some version refuses `name`, or the text may need it.
bool isReservedName(StringRef name);

/// Front ends number the textures of each stage from 0, and such stages would
/// not link. So only plain uniforms keep their locations.
inline bool hasLocation(ResourceOp resource) {
  return resource.getLocation() &&
         getResourceKind(resource) == ResourceKind::Uniform;
}

class Printer : public GLSLStylePrinter {
public:
  explicit Printer(ModuleOp module)
      : GLSLStylePrinter(isReservedName, "run --shader-to-glsl-pipeline"),
        module(module), version(Version::of(module)),
        extensions(getExtensions(module)) {}

  LogicalResult print(raw_ostream &out);
  /// Must follow `print`.
  llvm::json::Object reflect();

private:
  // Names.cpp
  std::string getHostName(StringRef name, const Twine &fallback) const;
  std::string getHostName(VariableOpInterface variable) const;
  Struct nameStruct(StructType type) override;
  void nameSymbols();
  void nameResource(ResourceOp resource);
  void nameStructs(Type type);
  std::string spellBuiltin(Builtin builtin, Space space) const;

  // Printer.cpp
  std::string spell(Type type) override { return syntax::spellAsGLSL(type); }
  void printType(Type type) override;
  void printImageType(ImageType image, bool isShadow);
  void printPrecision(Type type, bool isRelaxed);
  void printPrecision(Type type, Qualifiers qualifiers) {
    printPrecision(type, bitEnumContainsAny(qualifiers, Qualifiers::Relaxed));
  }
  void printScalar(TypedAttr value, Precedence context) override;
  void printFloat(const APFloat &number);
  void printComposite(Type type, unsigned count,
                      function_ref<void(unsigned)> printPart) override;
  StringRef getIntrinsicName(IntrinsicOp intrinsic) override;
  void printOperation(Operation *op, Precedence context) override;
  void printVariable(VarOp variable) override;
  void printStatement(Operation *op) override;
  void printMembers(StructType type) override;
  void printParameterQualifiers(FuncOp function, unsigned index) override;

  // Declarations.cpp
  void printPreamble();
  void printConstants();
  void printModes();
  void printLocalSize(Attribute size);
  void printResource(ResourceOp resource);
  void printBlockBody(ResourceOp resource);
  void printInterface(InterfaceOp variable);
  void printPerVertex(Space space);
  void printGlobal(VariableOpInterface variable);

  // Reflection.cpp
  llvm::json::Object reflectResource(ResourceOp resource);
  llvm::json::Array reflectMembers(StructType type);

  ModuleOp module;
  Version version;
  SmallVector<StringRef> extensions;
  EntryPointOp entry;
  DenseMap<Operation *, StringRef> blockNames;
  /// The arrays of `gl_in` and `gl_out`, with the member that each means.
  DenseMap<StringAttr, StringRef> vertexMembers;
  llvm::BumpPtrAllocator allocator;
  llvm::StringSaver saver{allocator};
};

} // namespace mlir::shader::glsl

#endif // SHADERDIALECT_LIB_TARGET_GLSL_PRINTER_H
