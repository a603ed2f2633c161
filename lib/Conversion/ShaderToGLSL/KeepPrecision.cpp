//===- KeepPrecision.cpp - Compute as precisely as each op asks -----------===//

#include "Functions.h"
#include "Lowering.h"
#include "ShaderDialect/Dialect/Shader/Analysis/Queries.h"

namespace mlir::shader::glsl {
#define GEN_PASS_DEF_KEEPPRECISIONPASS
#include "ShaderDialect/Conversion/ShaderToGLSL/Passes.h.inc"
} // namespace mlir::shader::glsl

using namespace mlir;
using namespace mlir::shader;
using namespace mlir::shader::glsl;

/// Medium precision reaches this far, with either sign.
constexpr int64_t kMaxMedium = 16384;

namespace {
/// An operator takes the highest of its operands'. A literal has none.
enum class Precision { None, Medium, High };

class PrecisionKeeper {
public:
  explicit PrecisionKeeper(Lowering &lowering) : lowering(lowering) {}
  void visit(Operation *op);
  /// Follows the visits of all ops of `function`.
  void keepVariables(FuncOp function);

private:
  Precision get(Value value) const;
  Precision getDeclared(Operation *op) const;
  bool isExact(Operation *op) const;
  Precision raise(Operation *op);

  Lowering &lowering;
  /// Of a pointer, that of what it points to. High is left out.
  DenseMap<Value, Precision> precisions;
  bool hasMedium = false;
};
} // namespace

static Precision mediumIf(bool isRelaxed) {
  return isRelaxed ? Precision::Medium : Precision::High;
}
static Precision mediumIf(Qualifiers qualifiers) {
  return mediumIf(bitEnumContainsAny(qualifiers, Qualifiers::Relaxed));
}

/// As `Function::deciding`, for any op.
static unsigned countDeciding(Operation *op) {
  auto call = dyn_cast<syntax::CallOp>(op);
  if (const Function *row = call ? findFunction(call.getCallee()) : nullptr)
    return row->deciding;
  return isa<ShlOp, ShrOp>(op) ? 1 : Function::kAll;
}

Precision PrecisionKeeper::get(Value value) const {
  if (isBoolLike(value.getType()) ||
      isa_and_nonnull<ConstantOp, UndefOp>(value.getDefiningOp()))
    return Precision::None;
  if (auto parameter = dyn_cast<BlockArgument>(value))
    if (auto function = dyn_cast<FuncOp>(parameter.getOwner()->getParentOp()))
      return mediumIf(function.getParameterAttr(parameter.getArgNumber(),
                                                ShaderDialect::kRelaxed) !=
                      nullptr);
  return precisions.lookup_or(value, Precision::High);
}

/// The precision of a result that does not follow the operands', or none.
Precision PrecisionKeeper::getDeclared(Operation *op) const {
  using enum Builtin;
  return TypeSwitch<Operation *, Precision>(op)
      .Case([&](AddressOfOp address) {
        VariableOpInterface variable = lowering.getVariable(address);
        auto port = dyn_cast<InterfaceOp>(*variable);
        std::optional<Builtin> builtin =
            port ? port.getIoAttr().getBuiltin() : std::nullopt;
        if (!builtin)
          return mediumIf(variable.getQualifiers());
        return mediumIf(llvm::is_contained(
                            {PointCoord, SampleId, SamplePosition}, *builtin) ||
                        (lowering.version.isES100() &&
                         (builtin == FragCoord || builtin == PointSize)));
      })
      .Case([](MemberOp member) {
        return mediumIf(member.getMember().qualifiers);
      })
      .Case([](ExtractOp extract) {
        auto record = dyn_cast<StructType>(extract.getComposite().getType());
        return record
                   ? mediumIf(record.getMember(extract.getIndex()).qualifiers)
                   : Precision::None;
      })
      .Case([&](CallOp call) {
        return mediumIf(lowering.getCallee(call).getResultAttr(
                            0, ShaderDialect::kRelaxed) != nullptr);
      })
      .Case<ElementOp, ExtractDynamicOp, LoadOp>(
          [&](auto) { return get(op->getOperand(0)); })
      .Case<VarOp, SpecValueOp, syntax::HelperOp>(
          [](auto) { return Precision::High; })
      .Case([&](syntax::CallOp call) {
        if (countDeciding(call) == Function::kMedium)
          return Precision::Medium;
        bool readsImage =
            call.getNumOperands() && isHandle(call.getOperand(0).getType());
        return readsImage ? get(call.getOperand(0)) : Precision::None;
      })
      .Default(Precision::None);
}

