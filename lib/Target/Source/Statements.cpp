//===- Statements.cpp - Spells statements ---------------------------------===//

#include "ShaderDialect/Target/Source/SourcePrinter.h"
#include "llvm/ADT/TypeSwitch.h"

using namespace mlir;
using namespace mlir::shader;
using syntax::isStatement;

void SourcePrinter::printDeclarator(Type type, StringRef name) {
  printType(type);
  os << ' ' << name;
}

void SourcePrinter::printVariable(VarOp variable) {
  printDeclarator(getPointee(variable),
                  declare(variable, variable.getName().value_or("")));
  if (!variable.getInit())
    return;
  os << " = ";
  printValue(variable.getInit());
}

static bool isLoopCounter(Operation *op) {
  return isa<VarOp>(op) &&
         llvm::any_of(op->getUsers(), llvm::IsaPred<syntax::ForOp>);
}

/// Whether the closing brace says all that `op` does.
static bool isImplied(Operation *op) {
  if (isa<YieldOp>(op))
    return !isa<SwitchOp>(op->getParentOp());
  if (isa<ReturnOp>(op))
    return !op->getNumOperands() && isa<FuncOp>(op->getParentOp());
  if (isa<ContinueOp>(op))
    return op->getParentOp()->hasTrait<BreakableLoop>();
  return isa<FallthroughOp, UnreachableOp>(op);
}

void SourcePrinter::printBlock(Block &block) {
  Namer::Scope scope(namer);
  os << "{\n";
  ++depth;
  for (Operation &op : block) {
    if (!isStatement(&op) || isImplied(&op) || isLoopCounter(&op))
      continue;
    currentLoc = op.getLoc();
    beginStatement(&op);
    startLine();
    printStatement(&op);
  }
  --depth;
  startLine() << '}';
}

/// The `if` that is all of `block`.
static IfOp getOnlyIf(Block &block) {
  auto nested = dyn_cast_or_null<IfOp>(block.back().getPrevNode());
  if (!nested || !isa<YieldOp>(block.back()))
    return nullptr;
  for (Operation *op = nested->getPrevNode(); op; op = op->getPrevNode())
    if (isStatement(op))
      return nullptr;
  return nested;
}

void SourcePrinter::printIf(IfOp op) {
  while (true) {
    os << "if (";
    printValue(op.getCondition());
    os << ") ";
    printBlock(op.getThenRegion().front());
    if (op.getElseRegion().empty())
      return;
    os << " else ";
    Block &rest = op.getElseRegion().front();
    op = getOnlyIf(rest);
    if (!op)
      return printBlock(rest);
  }
}

void SourcePrinter::printFor(syntax::ForOp op) {
  Namer::Scope scope(namer);
  bool isWhile = op.getStep().empty() && !op.getCounter();
  os << (isWhile ? "while (" : "for (");
  if (Value counter = op.getCounter())
    printVariable(counter.getDefiningOp<VarOp>());
  if (!isWhile)
    os << "; ";
  if (!op.getCondition().empty())
    printValue(getYielded(op.getCondition()));
  else if (isWhile)
    os << "true";
  if (!isWhile)
    os << "; ";
  llvm::interleaveComma(op.getStep().getOps<StoreOp>(), os,
                        [&](StoreOp store) { printAssignment(store); });
  os << ") ";
  printBlock(op.getBody().front());
}

/// Whether region `index` is a default that does what having none does.
static bool isIdleDefault(SwitchOp op, unsigned index) {
  return index && op.getCaseValues(index).empty() &&
         isa<YieldOp>(op.getCases()[index].front().front()) &&
         !isa<FallthroughOp>(op.getCases()[index - 1].front().back());
}

void SourcePrinter::printSwitch(SwitchOp op) {
  os << "switch (";
  printValue(op.getSelector());
  os << ") {\n";
  Type type = op.getSelector().getType();
  for (auto [index, region] : llvm::enumerate(op.getCases())) {
    if (isIdleDefault(op, index))
      continue;
    StringRef separator;
    for (int64_t value : op.getCaseValues(index)) {
      os << std::exchange(separator, "\n");
      startLine() << "case ";
      APInt bits(type.getIntOrFloatBitWidth(), value, type.isSignedInteger());
      printScalar(IntegerAttr::get(type, bits), Precedence::Conditional);
      os << ':';
    }
    if (op.getDefaultIndex() == index) {
      os << separator;
      startLine() << "default:";
    }
    os << ' ';
    printBlock(region.front());
    os << '\n';
  }
  startLine() << '}';
}

void SourcePrinter::printStatement(Operation *op) {
  TypeSwitch<Operation *>(op)
      .Case([&](StoreOp store) { printAssignment(store); })
      .Case([&](VarOp variable) { printVariable(variable); })
      .Case([&](syntax::LetOp let) {
        printDeclarator(let.getType(),
                        declare(let, let.getName().value_or("")));
        os << " = ";
        printValue(let.getValue());
      })
      .Case([&](IfOp op) { printIf(op); })
      .Case([&](syntax::ForOp op) { printFor(op); })
      .Case([&](SwitchOp op) { printSwitch(op); })
      .Case([&](ReturnOp op) {
        os << (op.getValue() ? "return " : "return");
        if (op.getValue())
          printValue(op.getValue());
      })
      .Case<BreakOp, YieldOp>([&](auto) { os << "break"; })
      .Case([&](ContinueOp) { os << "continue"; })
      .Default([&](Operation *) { printOperation(op, Precedence::Any); });
  os << (isa<IfOp, syntax::ForOp, SwitchOp>(op) ? "\n" : ";\n");
}
