//===- Declarations.cpp - Spells the module and its declarations ----------===//

#include "Printer.h"
#include "ShaderDialect/Dialect/MSL/Options.h"
#include "ShaderDialect/Dialect/Shader/Transforms/Utils.h"
#include "ShaderDialect/Target/MSL/Export.h"
#include "ShaderDialect/Target/Source/WrapLines.h"

using namespace mlir;
using namespace mlir::shader;
using namespace mlir::shader::msl;

StringRef Printer::declareSymbol(StringAttr symbol, StringRef wanted) {
  StringRef &name = symbols[symbol];
  return name.empty() ? name = claimGlobal(wanted) : name;
}

StringRef Printer::getSymbolName(StringAttr symbol) {
  StringRef name = symbols.lookup(symbol);
  if (name.empty())
    reportUnlowered(currentLoc, "a use of '" + symbol.getValue() +
                                    "' before its declaration");
  return name;
}

bool Printer::printBrackets(Attribute annotation) {
  auto text = dyn_cast_or_null<StringAttr>(annotation);
  if (!annotation || (text && text.empty()))
    return false;
  printAnnotation(os << " [[", annotation);
  os << "]]";
  return true;
}

void Printer::printParameter(FuncOp function, BlockArgument parameter) {
  unsigned index = parameter.getArgNumber();
  StringRef name = declare(parameter, function.getArgumentName(index));
  Attribute attribute =
      function.getParameterAttr(index, MSLDialect::kAttribute);
  bool isConst =
      function.getParameterAttr(index, ShaderDialect::kReadOnly) != nullptr;
  auto pointer = dyn_cast<PointerType>(parameter.getType());
  Type pointee = pointer ? pointer.getPointee() : Type();
  auto array = dyn_cast_or_null<ArrayType>(pointee);
  if (!pointer)
    printDeclarator(parameter.getType(), name);
  else if (array && array.isRuntime())
    printPointer(PointerType::get(array.getElementType(), pointer.getSpace()),
                 '*', name, isConst ? "const " : "");
  else if (attribute ? pointer.getSpace() == Space::Handle ||
                           pointer.getSpace() == Space::Input
                     : isHandle(pointee))
    printDeclarator(pointee, name);
  else // Of Metal's objects, only a mesh is changed through a reference.
    printPointer(pointer, '&', name,
                 isConst || (pointer.getSpace() == Space::Handle &&
                             !isa<TemplateType>(pointee))
                     ? "const "
                     : "");
  printBrackets(attribute);
}

void Printer::printFunction(FuncOp function) {
  auto qualifier = dyn_cast_or_null<StringAttr>(
      function->getDiscardableAttr(MSLDialect::kQualifier));
  StringRef prefix = function->getDiscardableAttr(MSLDialect::kPinned)
                         ? "[[clang::optnone]] static"
                         : "static inline";
  os << '\n' << (qualifier ? qualifier.getValue() : prefix) << ' ';
  StringRef name =
      declareSymbol(function.getSymNameAttr(), function.getSourceName());
  if (function.getNumResults())
    printDeclarator(function.getResultTypes()[0], name);
  else
    os << "void " << name;

  Namer::Scope scope(namer);
  bool isTall = qualifier && function.getNumArguments() > 1;
  os << (isTall ? "(\n    " : "(");
  llvm::interleave(
      function.getArguments(), os,
      [&](BlockArgument parameter) { printParameter(function, parameter); },
      isTall ? ",\n    " : ", ");
  os << (isTall ? ")\n" : ") ");
  printBlock(*function.getBody());
  os << '\n';
}

void Printer::printHostValue(const HostConstant &host, Type type) {
  // Between integers a plain cast keeps the bits, and is a constant expression.
  bool reinterprets = getScalarBits(host.type) == getScalarBits(type) &&
                      (isFloatLike(host.type) || isFloatLike(type));
  if (host.type == type) {
    os << host.name;
    return;
  }
  printNumericType(os << (reinterprets ? "as_type<" : ""), type);
  os << (reinterprets ? ">(" : "(") << host.name << ')';
}

void Printer::printSpecConstant(SpecConstantOp constant) {
  Type type = constant.getType();
  StringRef name =
      declareSymbol(constant.getSymNameAttr(), constant.getSourceName());
  auto define = [&](function_ref<void()> printInitializer) {
    os << "constant ";
    printDeclarator(type, name);
    os << " = ";
    printInitializer();
    os << ";\n";
  };
  auto printDefault = [&] {
    printConstant(constant.getValueAttr(), type, Precedence::Conditional);
  };
  std::optional<uint32_t> id = constant.getSpecId();
  if (!constant.getValueAttr())
    return define([&] { printValue(getYielded(constant.getBody())); });
  if (!id)
    return define(printDefault);

  HostConstant &host = hostConstants[*id];
  if (constant->hasAttr(MSLDialect::kMacro)) {
    host.name = "SPIRV_CROSS_CONSTANT_ID_" + llvm::utostr(*id);
    os << "#ifdef " << host.name << '\n';
    define([&] { printHostValue(host, type); });
    os << "#else\n";
    define(printDefault);
    os << "#endif\n";
    return;
  }
  if (host.name.empty()) {
    host.name = namer.claim((name + "_tmp").str(), /*global=*/true);
    os << "constant ";
    printDeclarator(host.type, host.name);
    os << " [[function_constant(" << *id << ")]];\n";
  }
  define([&] {
    os << "is_function_constant_defined(" << host.name << ") ? ";
    printHostValue(host, type);
    os << " : ";
    printDefault();
  });
}

