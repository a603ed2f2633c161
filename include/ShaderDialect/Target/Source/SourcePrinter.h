//===- SourcePrinter.h - What C-like printers share -----------------------===//

#ifndef SHADERDIALECT_TARGET_SOURCE_SOURCEPRINTER_H
#define SHADERDIALECT_TARGET_SOURCE_SOURCEPRINTER_H

#include "ShaderDialect/Dialect/Syntax/SyntaxOps.h"
#include "ShaderDialect/Support/Namer.h"
#include "ShaderDialect/Target/Source/TextStream.h"
#include "llvm/ADT/SmallString.h"

namespace mlir::shader {

/// How tightly an expression binds, loosest first.
enum class Precedence {
  Any,
  Conditional,
  LogicalOr,
  LogicalAnd,
  BitOr,
  BitXor,
  BitAnd,
  Equality,
  Relational,
  Shift,
  Additive,
  Multiplicative,
  Prefix,
  Postfix,
};

/// The shortest decimal that reads back as the finite `value`, always with a
/// point or an exponent.
void printShortestFloat(raw_ostream &os, float value);

/// Spells the statements and expressions that C-like languages have in common,
/// from IR that the `syntax` passes have shaped. A target adds its types,
/// literals and declarations, and any op that it spells otherwise.
class SourcePrinter {
public:
  virtual ~SourcePrinter() = default;

protected:
  /// `advice` ends the error for anything that has no spelling.
  SourcePrinter(Namer::IsReserved isReserved, StringRef advice)
      : namer(isReserved), advice(advice) {}

  //===--------------------------------------------------------------------===//
  // What a target supplies
  //===--------------------------------------------------------------------===//

  virtual void printType(Type type) = 0;
  /// A scalar literal; one with a sign needs `parenthesize(Prefix, context)`.
  virtual void printScalar(TypedAttr value, Precedence context) = 0;
  /// The library function for `intrinsic`, or nothing if it has none.
  virtual StringRef getIntrinsicName(IntrinsicOp intrinsic) = 0;
  /// `T name`, for a variable, a temporary or a member.
  virtual void printDeclarator(Type type, StringRef name);
  virtual void printVariable(VarOp variable);
  /// A value of `type` from `count` parts, as `T(a, b)`.
  virtual void printComposite(Type type, unsigned count,
                              function_ref<void(unsigned)> printPart);
  virtual void printConstant(Attribute value, Type type, Precedence context);
  /// The expression for the result of `op`. Overrides fall back on this one.
  virtual void printOperation(Operation *op, Precedence context);
  /// One statement with its line's end. Overrides fall back on this one.
  virtual void printStatement(Operation *op);
  /// Is called at the start of the line of each statement.
  virtual void beginStatement(Operation *) {}
  virtual StringRef getMemberName(StructType type, unsigned index) = 0;
  virtual StringRef getSymbolName(StringAttr symbol) = 0;

  //===--------------------------------------------------------------------===//
  // What it builds on
  //===--------------------------------------------------------------------===//

  /// The value, which for a pointer is its address.
  void printValue(Value value, Precedence context = Precedence::Any);
  /// What a pointer points to, and any other value itself.
  void printPlace(Value value, Precedence context = Precedence::Any);
  void printArguments(ValueRange values, bool byAddress = false);
  /// `{`, the statements of `block` on their lines, and `}` with no line end.
  void printBlock(Block &block);
  /// Claims a name for `value` in the current scope.
  StringRef declare(Value value, StringRef wanted);
  raw_ostream &startLine() { return os.indent(4 * depth); }

  /// Wraps what is printed during its life in parentheses if they are needed.
  class Parentheses {
  public:
    Parentheses(raw_ostream *os) : os(os) {
      if (os)
        *os << '(';
    }
    Parentheses(const Parentheses &) = delete;
    ~Parentheses() {
      if (os)
        *os << ')';
    }

  private:
    raw_ostream *os;
  };
  Parentheses parenthesize(Precedence own, Precedence context) {
    return own < context ? &os : nullptr;
  }

  /// Reports, once, that `what` cannot be printed.
  void reportUnlowered(Location loc, const Twine &what);

  TextStream os;
  Namer namer;
  unsigned depth = 0;
  bool hasFailed = false;
  /// The statement being printed, for errors about what has no location.
  LocationAttr currentLoc;

private:
  struct Operator;
  static std::optional<Operator> getOperator(Operation *op);
  StringRef getName(Value value);
  void printOperand(Value value, bool mayBeScalar, Precedence context);
  void printBinary(Operation *op, Operator spelling, Precedence context);
  void printConditional(syntax::ConditionalOp op, Precedence context);
  void printTernary(Value condition, Value ifTrue, Value ifFalse,
                    Precedence context);
  void printPart(Type composite, int64_t index);
  void printComponents(ArrayRef<int32_t> components);
  void printAssignment(StoreOp store);
  void printIf(IfOp op);
  void printFor(syntax::ForOp op);
  void printSwitch(SwitchOp op);

  StringRef advice;
  llvm::SmallDenseMap<Value, StringRef, 32> names;
};

} // namespace mlir::shader

#endif // SHADERDIALECT_TARGET_SOURCE_SOURCEPRINTER_H
