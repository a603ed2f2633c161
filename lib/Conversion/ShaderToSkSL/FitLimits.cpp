//===- FitLimits.cpp - Parse depth and the size of data -------------------===//
//
// Skia's parser has one budget of depth for the statements around an expression
// and the expression itself. A value whose users would overdraw it gets a name.
//
//===----------------------------------------------------------------------===//

#include "Lowering.h"

namespace mlir::shader::sksl {
#define GEN_PASS_DEF_FITLIMITSPASS
#include "ShaderDialect/Conversion/ShaderToSkSL/Passes.h.inc"
} // namespace mlir::shader::sksl

using namespace mlir;
using namespace mlir::shader;
using namespace mlir::shader::sksl;

/// What a statement at the top of a function may spend on its expression.
constexpr unsigned kDepthBudget = 45;
constexpr unsigned kLevelCost = 3;
/// An operator and its parentheses, or a call.
constexpr unsigned kOperatorCost = 2;

static unsigned getLiteralDepth(Type type) {
  if (type.isIntOrFloat())
    return kOperatorCost;
  unsigned depth = 0;
  for (unsigned i : llvm::seq(isa<StructType>(type) ? getPartCount(type) : 1))
    depth = std::max(depth, getLiteralDepth(getPartType(type, i)));
  return depth + kOperatorCost;
}

/// The operators that may stand to the left of `op` in one chain, as in
/// `a + b + c`. The parser charges a right operand for each of them.
static unsigned countChained(Operation *op) {
  auto isInfix = [](Operation *op) {
    return isa_and_nonnull<syntax::ConditionalOp>(op) ||
           (op && op->getNumOperands() == 2 && !syntax::isStatement(op) &&
            !isa<CallOp, IntrinsicOp, ConstructOp, ElementOp>(op));
  };
  unsigned count = 0;
  while (isInfix(op) && isInfix(op = op->getOperand(0).getDefiningOp()))
    ++count;
  return count;
}

namespace {
class Fitter {
public:
  LogicalResult fit(Block &block, unsigned budget);
  LogicalResult count(Operation *variable, Type type, uint64_t &scalars);

  uint64_t localScalars = 0;

private:
  unsigned getDepth(Operation *op);
  void nameOperands(Operation *op, unsigned budget);

  DenseMap<Value, unsigned> depths;
};
} // namespace

/// The depth of `op` written out, given those of its operands.
unsigned Fitter::getDepth(Operation *op) {
  if (isa<ConstantOp, UndefOp>(op))
    return getLiteralDepth(op->getResult(0).getType());
  if (isa<ElementOp>(op))
    return depths.lookup(op->getOperand(0)) + 1 +
           depths.lookup(op->getOperand(1));
  unsigned depth = 0, chained = countChained(op);
  for (auto [index, operand] : llvm::enumerate(op->getOperands()))
    depth = std::max(depth, depths.lookup(operand) + (index ? chained : 0));
  if (isa<syntax::ConditionalOp>(op))
    for (Region &arm : op->getRegions())
      for (Operation &nested : arm.front()) {
        unsigned nestedDepth = getDepth(&nested);
        depth = std::max(depth, nestedDepth + chained);
        for (Value result : nested.getResults())
          depths[result] = nestedDepth;
      }
  if (isa<LoadOp, AddressOfOp>(op) || syntax::isStatement(op))
    return depth + (isa<CallOp>(op) ? kOperatorCost : 0);
  return depth + (isa<MemberOp>(op) ? 1 : kOperatorCost + isa<EvalOp>(op));
}

/// Names each value under `op` that is deeper than `budget`, where it stands.
void Fitter::nameOperands(Operation *op, unsigned budget) {
  for (Value operand : op->getOperands()) {
    Operation *source = operand.getDefiningOp();
    if (depths.lookup(operand) <= budget ||
        source->hasAttr(ShaderDialect::kInline) ||
        (isa<ConstantOp>(source) && isScalarOrVector(operand.getType())))
      continue;
    if (isa<PointerType>(operand.getType())) {
      nameOperands(source, 0);
      depths[operand] = getDepth(source);
      continue;
    }
    OpBuilder b(source->getBlock(), std::next(source->getIterator()));
    auto let = syntax::LetOp::create(b, source->getLoc(), operand.getType(),
                                     operand, StringAttr());
    operand.replaceAllUsesExcept(let, let);
  }
}

LogicalResult Fitter::fit(Block &block, unsigned budget) {
  for (Operation &op : block) {
    unsigned depth = getDepth(&op);
    for (unsigned allowed : {isa<ElementOp, LoadOp>(op) ? 0 : budget / 2, 0U}) {
      if (depth <= budget)
        break;
      nameOperands(&op, allowed);
      depth = getDepth(&op);
    }
    if (depth > budget)
      return emitError(op.getLoc(), "this nests too deeply for Skia's parser; "
                                    "move it to a function of its own");
    if (!syntax::isStatement(&op)) {
      depths[op.getResult(0)] = depth;
      continue;
    }
    if (isa<VarOp, syntax::LetOp>(op)) {
      Value result = op.getResult(0);
      Type type = isa<VarOp>(op) ? getPointee(result) : result.getType();
      if (failed(count(&op, type, localScalars)))
        return failure();
    }
    for (Region &region : op.getRegions())
      for (Block &nested : region)
        if (failed(
                fit(nested,
                    budget - std::min(budget, kLevelCost * getLevels(region)))))
          return failure();
  }
  return success();
}

LogicalResult Fitter::count(Operation *variable, Type type, uint64_t &scalars) {
  scalars = llvm::SaturatingAdd(scalars, countScalars(type, kMaxScalars));
  if (scalars <= kMaxScalars)
    return success();
  return emitError(variable->getLoc())
         << "the "
         << (isa<ModuleOp>(variable->getParentOp())
                 ? "uniforms and globals"
                 : "variables of this function")
         << " pass Skia's limit of " << kMaxScalars << " scalars";
}

namespace {
struct FitLimits : sksl::impl::FitLimitsPassBase<FitLimits> {
  void runOnOperation() override {
    Fitter fitter;
    uint64_t globalScalars = 0;
    for (Operation &op : *getOperation().getBody()) {
      LogicalResult result = success();
      if (auto function = dyn_cast<FuncOp>(op)) {
        fitter.localScalars = 0;
        for (Type type : function.getArgumentTypes()) {
          auto pointer = dyn_cast<PointerType>(type);
          fitter.localScalars +=
              countScalars(pointer ? pointer.getPointee() : type, kMaxScalars);
        }
        result = fitter.fit(*function.getBody(), kDepthBudget);
      } else if (auto variable = dyn_cast<VariableOpInterface>(op)) {
        result = fitter.count(&op, variable.getType(), globalScalars);
      }
      if (failed(result))
        return signalPassFailure();
    }
  }
};
} // namespace
