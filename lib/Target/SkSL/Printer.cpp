//===- Printer.cpp - Spells SkSL ------------------------------------------===//
//
// Structs and helpers are printed on first use, to buffers that go before the
// functions.
//
//===----------------------------------------------------------------------===//

#include "Names.h"
#include "ShaderDialect/Target/SkSL/Export.h"
#include "ShaderDialect/Target/Source/SourcePrinter.h"
#include "llvm/ADT/StringSet.h"

using namespace mlir;
using namespace mlir::shader;
using namespace mlir::shader::sksl;

namespace {
class Printer : public SourcePrinter {
public:
  explicit Printer(ModuleOp module)
      : SourcePrinter(isReservedName, "run --shader-to-sksl-pipeline"),
        module(module), is300(isVersion300(module)) {}

  LogicalResult print(raw_ostream &out);

private:
  struct Struct {
    StringRef name;
    SmallVector<std::string> members;
  };

  void printType(Type type) override;
  void printScalar(TypedAttr value, Precedence context) override;
  StringRef getIntrinsicName(IntrinsicOp intrinsic) override {
    return getFunctionName(intrinsic.getKind());
  }
  void printDeclarator(Type type, StringRef name) override;
  void printOperation(Operation *op, Precedence context) override;
  void printStatement(Operation *op) override;
  StringRef getMemberName(StructType type, unsigned index) override {
    return getStruct(type).members[index];
  }
  StringRef getSymbolName(StringAttr symbol) override {
    return symbols.lookup(symbol);
  }

  const Struct &getStruct(StructType type);
  void requireHelper(const Helper &helper);
  void requireOverload(HelperOp call);
  void nameSymbols();
  void printUniforms();
  void printGlobals();
  void printFunction(FuncOp function);
  void printFor(CountedLoopOp loop);

  ModuleOp module;
  bool is300;
  FuncOp main;
  DenseMap<StringAttr, StringRef> symbols, sizes;
  DenseMap<Type, std::unique_ptr<Struct>> structs;
  llvm::StringSet<> printedHelpers;
  std::string structText, helperText;
};
} // namespace

//===----------------------------------------------------------------------===//
// Types and literals
//===----------------------------------------------------------------------===//

const Printer::Struct &Printer::getStruct(StructType type) {
  if (auto known = structs.find(type); known != structs.end())
    return *known->second;
  auto entry = std::make_unique<Struct>();
  StringRef name = type.getSourceName();
  entry->name = namer.claim(name.empty() ? "Struct" : name, /*global=*/true);
  // An inner struct's definition may interrupt this one, and goes first.
  size_t start = os.tell();
  os << "struct " << entry->name << " {\n";
  Namer members(isReservedName);
  for (const StructMember &member : type.getMembers()) {
    os << "    ";
    printDeclarator(member.type,
                    entry->members.emplace_back(members.claim(member.name)));
    os << ";\n";
  }
  os << "};\n\n";
  structText += os.str().substr(start);
  os.truncate(start);
  return *(structs[type] = std::move(entry));
}

void Printer::printType(Type type) {
  if (auto record = dyn_cast<StructType>(type)) {
    StringRef name = getStruct(record).name;
    os << name;
    return;
  }
  auto matrix = dyn_cast<MatrixType>(type);
  Type scalar = matrix ? matrix.getElementType() : getScalarType(type);
  bool exists = scalar.isF32() || isBoolLike(scalar) ||
                scalar.isSignedInteger(32) ||
                (is300 && scalar.isUnsignedInteger(32));
  if (!exists || (matrix && matrix.getRows() != matrix.getColumns()))
    return reportUnlowered(currentLoc, "a type that SkSL lacks");
  os << spellType(type);
}