void Printer::printConstantData(GlobalOp global) {
  if (auto state = global->getAttrOfType<StringAttr>(MSLDialect::kSampler)) {
    os << "constexpr sampler "
       << declareSymbol(global.getSymNameAttr(), global.getSourceName()) << '('
       << state.getValue() << ");\n";
    return;
  }
  printDeclarator(
      Space::Uniform, global.getType(),
      declareSymbol(global.getSymNameAttr(), global.getSourceName()));
  os << " = ";
  printConstant(global.getInitializerAttr(), global.getType(), Precedence::Any);
  os << ";\n";
}

static bool isConstantData(Operation *op) {
  auto global = dyn_cast<GlobalOp>(op);
  if (global && op->hasAttr(MSLDialect::kSampler))
    return true;
  return global && op->hasAttr(ShaderDialect::kConstantData) &&
         global.getInitializerAttr() &&
         !isa<SymbolRefAttr>(global.getInitializerAttr());
}

void Printer::printDeclaration(Operation *op) {
  currentLoc = op->getLoc();
  if (auto function = dyn_cast<FuncOp>(op))
    printFunction(function);
  else if (auto constant = dyn_cast<SpecConstantOp>(op))
    printSpecConstant(constant);
  else if (isConstantData(op))
    printConstantData(cast<GlobalOp>(op));
  else if (!isa<AnnotateOp>(op))
    reportUnlowered(op->getLoc(), "'" + op->getName().getStringRef() + "'");

  StringRef text = os.str();
  // Constants stand together, after an empty line.
  if (!text.empty() && text[0] != '\n' &&
      (finished.empty() || finished.ends_with("}\n") ||
       finished.ends_with("\n};\n")))
    finished += '\n';
  finished += text;
  os.truncate(0);
}

void Printer::printHeader(ModuleOp module) {
  auto has = [&](StringRef name) { return module->getDiscardableAttr(name); };

  os << "// Metal Shading Language " << version / 10000 << '.'
     << version / 100 % 100 << (options.ios ? " for iOS" : " for macOS")
     << '\n';
  // These come first, so that they govern the library's inline functions too.
  if (has(MSLDialect::kPrecise))
    os << (version >= 30200 ? "#pragma METAL fp math_mode(safe)\n" : "")
       << "#pragma METAL fp contract(off)\n";
  os << "#include <metal_stdlib>\n";
  if (has(MSLDialect::kRayTracing))
    os << "#include <metal_raytracing>\n";
  os << "using namespace metal;\n";
  if (usesArrayAlias)
    os << "template <typename T, size_t N> using spvArray = T[N];\n";
}

LogicalResult Printer::print(ModuleOp module, raw_ostream &out) {
  auto stated = module->getAttrOfType<IntegerAttr>(MSLDialect::kVersion);
  if (!stated) {
    reportUnlowered(module.getLoc(), "a module that is not lowered to MSL");
    return failure();
  }
  version = stated.getValue().getLimitedValue();
  options = Options::get(module);
  if (options.hasNativeArrays() || module->hasAttr(MSLDialect::kRayTracing))
    namer.claim("spvArray", /*global=*/true);
  isCoherent = version >= 30200 && module->hasAttr(MSLDialect::kCoherent);
  for (Operation &op : *module.getBody()) {
    if (auto annotate = dyn_cast<AnnotateOp>(op))
      annotations[annotate.getType()] = annotate;
    // Of the types that share an id, a boolean would lose the most.
    if (auto constant = dyn_cast<SpecConstantOp>(op);
        constant && constant.getSpecId())
      if (Type &type = hostConstants[*constant.getSpecId()].type;
          !type || isBoolLike(type))
        type = constant.getType();
    // Hosts know entry functions by name, so they choose first.
    if (auto entry = dyn_cast<FuncOp>(op);
        entry && op.getDiscardableAttr(MSLDialect::kQualifier))
      declareSymbol(entry.getSymNameAttr(), entry.getSourceName());
  }
  for (Operation &op : *module.getBody())
    printDeclaration(&op);
  if (hasFailed)
    return failure();
  printHeader(module);
  out << os.str();
  // A statement's line is the one that its directive gives.
  if (options.lineDirectives)
    out << finished;
  else
    wrapLines(finished, out);
  return success();
}

LogicalResult msl::exportMSL(ModuleOp module, raw_ostream &os) {
  return Printer().print(module, os);
}
