//===- Expressions.cpp - Spells expressions -------------------------------===//

#include "ShaderDialect/Target/Source/SourcePrinter.h"
#include "llvm/ADT/TypeSwitch.h"
#include <charconv>

using namespace mlir;
using namespace mlir::shader;
using enum Precedence;

void shader::printShortestFloat(raw_ostream &os, float value) {
  char buffer[32];
  // Left to itself, to_chars writes 0.0001 as 1e-04 and 100000 as 1e+05.
  bool isModest = std::abs(value) >= 1e-5f && std::abs(value) < 1e7f;
  char *end = isModest ? std::to_chars(buffer, std::end(buffer), value,
                                       std::chars_format::fixed)
                             .ptr
                       : std::to_chars(buffer, std::end(buffer), value).ptr;
  // Skia reads a double and narrows it, which may round twice.
  if (double wide = 0; !isModest &&
                       !StringRef(buffer, end - buffer).getAsDouble(wide) &&
                       float(wide) != value)
    end = std::to_chars(buffer, std::end(buffer), double(value)).ptr;
  StringRef digits(buffer, end - buffer);
  os << digits;
  if (digits.find_first_of(".e") == StringRef::npos)
    os << ".0";
}

void SourcePrinter::reportUnlowered(Location loc, const Twine &what) {
  if (!std::exchange(hasFailed, true))
    emitError(loc) << "cannot print " << what << "; " << advice;
}

StringRef SourcePrinter::getName(Value value) {
  StringRef name = names.lookup(value);
  if (name.empty())
    reportUnlowered(value.getLoc(), "a statement inside an expression");
  return name;
}

StringRef SourcePrinter::declare(Value value, StringRef wanted) {
  return names[value] = namer.claim(wanted);
}

//===----------------------------------------------------------------------===//
// Operators
//===----------------------------------------------------------------------===//

struct SourcePrinter::Operator {
  StringLiteral spelling;
  Precedence precedence;
};

std::optional<SourcePrinter::Operator>
SourcePrinter::getOperator(Operation *op) {
  static constexpr Operator kComparisons[] = {
      {"==", Equality},   {"!=", Equality},  {"<", Relational},
      {"<=", Relational}, {">", Relational}, {">=", Relational}};
  auto logicalOr = [&](Operator logical, Operator bitwise) {
    return isBoolLike(op->getResult(0).getType()) ? logical : bitwise;
  };
  return TypeSwitch<Operation *, std::optional<Operator>>(op)
      .Case<MulOp, ProductOp>(
          [](auto) { return Operator{"*", Multiplicative}; })
      .Case([](AddOp) { return Operator{"+", Additive}; })
      .Case([](SubOp) { return Operator{"-", Additive}; })
      .Case([](DivOp) { return Operator{"/", Multiplicative}; })
      .Case([](CompareOp op) { return kComparisons[int(op.getPredicate())]; })
      .Case([](RemOp op) -> std::optional<Operator> {
        if (isFloatLike(op.getType()))
          return std::nullopt;
        return Operator{"%", Multiplicative};
      })
      .Case([](ShlOp) { return Operator{"<<", Shift}; })
      .Case([](ShrOp) { return Operator{">>", Shift}; })
      .Case([](XorOp) { return Operator{"^", BitXor}; })
      .Case([&](AndOp) { return logicalOr({"&&", LogicalAnd}, {"&", BitAnd}); })
      .Case([&](OrOp) { return logicalOr({"||", LogicalOr}, {"|", BitOr}); })
      .Default([](Operation *) { return std::nullopt; });
}

/// Whether `value` is a vector written as one scalar for all components.
static bool isSplat(Value value) {
  if (auto construct = value.getDefiningOp<ConstructOp>())
    return isa<VectorType>(value.getType()) &&
           construct.getNumOperands() == 1 &&
           !isa<VectorType>(construct.getOperand(0).getType());
  auto constant = value.getDefiningOp<ConstantOp>();
  return constant && isa<SplatElementsAttr>(constant.getValue());
}

