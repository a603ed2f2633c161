//===- GLSLStylePrinter.cpp - What GLSL and SkSL share --------------------===//

#include "ShaderDialect/Target/Source/GLSLStylePrinter.h"

using namespace mlir;
using namespace mlir::shader;
using syntax::Helper;
using syntax::HelperOp;

//===----------------------------------------------------------------------===//
// Declarations
//===----------------------------------------------------------------------===//

GLSLStylePrinter::Struct &GLSLStylePrinter::getStruct(StructType type) {
  std::unique_ptr<Struct> &entry = structs[type];
  if (!entry)
    entry = std::make_unique<Struct>(nameStruct(type));
  return *entry;
}

void GLSLStylePrinter::printMembers(StructType type) {
  for (auto [index, member] : llvm::enumerate(type.getMembers())) {
    os << "    ";
    printDeclarator(member.type, getMemberName(type, index));
    os << ";\n";
  }
}

void GLSLStylePrinter::printStructName(StructType type) {
  Struct &entry = getStruct(type);
  if (!std::exchange(entry.isDefined, true)) {
    // An inner struct's definition may interrupt this one, and goes first.
    size_t start = os.tell();
    os << "struct " << entry.name << " {\n";
    printMembers(type);
    os << "};\n\n";
    structText += os.str().substr(start);
    os.truncate(start);
  }
  os << entry.name;
}

void GLSLStylePrinter::printLengths(Type type) {
  for (; isa<ArrayType>(type); type = getPartType(type, 0)) {
    auto array = cast<ArrayType>(type);
    os << '[';
    if (FlatSymbolRefAttr symbol = array.getCountSymbol())
      os << getSymbolName(symbol.getAttr());
    else if (array.getCount())
      os << array.getCount();
    os << ']';
  }
}

void GLSLStylePrinter::printDeclarator(Type type, StringRef name) {
  SourcePrinter::printDeclarator(stripArrays(type), name);
  printLengths(type);
}

void GLSLStylePrinter::printFunction(FuncOp function) {
  Namer::Scope scope(namer);
  os << ' ' << symbols[function.getSymNameAttr()] << '(';
  llvm::interleaveComma(function.getArguments(), os, [&](BlockArgument value) {
    unsigned index = value.getArgNumber();
    auto pointer = dyn_cast<PointerType>(value.getType());
    if (pointer && !function.getArgAttr(index, ShaderDialect::kReadOnly))
      os << "inout ";
    printParameterQualifiers(function, index);
    printDeclarator(pointer ? pointer.getPointee() : value.getType(),
                    declare(value, function.getArgumentName(index)));
  });
  os << ") ";
  printBlock(*function.getBody());
  os << '\n';
}

//===----------------------------------------------------------------------===//
// Expressions and statements
//===----------------------------------------------------------------------===//

void GLSLStylePrinter::requireHelper(const Helper &helper) {
  if (!printedHelpers.insert(helper.name).second)
    return;
  for (const Helper *callee : helper.callees)
    requireHelper(*callee);
  helperText += (helper.text + "\n\n").str();
}

/// Defines the form of a scalar helper that takes the vectors of `call`.
void GLSLStylePrinter::requireOverload(HelperOp call) {
  std::string name = (Helper::kPrefix + call.getHelper()).str();
  std::string result = spell(call.getType()), definition;
  llvm::raw_string_ostream out(definition);
  auto operands = llvm::enumerate(call.getOperandTypes());
  out << result << ' ' << name << '(';
  llvm::interleaveComma(operands, out, [&](auto operand) {
    out << spell(operand.value()) << ' ' << char('a' + operand.index());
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

/// The function that stands in place of an operator for `op`, if any.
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

void GLSLStylePrinter::printOperation(Operation *op, Precedence context) {
  if (StringRef function = getOperatorFunction(op); !function.empty()) {
    os << function;
  } else if (auto call = dyn_cast<HelperOp>(op)) {
    const Helper &helper = *syntax::findHelper(call.getHelper());
    requireHelper(helper);
    if (helper.resultType != syntax::spellAsGLSL(call.getType()))
      requireOverload(call);
    os << Helper::kPrefix << helper.name;
  } else {
    return SourcePrinter::printOperation(op, context);
  }
  printArguments(op->getOperands());
}

void GLSLStylePrinter::printCountedLoop(CountedLoopOp loop) {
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

void GLSLStylePrinter::printStatement(Operation *op) {
  if (auto loop = dyn_cast<CountedLoopOp>(op))
    return printCountedLoop(loop);
  SourcePrinter::printStatement(op);
}
