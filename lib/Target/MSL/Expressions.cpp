//===- Expressions.cpp - Spells literals, casts and library calls ---------===//

#include "Printer.h"
#include "llvm/ADT/TypeSwitch.h"
#include "llvm/Support/Format.h"

using namespace mlir;
using namespace mlir::shader;
using namespace mlir::shader::msl;

//===----------------------------------------------------------------------===//
// Literals
//===----------------------------------------------------------------------===//

void Printer::printFloat(FloatAttr value, Precedence context) {
  APFloat number = value.getValue();
  if (value.getType().isBF16()) {
    os << "bfloat(";
    printFloat(FloatAttr::get(Float32Type::get(value.getContext()),
                              value.getValueAsDouble()),
               Precedence::Any);
    os << ')';
    return;
  }
  bool isHalf = value.getType().isF16();
  if (number.isNaN()) {
    uint64_t bits = number.bitcastToAPInt().getZExtValue();
    if (bits == 0x7fc00000)
      os << "NAN";
    else
      os << (isHalf ? "as_type<half>(ushort(" : "as_type<float>(")
         << llvm::format_hex(bits, 0) << (isHalf ? "))" : "u)");
    return;
  }
  Parentheses guard = parenthesize(
      number.isNegative() ? Precedence::Prefix : Precedence::Postfix, context);
  if (number.isInfinity()) {
    os << (number.isNegative() ? "-" : "")
       << (isHalf ? "half(INFINITY)" : "INFINITY");
    return;
  }
  printShortestFloat(os, value.getValueAsDouble());
  os << (isHalf ? 'h' : 'f');
}

void Printer::printInteger(IntegerAttr value, Precedence context) {
  APInt number = value.getValue();
  unsigned bits = number.getBitWidth();
  bool isSigned = value.getType().isSignedInteger();
  if (bits == 1) {
    os << (number.isZero() ? "false" : "true");
  } else if (bits < 32) {
    printType(value.getType());
    number.print(os << '(', isSigned);
    os << ')';
  } else if (!isSigned) {
    // Masks read better in hexadecimal.
    if (number.ugt(0xffff) && (number.isShiftedMask() || number.isSplat(16)))
      os << llvm::format_hex(number.getZExtValue(),
                             2 + llvm::alignTo(number.getActiveBits(), 32) / 4);
    else
      os << number.getZExtValue();
    os << (bits == 64 ? "ul" : "u");
  } else if (number.isMinSignedValue()) {
    // Its magnitude alone would need a wider type.
    os << '(' << number.getSExtValue() + 1 << (bits == 64 ? "l" : "")
       << " - 1)";
  } else {
    Parentheses guard = parenthesize(number.isNegative() ? Precedence::Prefix
                                                         : Precedence::Postfix,
                                     context);
    os << number.getSExtValue() << (bits == 64 ? "l" : "");
  }
}

void Printer::printScalar(TypedAttr value, Precedence context) {
  if (auto number = dyn_cast<FloatAttr>(value))
    return printFloat(number, context);
  printInteger(cast<IntegerAttr>(value), context);
}

void Printer::printComposite(Type type, unsigned count,
                             function_ref<void(unsigned)> printPart) {
  if (!isa<StructType, ArrayType>(type))
    return SourcePrinter::printComposite(type, count, printPart);
  if (!isPlainArray(type))
    printType(type);
  os << '{';
  llvm::interleaveComma(llvm::seq(count), os, printPart);
  os << '}';
}

void Printer::printConstant(Attribute value, Type type, Precedence context) {
  if (!isa<UnitAttr>(value))
    return SourcePrinter::printConstant(value, type, context);
  if (isa<PointerType>(type)) {
    os << "static_cast<";
    printType(type);
    os << ">(nullptr)";
    return;
  }
  if (!isPlainArray(type))
    printType(type);
  os << (isa<MatrixType>(type) ? "(0)" : "{}");
}

//===----------------------------------------------------------------------===//
// Operations
//===----------------------------------------------------------------------===//

StringRef Printer::getIntrinsicName(IntrinsicOp intrinsic) {
  switch (intrinsic.getKind()) {
#define MSL_FUNCTION(id, name)                                                 \
  case Intrinsic::id:                                                          \
    return name;
#include "ShaderDialect/Dialect/MSL/Functions.def"
  default:
    return {};
  }
}

void Printer::printBitcast(BitcastOp op) {
  Type from = op.getOperand().getType(), to = op.getType();
  // Between integers of one shape, a plain cast keeps the bits too.
  if (isIntegerLike(from) && isIntegerLike(to) &&
      getWidth(from) == getWidth(to)) {
    printType(to);
  } else {
    bool isAddress = isa<PointerType>(from) || isa<PointerType>(to);
    os << (isAddress ? "reinterpret_cast<" : "as_type<");
    printType(to);
    os << '>';
  }
  printArguments(op.getOperand(), /*byAddress=*/true);
}

void Printer::printVolatile(Value pointer) {
  auto type = cast<PointerType>(pointer.getType());
  os << "(*reinterpret_cast<";
  printPointer(type, '*', "",
               isCoherent && type.getSpace() != Space::Workgroup
                   ? "volatile coherent "
                   : "volatile ");
  os << '>';
  printArguments(pointer, /*byAddress=*/true);
  os << ')';
}