/// Whether an operator of `op` widens a scalar to the other operand's vector.
static bool widensScalars(Operation *op) {
  return !isa<CompareOp, ProductOp>(op) &&
         !isBoolLike(op->getResult(0).getType());
}

void SourcePrinter::printOperand(Value value, bool mayBeScalar,
                                 Precedence context) {
  if (!mayBeScalar || !isSplat(value))
    return printValue(value, context);
  if (auto constant = value.getDefiningOp<ConstantOp>())
    return printScalar(cast<TypedAttr>(getConstantPart(constant.getValue(),
                                                       value.getType(), 0)),
                       context);
  printValue(value.getDefiningOp()->getOperand(0), context);
}

/// The context for an operand of `||`, in which `&&` gets parentheses.
static Precedence getContextInOr(Value operand) {
  auto conditional = operand.getDefiningOp<syntax::ConditionalOp>();
  bool isOr = conditional
                  ? getConstantInt(getYielded(conditional.getElseRegion())) != 0
                  : operand.getDefiningOp<OrOp>() != nullptr;
  return isOr ? LogicalOr : BitOr;
}

void SourcePrinter::printBinary(Operation *op, Operator spelling,
                                Precedence context) {
  Parentheses guard = parenthesize(spelling.precedence, context);
  Value lhs = op->getOperand(0), rhs = op->getOperand(1);
  bool widens = isa<VectorType>(lhs.getType()) && widensScalars(op);
  Precedence left = spelling.precedence, right = Precedence(int(left) + 1);
  // Few readers know how these rank, and compilers warn about mixing them.
  if (llvm::is_contained({Shift, BitAnd, BitXor, BitOr}, left)) {
    right = Prefix;
    Operation *inner = lhs.getDefiningOp();
    if (!inner || inner->getName() != op->getName())
      left = Prefix;
  } else if (left == LogicalOr) {
    left = getContextInOr(lhs);
    right = BitOr;
  }
  printOperand(lhs, widens && !isSplat(rhs) && spelling.precedence != Shift,
               left);
  os << ' ' << spelling.spelling << ' ';
  printOperand(rhs, widens, right);
}

void SourcePrinter::printConditional(syntax::ConditionalOp op,
                                     Precedence context) {
  Value ifTrue = getYielded(op.getThenRegion());
  Value ifFalse = getYielded(op.getElseRegion());
  bool isBool = op.getType().isSignlessInteger(1);
  bool isAnd = isBool && getConstantInt(ifFalse) == 0;
  if (isAnd || (isBool && getConstantInt(ifTrue) == 1)) {
    Precedence own = isAnd ? LogicalAnd : LogicalOr;
    Parentheses guard = parenthesize(own, context);
    Value lhs = op.getCondition(), rhs = isAnd ? ifTrue : ifFalse;
    printValue(lhs, isAnd ? own : getContextInOr(lhs));
    os << (isAnd ? " && " : " || ");
    return printValue(rhs, isAnd ? own : getContextInOr(rhs));
  }
  printTernary(op.getCondition(), ifTrue, ifFalse, context);
}

void SourcePrinter::printTernary(Value condition, Value ifTrue, Value ifFalse,
                                 Precedence context) {
  Parentheses guard = parenthesize(Conditional, context);
  printValue(condition, LogicalOr);
  os << " ? ";
  printValue(ifTrue, LogicalOr);
  os << " : ";
  printValue(ifFalse, Conditional);
}

/// Whether `a` and `b` are written alike, and so are one place in a statement.
static bool isSamePlace(Value a, Value b) {
  if (a == b)
    return true;
  Operation *first = a.getDefiningOp(), *second = b.getDefiningOp();
  if (!isa_and_nonnull<MemberOp, ElementOp, AddressOfOp, ConstantOp, LoadOp>(
          first) ||
      !second || first->getName() != second->getName() ||
      a.getType() != b.getType() ||
      !first->getName().compareOpProperties(first->getPropertiesStorage(),
                                            second->getPropertiesStorage()))
    return false;
  return llvm::equal(first->getOperands(), second->getOperands(), isSamePlace);
}

