//===- HideConstants.cpp - Keep Skia from folding into errors -------------===//
//
// Skia evaluates what it can, also after inlining a call, and refuses a divisor
// of zero, a subscript out of range and a cast that does not fit, even in code
// that never runs. After inlining it says nothing and draws nothing. It never
// looks into a variable that is assigned after its declaration, so that is
// where such an operand goes.
//
//===----------------------------------------------------------------------===//

#include "Lowering.h"

namespace mlir::shader::sksl {
#define GEN_PASS_DEF_HIDECONSTANTSPASS
#include "ShaderDialect/Conversion/ShaderToSkSL/Passes.h.inc"
} // namespace mlir::shader::sksl

using namespace mlir;
using namespace mlir::shader;
using namespace mlir::shader::sksl;

namespace {
/// What Skia may find when it tries to evaluate a value.
struct Folding {
  bool folds = false;
  bool mayBeZero = false;
  bool mayBeNegative = false;
  double magnitude = 0;

  static Folding anything() { return {true, true, true, INFINITY}; }
  void join(Folding other) {
    folds |= other.folds;
    mayBeZero |= other.mayBeZero;
    mayBeNegative |= other.mayBeNegative;
    magnitude = std::max(magnitude, other.magnitude);
  }
};

class Hider {
public:
  Hider(const Program &program) : program(program) {}
  void visit(Operation *op);

private:
  Folding predict(Operation *op);
  void hideIf(bool isRisky, Operation *op, unsigned operand);

  const Program &program;
  DenseMap<Value, Folding> foldings;
  /// The variables that a `?:` may come to stand for.
  DenseSet<Value> choices;
};
} // namespace

static Folding getLiteral(Attribute value) {
  if (isa<IntegerAttr, FloatAttr>(value)) {
    double number = getNumber(value);
    return {true, number == 0, number < 0, std::abs(number)};
  }
  auto vector = dyn_cast<DenseElementsAttr>(value);
  if (!vector)
    return Folding::anything();
  Folding folding;
  for (Attribute part : vector.getValues<Attribute>())
    folding.join(getLiteral(part));
  return folding;
}

/// Whether `variable` has no name, and has one or two stores, of which one is
/// in a branch.
static bool isChoice(VarOp variable) {
  unsigned stores = 0;
  bool branches = false;
  for (Operation *user : variable->getUsers()) {
    if (!isa<StoreOp>(user))
      continue;
    ++stores;
    branches |= isa<IfOp>(user->getParentOp());
  }
  return branches && stores <= 2 && variable.getName().value_or("").empty();
}

Folding Hider::predict(Operation *op) {
  if (auto constant = dyn_cast<ConstantOp>(op))
    return getLiteral(constant.getValue());
  if (isa<UndefOp, CompareOp>(op))
    return Folding::anything();
  if (auto variable = dyn_cast<VarOp>(op)) {
    Folding initial = foldings.lookup(variable.getInit());
    if (isChoice(variable)) {
      choices.insert(variable);
      return initial;
    }
    return initial.folds && !mayBeWritten(variable) ? initial : Folding();
  }
  if (isa<LoadOp, MemberOp, ElementOp>(op))
    return foldings.lookup(op->getOperand(0));
  auto call = dyn_cast<CallOp>(op);
  if (isa<AddressOfOp, EvalOp>(op) ||
      (call && !op->getNumOperands() &&
       !program.getCallee(call).getOps<LoadOp>().empty()))
    return {};
  Folding operands;
  bool allFold = true;
  for (Value operand : op->getOperands()) {
    operands.join(foldings.lookup(operand));
    allFold &= foldings.lookup(operand).folds;
  }
  if (isa<ConstructOp, ExtractOp, SwizzleOp>(op))
    return operands;
  if (isa<SelectOp>(op)) {
    operands = foldings.lookup(op->getOperand(1));
    operands.join(foldings.lookup(op->getOperand(2)));
    return operands;
  }
  if (auto convert = dyn_cast<ConvertOp>(op);
      convert && isFloatLike(convert.getType()))
    return operands;
  if (allFold)
    return Folding::anything();
  bool absorbs = isa<MulOp, ProductOp, DivOp>(op) && operands.mayBeZero;
  return {absorbs, absorbs};
}

void Hider::hideIf(bool isRisky, Operation *op, unsigned operand) {
  if (!isRisky)
    return;
  ShaderBuilder b(op);
  Value value = op->getOperand(operand);
  Value variable = b.var(value.getType(), b.zero(value.getType()), "value");
  b.store(variable, value);
  op->setOperand(operand, b.load(variable));
}

void Hider::visit(Operation *op) {
  auto get = [&](unsigned index) {
    return foldings.lookup(op->getOperand(index));
  };
  auto helper = dyn_cast<HelperOp>(op);
  if (isa<DivOp, RemOp>(op) ||
      (helper && findHelper(helper.getHelper())->divides)) {
    hideIf(get(1).mayBeZero, op, 1);
  } else if (helper && op->getNumOperands() == 1) {
    hideIf(get(0).folds, op, 0);
  } else if (isa<IntrinsicOp>(op) && op->getNumOperands() &&
             isIntegerLike(op->getOperand(0).getType())) {
    // Given only literals, Skia picks a function's overload for floats.
    hideIf(llvm::all_of(
               op->getOperands(),
               [&](Value operand) { return foldings.lookup(operand).folds; }),
           op, 0);
  } else if (isa<SwitchOp>(op)) {
    // Skia draws some switches on a constant wrongly.
    hideIf(get(0).folds, op, 0);
  } else if (isa<ShlOp, ShrOp>(op)) {
    hideIf(get(1).mayBeNegative || get(1).magnitude > 31, op, 1);
  } else if (auto element = dyn_cast<ElementOp>(op)) {
    hideIf(get(1).mayBeNegative ||
               get(1).magnitude >= getPartCount(getPointee(element.getBase())),
           op, 1);
  } else if (auto convert = dyn_cast<ConvertOp>(op);
             convert && isIntegerLike(convert.getType()) &&
             !isBoolLike(convert.getOperand().getType())) {
    hideIf(get(0).magnitude > INT32_MAX ||
               (get(0).mayBeNegative && !isSignedLike(convert.getType())),
           op, 0);
  } else if (auto store = dyn_cast<StoreOp>(op);
             store && choices.contains(store.getPointer())) {
    Folding stored = foldings.lookup(store.getValue());
    foldings[store.getPointer()].join(stored);
  } else if (auto call = dyn_cast<CallOp>(op)) {
    for (BlockArgument parameter : program.getCallee(call).getArguments()) {
      Folding argument = get(parameter.getArgNumber());
      foldings[parameter].join(argument);
    }
  }
  if (op->getNumResults() == 1)
    if (Folding folding = predict(op); folding.folds)
      foldings[op->getResult(0)] = folding;
}

namespace {
struct HideConstants
    : ProgramPass<sksl::impl::HideConstantsPassBase<HideConstants>> {
  LogicalResult run(Program &program) override {
    ModuleOp module = program.getModule();
    // Callers first, which tells what each parameter may be.
    Hider hider(program);
    auto functions = llvm::to_vector(module.getOps<FuncOp>());
    for (FuncOp function : llvm::reverse(functions))
      forEachOp(function, [&](Operation *op) { hider.visit(op); });
    return success();
  }
};
} // namespace