/// A variable that holds `value`, and that no later pass replaces by it.
static Value declare(ShaderBuilder &b, Value value) {
  Value variable = b.var(value.getType(), value);
  mark(variable.getDefiningOp(), ShaderDialect::kKept);
  return variable;
}

/// Lets `op`, whose operands are at most medium, read a copy of one.
Precision PrecisionKeeper::raise(Operation *op) {
  for (OpOperand &operand : op->getOpOperands()) {
    Value value = operand.get();
    if (get(value) != Precision::Medium || isa<PointerType>(value.getType()))
      continue;
    ShaderBuilder b(op);
    operand.set(b.load(declare(b, value)));
    return Precision::High;
  }
  return Precision::Medium;
}

/// Whether `op` gives the same in medium precision, to which it would round its
/// literals.
bool PrecisionKeeper::isExact(Operation *op) const {
  bool compares = isa<CompareOp>(op);
  if (!compares &&
      !isa<ExtractOp, SwizzleOp, ConstructOp, SelectOp, ImageOfOp, NegOp>(op))
    return false;
  auto isLost = [&](Attribute literal) {
    double number = getNumber(literal);
    return compares ? !(std::abs(number) <= kMaxMedium)
                    : !(std::abs(number) <= 256) || std::fmod(number, 0.125);
  };
  return llvm::none_of(op->getOperands(), [&](Value operand) {
    if (auto constant = operand.getDefiningOp<ConstantOp>())
      return holdsNumber(constant.getValue(), isLost);
    return get(operand) == Precision::None && !isBoolLike(operand.getType());
  });
}

/// A `?:` may stand for an unnamed variable, with the precision of its arms.
void PrecisionKeeper::keepVariables(FuncOp function) {
  if (!std::exchange(hasMedium, false))
    return;
  for (VarOp variable : collectOps<VarOp>(function)) {
    if (!isNumericLike(getPointee(variable)) ||
        get(variable) != Precision::High)
      continue;
    // The initialiser does not count, since both arms may overwrite it.
    Precision held = Precision::None;
    for (Operation *user : variable->getUsers())
      if (auto store = dyn_cast<StoreOp>(user))
        held = std::max(held, get(store.getValue()));
    if (held != Precision::High && variable.getName().value_or("").empty())
      mark(variable, ShaderDialect::kKept);
  }
}

void PrecisionKeeper::visit(Operation *op) {
  hasMedium = hasMedium || llvm::any_of(op->getOperands(), [&](Value operand) {
                return get(operand) == Precision::Medium;
              });
  if (auto switchOp = dyn_cast<SwitchOp>(op);
      switchOp && hasCaseBeyond(switchOp, kMaxMedium))
    raise(op);
  if (op->getNumResults() != 1 || isa<ConstantOp, UndefOp>(op) ||
      (isBoolLike(op->getResult(0).getType()) && !isa<CompareOp>(op)))
    return;
  Precision precision = op->getDiscardableAttr(ShaderDialect::kRelaxed)
                            ? Precision::Medium
                            : getDeclared(op);
  if (precision == Precision::None) {
    for (Value operand : op->getOperands().take_front(countDeciding(op)))
      precision = std::max(precision, get(operand));
    if (precision == Precision::Medium && !isExact(op) &&
        !op->hasAttr(ShaderDialect::kInline))
      precision = raise(op);
  }
  if (precision != Precision::High)
    precisions[op->getResult(0)] = precision;
}

/// `precise` on a variable covers all that the function computes it from.
static void keepPrecise(Operation *op) {
  if (op->getNumResults() != 1 || !isPrecise(op) ||
      isBoolLike(op->getResult(0).getType()) ||
      llvm::any_of(op->getUsers(), [](Operation *user) {
        return isPrecise(user) && !isa<CompareOp>(user);
      }))
    return;
  ShaderBuilder b(op->getNextNode());
  Value result = op->getResult(0), variable = declare(b, result);
  mark(variable.getDefiningOp(), ShaderDialect::kPrecise);
  result.replaceAllUsesExcept(b.load(variable), variable.getDefiningOp());
}

namespace {
struct KeepPrecision
    : LoweringPass<glsl::impl::KeepPrecisionPassBase<KeepPrecision>> {
  void runOn(Lowering &lowering) override {
    PrecisionKeeper keeper(lowering);
    for (FuncOp function : lowering.getModule().getOps<FuncOp>()) {
      forEachOp(function, [&](Operation *op) {
        // What a variable asked for, the ops that compute it ask for too.
        if (isa<VarOp>(op))
          op->removeAttr(ShaderDialect::kPrecise);
        if (lowering.version.isES())
          keeper.visit(op);
        keepPrecise(op);
      });
      keeper.keepVariables(function);
    }
  }
};
} // namespace