/// Whether `value` is written as a read of the place `pointer`.
static bool isReadOf(Value value, Value pointer) {
  if (auto components = pointer.getDefiningOp<syntax::ComponentsOp>()) {
    auto swizzle = value.getDefiningOp<SwizzleOp>();
    return swizzle && swizzle.getComponents() == components.getComponents() &&
           isReadOf(swizzle.getVector(), components.getBase());
  }
  auto load = value.getDefiningOp<LoadOp>();
  return load && !load.getIsVolatile() &&
         isSamePlace(load.getPointer(), pointer);
}

void SourcePrinter::printAssignment(StoreOp store) {
  Value pointer = store.getPointer(), value = store.getValue();
  Operation *op = value.getDefiningOp();
  std::optional<Operator> spelling = op ? getOperator(op) : std::nullopt;
  if (!spelling || !isNumericLike(value.getType()) ||
      isa<MatrixType>(op->getOperand(1).getType()) ||
      !isReadOf(op->getOperand(0), pointer)) {
    printPlace(pointer);
    os << " = ";
    return printValue(value);
  }
  if (spelling->precedence == Additive && value.getType().isInteger() &&
      getConstantInt(op->getOperand(1)) == 1) {
    printPlace(pointer, Postfix);
    os << spelling->spelling << spelling->spelling;
    return;
  }
  printPlace(pointer);
  os << ' ' << spelling->spelling << "= ";
  printOperand(op->getOperand(1), widensScalars(op), Any);
}

//===----------------------------------------------------------------------===//
// Composites
//===----------------------------------------------------------------------===//

void SourcePrinter::printComponents(ArrayRef<int32_t> components) {
  os << '.';
  for (int32_t component : components)
    os << "xyzw"[component];
}

void SourcePrinter::printPart(Type composite, int64_t index) {
  if (auto structType = dyn_cast<StructType>(composite))
    os << '.' << getMemberName(structType, index);
  else if (isa<VectorType>(composite) && uint64_t(index) < getWidth(composite))
    printComponents(int32_t(index));
  else
    os << '[' << index << ']';
}

void SourcePrinter::printComposite(Type type, unsigned count,
                                   function_ref<void(unsigned)> printPart) {
  printType(type);
  os << '(';
  llvm::interleaveComma(llvm::seq(count), os, printPart);
  os << ')';
}

void SourcePrinter::printConstant(Attribute value, Type type,
                                  Precedence context) {
  if (isa<IntegerAttr, FloatAttr>(value))
    return printScalar(cast<TypedAttr>(value), context);
  unsigned count = isa<SplatElementsAttr>(value) ? 1 : getPartCount(type);
  printComposite(type, count, [&](unsigned i) {
    printConstant(getConstantPart(value, type, i), getPartType(type, i), Any);
  });
}

void SourcePrinter::printArguments(ValueRange values, bool byAddress) {
  os << '(';
  llvm::interleaveComma(values, os, [&](Value value) {
    byAddress ? printValue(value) : printPlace(value);
  });
  os << ')';
}

//===----------------------------------------------------------------------===//
// Values and places
//===----------------------------------------------------------------------===//

void SourcePrinter::printValue(Value value, Precedence context) {
  if (isa<PointerType>(value.getType()) && syntax::isPlace(value)) {
    Parentheses guard = parenthesize(Prefix, context);
    os << '&';
    return printPlace(value, Prefix);
  }
  Operation *op = value.getDefiningOp();
  if (!op || isa<syntax::LetOp>(op))
    os << getName(value);
  else
    printOperation(op, context);
}

void SourcePrinter::printPlace(Value value, Precedence context) {
  if (!isa<PointerType>(value.getType()))
    return printValue(value, context);
  if (!syntax::isPlace(value)) {
    Parentheses guard = parenthesize(Prefix, context);
    os << '*';
    return printValue(value, Prefix);
  }
  Operation *op = value.getDefiningOp();
  if (!op || isa<VarOp>(op))
    os << getName(value);
  else
    printOperation(op, context);
}