/// Whether C++ computes `op` as an `int`, though its result is narrower.
static bool isPromoted(Operation *op) {
  auto type = op->getNumResults() == 1
                  ? dyn_cast<IntegerType>(op->getResult(0).getType())
                  : nullptr;
  return type && (type.getWidth() == 16 || type.getWidth() == 8) &&
         isa<AddOp, SubOp, MulOp, DivOp, RemOp, AndOp, OrOp, XorOp, ShlOp,
             ShrOp, NegOp, NotOp>(op);
}

/// The scalars of a vector that `op` only gives another sign, or null.
static ConstructOp getResignedVector(Operation *op) {
  if (!isa<BitcastOp, ConvertOp>(op))
    return nullptr;
  auto vector = op->getOperand(0).getDefiningOp<ConstructOp>();
  Type type = op->getResult(0).getType();
  return vector && isIntegerLike(type) &&
                 vector.getNumOperands() == getWidth(type) &&
                 vector.getType() == withSign(type, !isSignedLike(type))
             ? vector
             : nullptr;
}

void Printer::printOperation(Operation *op, Precedence context) {
  if (ConstructOp vector = getResignedVector(op)) {
    printType(op->getResult(0).getType());
    return printArguments(vector.getParts());
  }

  if (auto bitcast = dyn_cast<BitcastOp>(op))
    return printBitcast(bitcast);
  if (auto load = dyn_cast<LoadOp>(op); load && load.getIsVolatile())
    return printVolatile(load.getPointer());
  if (auto select = dyn_cast<SelectOp>(op);
      select && isa<VectorType>(select.getCondition().getType())) {
    os << "select";
    return printArguments(
        {select.getFalseValue(), select.getTrueValue(), select.getCondition()});
  }
  if (auto address = dyn_cast<AddressOp>(op))
    return printValue(address.getPointer(), context);
  if (auto element = dyn_cast<ElementOp>(op);
      element && isa<CooperativeMatrixType>(getPointee(element.getBase()))) {
    printPlace(element.getBase(), Precedence::Postfix);
    os << ".thread_elements()[";
    printValue(element.getIndex());
    os << ']';
    return;
  }
  if (auto log = dyn_cast<PrintfOp>(op))
    return printLog(log);
  if (auto repack = dyn_cast<RepackOp>(op)) {
    if (isa<PackedType>(repack.getType()))
      return printValue(repack.getOperand(), context);
    printType(repack.getType());
    return printArguments(repack.getOperand());
  }
  if (isPromoted(op))
    return printComposite(op->getResult(0).getType(), 1, [&](unsigned) {
      SourcePrinter::printOperation(op, Precedence::Any);
    });
  SourcePrinter::printOperation(op, context);
}

void Printer::printString(StringRef text) {
  os << '"';
  // Question marks could form trigraphs.
  for (unsigned char c : text)
    if (llvm::isPrint(c) && !StringRef("\"\\?").contains(c))
      os << c;
    else
      os << llvm::format("\\%03o", c);
  os << '"';
}

void Printer::printLog(PrintfOp op) {
  os << "os_log_default.log(";
  printString(op.getFormat());
  for (Value value : op.getValues()) {
    os << ", ";
    printValue(value);
  }
  os << ')';
}

void Printer::printVariable(VarOp variable) {
  Type type = getPointee(variable);
  if (getSpace(variable) == Space::Workgroup && !variable.getInit())
    return printDeclarator(Space::Workgroup, type,
                           declare(variable, variable.getName().value_or("")));
  if (getSpace(variable) == Space::Workgroup)
    return reportUnlowered(variable.getLoc(),
                           "an initialiser of workgroup memory");
  auto init = variable.getInit()
                  ? variable.getInit().getDefiningOp<ConstantOp>()
                  : nullptr;
  if (!init || !isa<UnitAttr>(init.getValue()) ||
      !isa<StructType, ArrayType>(type))
    return SourcePrinter::printVariable(variable);
  printDeclarator(type, declare(variable, variable.getName().value_or("")));
  os << " = {}";
}

/// The importer fuses the source line, if there is one, with a line of its own
/// that has no column.
static FileLineColLoc findSourceLine(Location loc) {
  if (isa<FusedLoc>(loc))
    return loc->findInstanceOf<FileLineColLoc>();
  auto line = dyn_cast<FileLineColLoc>(loc);
  return line && line.getColumn() ? line : nullptr;
}

void Printer::beginStatement(Operation *op) {
  // Each statement repeats the path.
  constexpr size_t kMaxPathLength = 1024;
  FileLineColLoc line =
      options.lineDirectives ? findSourceLine(op->getLoc()) : nullptr;
  if (!line || !line.getLine() || line.getLine() > INT32_MAX)
    return;
  os << "#line " << line.getLine() << ' ';
  printString(line.getFilename().getValue().take_back(kMaxPathLength));
  os << '\n';
}

/// Whether `op` is a block that `break` can leave, and no `continue` does.
static bool isBreakableBlock(SwitchOp op) {
  return op.getCases().size() == 1 && op.getDefaultIndex() &&
         getConstantInt(op.getSelector()) &&
         !op->getParentOfType<syntax::ForOp>();
}

void Printer::printStatement(Operation *op) {
  if (auto block = dyn_cast<SwitchOp>(op); block && isBreakableBlock(block)) {
    os << "do ";
    printBlock(block.getCases().front().front());
    os << " while (false);\n";
    return;
  }

  auto store = dyn_cast<StoreOp>(op);
  if (!store || !store.getIsVolatile())
    return SourcePrinter::printStatement(op);
  printVolatile(store.getPointer());
  os << " = ";
  printValue(store.getValue());
  os << ";\n";
}
