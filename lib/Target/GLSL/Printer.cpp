//===- Printer.cpp - Spells types, expressions and functions --------------===//

#include "Printer.h"
#include "ShaderDialect/Target/GLSL/Export.h"
#include <charconv>

using namespace mlir;
using namespace mlir::shader;
using namespace mlir::shader::glsl;

//===----------------------------------------------------------------------===//
// Types and literals
//===----------------------------------------------------------------------===//

void Printer::printImageType(ImageType image, bool isShadow) {
  static constexpr StringLiteral kShapes[] = {"1D",     "2D",     "3D", "Cube",
                                              "2DRect", "Buffer", "2D"};
  Type texel = image.getElementType();
  os << (isFloatLike(texel)    ? ""
         : isSignedLike(texel) ? "i"
                               : "u")
     << (isStorage(image) ? "image" : "sampler")
     << kShapes[unsigned(image.getDim())]
     << (image.has(ImageFlags::Multisampled) ? "MS" : "")
     << (image.isArrayed() ? "Array" : "") << (isShadow ? "Shadow" : "");
}

void Printer::printType(Type type) {
  if (isScalarOrVector(type)) {
    if (!isBoolLike(type) && getScalarBits(type) < 32)
      reportUnlowered(currentLoc, "a type that GLSL lacks");
    os << spell(type);
  } else if (auto matrix = dyn_cast<MatrixType>(type)) {
    os << (matrix.getElementType().isF64() ? "dmat" : "mat")
       << matrix.getColumns();
    if (matrix.getRows() != matrix.getColumns())
      os << 'x' << matrix.getRows();
  } else if (auto record = dyn_cast<StructType>(type)) {
    nameStructs(record);
    printStructName(record);
  } else if (isa<ArrayType>(type)) {
    printType(stripArrays(type));
    printLengths(type);
  } else if (auto pair = dyn_cast<SampledImageType>(type)) {
    printImageType(pair.getImage(), pair.getImage().has(ImageFlags::Depth));
  } else if (auto image = dyn_cast<ImageType>(type)) {
    printImageType(image, /*isShadow=*/false);
  } else {
    reportUnlowered(currentLoc, "a type that GLSL lacks");
  }
}

/// Numbers are `highp` by default, and images have no such default.
void Printer::printPrecision(Type type, bool isRelaxed) {
  if (!version.isES())
    return;
  type = stripArrays(type);
  if (isRelaxed && !isa<StructType>(type) && !isBoolLike(type))
    os << "mediump ";
  else if (isHandle(type))
    os << "highp ";
}

void Printer::printMembers(StructType type) {
  for (auto [index, member] : llvm::enumerate(type.getMembers())) {
    os << "    ";
    printPrecision(member.type, member.qualifiers);
    printDeclarator(member.type, getMemberName(type, index));
    os << ";\n";
  }
  if (!type.size())
    os << "    int empty;\n";
}

void Printer::printComposite(Type type, unsigned count,
                             function_ref<void(unsigned)> printPart) {
  if (count)
    return GLSLStylePrinter::printComposite(type, count, printPart);
  GLSLStylePrinter::printComposite(type, 1, [&](unsigned) { os << '0'; });
}

void Printer::printFloat(const APFloat &number) {
  APInt bits = number.bitcastToAPInt();
  bool isDouble = bits.getBitWidth() == 64;
  if (number.isFinite() && isDouble) {
    char buffer[32];
    char *end =
        std::to_chars(buffer, std::end(buffer), number.convertToDouble(),
                      std::chars_format::scientific)
            .ptr;
    os << StringRef(buffer, end - buffer) << "lf";
  } else if (number.isFinite()) {
    printShortestFloat(os, number.convertToFloat());
  } else if (isDouble) {
    os << "packDouble2x32(uvec2(" << uint32_t(bits.getZExtValue()) << "u, "
       << (bits.getZExtValue() >> 32) << "u))";
  } else if (version.isES100()) {
    os << (number.isNaN()        ? "(0.0"
           : number.isNegative() ? "(-1.0"
                                 : "(1.0")
       << " / 0.0)";
  } else {
    os << "uintBitsToFloat(0x" << llvm::utohexstr(bits.getZExtValue()) << "u)";
  }
}

