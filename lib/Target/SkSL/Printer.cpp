//===- Printer.cpp - Spells SkSL ------------------------------------------===//

#include "Names.h"
#include "ShaderDialect/Target/SkSL/Export.h"
#include "ShaderDialect/Target/Source/GLSLStylePrinter.h"

using namespace mlir;
using namespace mlir::shader;
using namespace mlir::shader::sksl;

namespace {
class Printer : public GLSLStylePrinter {
public:
  explicit Printer(ModuleOp module)
      : GLSLStylePrinter(isReservedName, "run --shader-to-sksl-pipeline"),
        module(module), is300(isVersion300(module)) {}

  LogicalResult print(raw_ostream &out);

private:
  void printType(Type type) override;
  void printScalar(TypedAttr value, Precedence context) override;
  StringRef getIntrinsicName(IntrinsicOp intrinsic) override {
    return getFunctionName(intrinsic.getKind());
  }
  void printOperation(Operation *op, Precedence context) override;
  void printStatement(Operation *op) override;
  std::string spell(Type type) override;
  Struct nameStruct(StructType type) override;

  void nameSymbols();
  void printUniforms();
  void printGlobals();
  void printFunction(FuncOp function);

  ModuleOp module;
  bool is300;
  FuncOp main;
  DenseMap<StringAttr, StringRef> sizes;
};
} // namespace

//===----------------------------------------------------------------------===//
// Types and literals
//===----------------------------------------------------------------------===//

Printer::Struct Printer::nameStruct(StructType type) {
  StringRef name = type.getSourceName();
  Struct names{namer.claim(name.empty() ? "Struct" : name, /*global=*/true),
               {}};
  Namer members(isReservedName);
  for (const StructMember &member : type.getMembers())
    names.members.emplace_back(members.claim(member.name));
  return names;
}

std::string Printer::spell(Type type) {
  if (auto matrix = dyn_cast<MatrixType>(type))
    return llvm::formatv("float{0}x{1}", matrix.getColumns(), matrix.getRows());
  std::string name = isFloatLike(type)    ? "float"
                     : isBoolLike(type)   ? "bool"
                     : isSignedLike(type) ? "int"
                                          : "uint";
  if (unsigned width = getWidth(type); width > 1)
    name += '0' + width;
  return name;
}

void Printer::printType(Type type) {
  if (auto record = dyn_cast<StructType>(type))
    return printStructName(record);
  auto matrix = dyn_cast<MatrixType>(type);
  Type scalar = matrix ? matrix.getElementType() : getScalarType(type);
  bool exists = scalar.isF32() || isBoolLike(scalar) ||
                scalar.isSignedInteger(32) ||
                (is300 && scalar.isUnsignedInteger(32));
  if (!exists || (matrix && matrix.getRows() != matrix.getColumns()))
    return reportUnlowered(currentLoc, "a type that SkSL lacks");
  os << spell(type);
}

void Printer::printScalar(TypedAttr value, Precedence context) {
  double number = getNumber(value);
  Parentheses guard = parenthesize(
      std::signbit(number) ? Precedence::Prefix : Precedence::Postfix, context);
  Type type = value.getType();
  if (isBoolLike(type))
    os << (number ? "true" : "false");
  else if (isIntegerLike(type))
    os << int64_t(number) << (isSignedLike(type) ? "" : "u");
  else if (number == 0 || std::isnormal(float(number)))
    printShortestFloat(os, number);
  else
    reportUnlowered(currentLoc, "a float that has no literal");
}

//===----------------------------------------------------------------------===//
// Expressions and statements
//===----------------------------------------------------------------------===//

void Printer::printOperation(Operation *op, Precedence context) {
  if (auto eval = dyn_cast<EvalOp>(op)) {
    // Otherwise a GPU would do the arithmetic around it in half precision.
    os << "float4(";
    printPlace(eval.getImage());
    os << ".eval";
    printArguments(eval.getPosition());
    os << ')';
  } else if (auto size = dyn_cast<ImageSizeOp>(op)) {
    auto address = size.getImage().getDefiningOp<AddressOfOp>();
    if (!address)
      return reportUnlowered(op->getLoc(), "an image that is not a uniform");
    os << sizes.lookup(address.getVariableAttr().getAttr());
  } else {
    GLSLStylePrinter::printOperation(op, context);
  }
}