void Printer::printDeclarator(Type type, StringRef name) {
  auto array = dyn_cast<ArrayType>(type);
  SourcePrinter::printDeclarator(array ? array.getElementType() : type, name);
  if (array)
    os << '[' << array.getCount() << ']';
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

void Printer::requireHelper(const Helper &helper) {
  if (!printedHelpers.insert(helper.name).second)
    return;
  for (const Helper *callee : helper.callees)
    requireHelper(*callee);
  helperText += (helper.text + "\n\n").str();
}

/// Defines the form of a scalar helper that takes the vectors of `call`.
void Printer::requireOverload(HelperOp call) {
  std::string name = (Helper::kPrefix + call.getHelper()).str();
  std::string result = spellType(call.getType()), definition;
  llvm::raw_string_ostream out(definition);
  auto operands = llvm::enumerate(call.getOperandTypes());
  out << result << ' ' << name << '(';
  llvm::interleaveComma(operands, out, [&](auto operand) {
    out << spellType(operand.value()) << ' ' << char('a' + operand.index());
  });
  out << ") {\n";
  if (!printedHelpers.insert(definition).second)
    return;
  out << "    return " << result << '(';
  StringRef components = StringRef("xyzw").take_front(getWidth(call.getType()));
  llvm::interleaveComma(components, out, [&](char component) {
    out << name << '(';
    llvm::interleaveComma(operands, out, [&](auto operand) {
      out << char('a' + operand.index());
      if (isa<VectorType>(operand.value()))
        out << '.' << component;
    });
    out << ')';
  });
  out << ");\n}\n\n";
  helperText += definition;
}

/// The function that SkSL has in place of an operator for `op`, if any.
static StringRef getOperatorFunction(Operation *op) {
  static constexpr StringLiteral kComparisons[] = {
      "equal",         "notEqual",    "lessThan",
      "lessThanEqual", "greaterThan", "greaterThanEqual"};
  if (op->getNumResults() != 1)
    return "";
  Type type = op->getResult(0).getType();
  if (isa<ModOp>(op) && isFloatLike(type))
    return "mod";
  if (!isa<VectorType>(type) || !isBoolLike(type))
    return "";
  if (auto compare = dyn_cast<CompareOp>(op))
    return kComparisons[unsigned(compare.getPredicate())];
  return isa<NotOp>(op) ? "not" : "";
}

void Printer::printOperation(Operation *op, Precedence context) {
  if (StringRef function = getOperatorFunction(op); !function.empty()) {
    os << function;
    printArguments(op->getOperands());
  } else if (auto call = dyn_cast<HelperOp>(op)) {
    const Helper &helper = *findHelper(call.getHelper());
    requireHelper(helper);
    if (helper.resultType != spellType(call.getType()))
      requireOverload(call);
    os << Helper::kPrefix << helper.name;
    printArguments(op->getOperands());
  } else if (auto eval = dyn_cast<EvalOp>(op)) {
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
    SourcePrinter::printOperation(op, context);
  }
}

void Printer::printFor(CountedLoopOp loop) {
  if (loop.countTrips() > kMaxTrips)
    reportUnlowered(loop.getLoc(),
                    "a loop of over " + Twine(kMaxTrips) + " trips");
  static constexpr StringLiteral kTests[] = {"==", "!=", "<", "<=", ">", ">="};
  Namer::Scope scope(namer);
  StringRef index = declare(loop.getIndex(), loop.getIndexName());
  os << "for (";
  printDeclarator(loop.getIndex().getType(), index);
  os << " = ";
  printScalar(loop.getStart(), Precedence::Any);
  os << "; " << index << ' ' << kTests[unsigned(loop.getPredicate())] << ' ';
  printScalar(loop.getLimit(), Precedence::Any);
  os << "; " << index;
  if (double step = getNumber(loop.getStep()); std::abs(step) == 1) {
    os << (step > 0 ? "++" : "--");
  } else {
    os << " += ";
    printScalar(loop.getStep(), Precedence::Any);
  }
  os << ") ";
  printBlock(loop.getBody().front());
  os << '\n';
}

void Printer::printStatement(Operation *op) {
  if (auto loop = dyn_cast<CountedLoopOp>(op))
    return printFor(loop);
  if (isa<syntax::ForOp>(op) && !is300)
    return reportUnlowered(op->getLoc(), "a loop that is not counted");
  SourcePrinter::printStatement(op);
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
  Namer::Scope scope(namer);
  currentLoc = function.getLoc();
  if (function == main)
    os << "half4";
  else if (function.getNumResults())
    printType(function.getResultTypes()[0]);
  else
    os << "void";
  os << ' ' << symbols[function.getSymNameAttr()] << '(';
  llvm::interleaveComma(function.getArguments(), os, [&](BlockArgument value) {
    unsigned index = value.getArgNumber();
    auto pointer = dyn_cast<PointerType>(value.getType());
    if (pointer && !function.getArgAttr(index, ShaderDialect::kReadOnly))
      os << "inout ";
    printDeclarator(pointer ? pointer.getPointee() : value.getType(),
                    declare(value, function.getArgumentName(index)));
  });
  os << ") ";
  printBlock(*function.getBody());
  os << '\n';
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