void Printer::printScalar(TypedAttr value, Precedence context) {
  Type type = value.getType();
  Parentheses guard = parenthesize(
      std::signbit(getNumber(value)) ? Precedence::Prefix : Precedence::Postfix,
      context);
  if (auto real = dyn_cast<FloatAttr>(value))
    return printFloat(real.getValue());
  APInt number = cast<IntegerAttr>(value).getValue();
  StringRef suffix = number.getBitWidth() == 64 ? "l" : "";
  if (isBoolLike(type))
    os << (number.isZero() ? "false" : "true");
  else if (!isSignedLike(type))
    os << number.getZExtValue() << 'u' << suffix;
  else if (number.isMinSignedValue())
    os << '(' << number.getSExtValue() + 1 << suffix << " - 1" << suffix << ')';
  else
    os << number.getSExtValue() << suffix;
}

//===----------------------------------------------------------------------===//
// Functions
//===----------------------------------------------------------------------===//

StringRef Printer::getIntrinsicName(IntrinsicOp intrinsic) {
  StringRef name = intrinsic.getInfo().name;
  return intrinsic.getNumResults() == 1 && isReservedName(name) ? name
                                                                : StringRef();
}

void Printer::printOperation(Operation *op, Precedence context) {
  auto element = vertexMembers.empty() ? nullptr : dyn_cast<ElementOp>(op);
  auto array =
      element ? element.getBase().getDefiningOp<AddressOfOp>() : nullptr;
  if (isa<DiscardOp>(op))
    os << "discard";
  else
    GLSLStylePrinter::printOperation(op, context);
  if (StringRef member =
          array ? vertexMembers.lookup(array.getVariableAttr().getAttr()) : "";
      !member.empty())
    os << '.' << member;
}

static bool isRelaxed(Operation *op) {
  return op && op->getDiscardableAttr(ShaderDialect::kRelaxed);
}

void Printer::printVariable(VarOp variable) {
  if (variable->getDiscardableAttr(ShaderDialect::kPrecise))
    os << "precise ";
  printPrecision(getPointee(variable), isRelaxed(variable));
  GLSLStylePrinter::printVariable(variable);
}

void Printer::printStatement(Operation *op) {
  if (auto let = dyn_cast<syntax::LetOp>(op))
    printPrecision(let.getType(), isRelaxed(let.getValue().getDefiningOp()));
  else if (version.isES100() && isa<syntax::ForOp, SwitchOp>(op))
    return reportUnlowered(op->getLoc(),
                           "a switch, or a loop that is not counted");
  GLSLStylePrinter::printStatement(op);
}

void Printer::printParameterQualifiers(FuncOp function, unsigned index) {
  Value parameter = function.getArgument(index);
  printPrecision(isa<PointerType>(parameter.getType()) ? getPointee(parameter)
                                                       : parameter.getType(),
                 function.getParameterAttr(index, ShaderDialect::kRelaxed) !=
                     nullptr);
}

LogicalResult Printer::print(raw_ostream &out) {
  currentLoc = module.getLoc();
  auto entries = module.getOps<EntryPointOp>();
  if (!module->hasAttr(GLSLDialect::kVersion) ||
      !llvm::hasSingleElement(entries))
    return reportUnlowered(module.getLoc(),
                           "a module without a version and one entry point"),
           failure();
  entry = *entries.begin();
  nameSymbols();
  if (hasFailed)
    return failure();
  printPreamble();
  printConstants();
  printModes();
  size_t head = os.tell();
  for (ResourceOp resource : module.getOps<ResourceOp>())
    printResource(resource);
  for (InterfaceOp variable : module.getOps<InterfaceOp>())
    printInterface(variable);
  if (module->hasAttr(GLSLDialect::kSeparable))
    for (Space space : {Space::Input, Space::Output})
      printPerVertex(space);
  for (GlobalOp global : module.getOps<GlobalOp>()) {
    os << (global.getSpace() == Space::Workgroup ? "shared " : "");
    printGlobal(global);
  }
  if (os.tell() != head && !os.str().ends_with("\n\n"))
    os << '\n';
  size_t declarations = os.tell();
  llvm::interleave(
      module.getOps<FuncOp>(), os,
      [&](FuncOp function) {
        currentLoc = function.getLoc();
        if (function.getNumResults()) {
          printPrecision(function.getResultTypes()[0],
                         function.getResultAttr(0, ShaderDialect::kRelaxed) !=
                             nullptr);
          printType(function.getResultTypes()[0]);
        } else {
          os << "void";
        }
        printFunction(function);
      },
      "\n");
  if (hasFailed)
    return failure();
  StringRef text = os.str();
  out << text.take_front(head) << structText << text.slice(head, declarations)
      << helperText << text.substr(declarations);
  return success();
}

LogicalResult glsl::exportGLSL(ModuleOp module, raw_ostream &os,
                               llvm::json::Object *reflection) {
  Printer printer(module);
  if (failed(printer.print(os)))
    return failure();
  if (reflection)
    *reflection = printer.reflect();
  return success();
}