void Printer::printStatement(Operation *op) {
  if (auto loop = dyn_cast<CountedLoopOp>(op);
      loop && loop.countTrips() > kMaxTrips)
    reportUnlowered(loop.getLoc(),
                    "a loop of over " + Twine(kMaxTrips) + " trips");
  if (isa<syntax::ForOp>(op) && !is300)
    return reportUnlowered(op->getLoc(), "a loop that is not counted");
  GLSLStylePrinter::printStatement(op);
}

//===----------------------------------------------------------------------===//
// Declarations
//===----------------------------------------------------------------------===//

/// Uniforms choose first, since hosts look them up by name.
void Printer::nameSymbols() {
  for (ResourceOp uniform : module.getOps<ResourceOp>())
    symbols[uniform.getSymNameAttr()] =
        namer.claimVerbatim(uniform.getSourceName());
  for (ResourceOp uniform : module.getOps<ResourceOp>())
    if (StringAttr symbol = uniform.getSymNameAttr();
        isImage(uniform.getType()))
      sizes[symbol] = namer.claimVerbatim((symbols[symbol] + "_size").str());

  StringRef entry;
  for (EntryPointOp entryPoint : module.getOps<EntryPointOp>())
    entry = entryPoint.getFunction();
  for (Operation &op : *module.getBody()) {
    if (auto global = dyn_cast<GlobalOp>(op)) {
      symbols[global.getSymNameAttr()] =
          namer.claim(global.getSourceName(), /*global=*/true);
    } else if (auto function = dyn_cast<FuncOp>(op)) {
      if (function.getSymName() == entry)
        main = function;
      symbols[function.getSymNameAttr()] =
          function == main
              ? "main"
              : namer.claim(function.getSourceName(), /*global=*/true);
    } else if (!isa<ResourceOp, EntryPointOp>(op)) {
      reportUnlowered(op.getLoc(), "'" + op.getName().getStringRef() + "'");
    }
  }
  if (!main || main.getNumArguments() != 1 || main.getNumResults() != 1)
    reportUnlowered(module.getLoc(), "a module without Skia's main");
}

void Printer::printUniforms() {
  for (ResourceOp uniform : module.getOps<ResourceOp>()) {
    if (isImage(uniform.getType()))
      continue;
    currentLoc = uniform.getLoc();
    os << "uniform ";
    printDeclarator(uniform.getType(), symbols[uniform.getSymNameAttr()]);
    os << ";\n";
  }
  for (ResourceOp uniform : module.getOps<ResourceOp>())
    if (StringAttr symbol = uniform.getSymNameAttr();
        isImage(uniform.getType()))
      os << "uniform shader " << symbols[symbol] << ";\nuniform float2 "
         << sizes[symbol] << ";\n";
  if (os.tell())
    os << '\n';
}

void Printer::printGlobals() {
  for (GlobalOp global : module.getOps<GlobalOp>()) {
    currentLoc = global.getLoc();
    printDeclarator(global.getType(), symbols[global.getSymNameAttr()]);
    if (Attribute value = global.getInitializerAttr()) {
      os << " = ";
      printConstant(value, global.getType(), Precedence::Any);
    }
    os << ";\n";
  }
  if (!module.getOps<GlobalOp>().empty())
    os << '\n';
}

void Printer::printFunction(FuncOp function) {
  currentLoc = function.getLoc();
  if (function == main)
    os << "half4";
  else if (function.getNumResults())
    printType(function.getResultTypes()[0]);
  else
    os << "void";
  GLSLStylePrinter::printFunction(function);
}

LogicalResult Printer::print(raw_ostream &out) {
  nameSymbols();
  if (hasFailed)
    return failure();
  printUniforms();
  printGlobals();
  size_t declarations = os.tell();
  llvm::interleave(
      module.getOps<FuncOp>(), os,
      [&](FuncOp function) { printFunction(function); }, "\n");
  if (hasFailed)
    return failure();
  out << (is300 ? "#version 300\n\n" : "") << structText
      << os.str().substr(0, declarations) << helperText
      << os.str().substr(declarations);
  return success();
}

LogicalResult sksl::exportSkSL(ModuleOp module, raw_ostream &os) {
  return Printer(module).print(os);
}