void SourcePrinter::printOperation(Operation *op, Precedence context) {
  auto printSubscript = [&](Value index) {
    os << '[';
    printValue(index);
    os << ']';
  };
  auto printFallback = [&](Operation *) {
    if (std::optional<Operator> spelling = getOperator(op))
      return printBinary(op, *spelling, context);
    reportUnlowered(op->getLoc(), "'" + op->getName().getStringRef() + "'");
  };
  TypeSwitch<Operation *>(op)
      .Case([&](LoadOp load) { printPlace(load.getPointer(), context); })
      .Case([&](ConstantOp constant) {
        printConstant(constant.getValue(), constant.getType(), context);
      })
      .Case([&](MemberOp member) {
        Value base = member.getBase();
        bool isPlace = syntax::isPlace(base);
        isPlace ? printPlace(base, Postfix) : printValue(base, Postfix);
        os << (isPlace ? "." : "->")
           << getMemberName(cast<StructType>(getPointee(base)),
                            member.getIndex());
      })
      .Case([&](ElementOp element) {
        printPlace(element.getBase(), Postfix);
        if (std::optional<int64_t> index = getConstantInt(element.getIndex()))
          return printPart(getPointee(element.getBase()), *index);
        printSubscript(element.getIndex());
      })
      .Case([&](ExtractOp extract) {
        printValue(extract.getComposite(), Postfix);
        printPart(extract.getComposite().getType(), extract.getIndex());
      })
      .Case<SwizzleOp, syntax::ComponentsOp>([&](auto swizzle) {
        printPlace(op->getOperand(0), Postfix);
        printComponents(swizzle.getComponents());
      })
      .Case<ConstructOp, ConvertOp>([&](auto) {
        printComposite(op->getResult(0).getType(), op->getNumOperands(),
                       [&](unsigned i) { printValue(op->getOperand(i)); });
      })
      .Case([&](ViewOp view) { printValue(view.getValue(), context); })
      .Case([&](IntrinsicOp intrinsic) {
        StringRef name = getIntrinsicName(intrinsic);
        if (name.empty())
          reportUnlowered(op->getLoc(), "'" + intrinsic.getInfo().name + "'");
        os << name;
        printArguments(op->getOperands());
      })
      .Case([&](syntax::CallOp call) {
        ValueRange arguments = call.getArguments();
        if (call.getMethod()) {
          printPlace(arguments.front(), Postfix);
          os << '.';
          arguments = arguments.drop_front();
        }
        os << call.getCallee();
        printArguments(arguments, call.getByAddress());
      })
      .Case([&](CallOp call) {
        os << getSymbolName(call.getCalleeAttr().getAttr());
        printArguments(op->getOperands());
      })
      .Case([&](AddressOfOp address) {
        os << getSymbolName(address.getVariableAttr().getAttr());
      })
      .Case([&](SpecValueOp value) {
        os << getSymbolName(value.getConstantAttr().getAttr());
      })
      .Case([&](syntax::WordOp word) { os << word.getSpelling(); })
      .Case<NegOp, NotOp>([&](auto unary) {
        Parentheses guard = parenthesize(Prefix, context);
        os << (isa<NegOp>(op) ? '-' : isBoolLike(unary.getType()) ? '!' : '~');
        // Two minus signs must not meet.
        printValue(unary.getOperand(), isa<NegOp>(op) ? Postfix : Prefix);
      })
      .Case([&](SelectOp select) {
        if (isa<VectorType>(select.getCondition().getType()))
          return printFallback(op);
        printTernary(select.getCondition(), select.getTrueValue(),
                     select.getFalseValue(), context);
      })
      .Case([&](syntax::ConditionalOp op) { printConditional(op, context); })
      .Case<ExtractDynamicOp, OffsetOp>([&](auto) {
        printValue(op->getOperand(0), Postfix);
        printSubscript(op->getOperand(1));
      })
      .Case([&](UndefOp undef) {
        printConstant(getZeroAttr(undef.getType()), undef.getType(), context);
      })
      .Default(printFallback);
}
