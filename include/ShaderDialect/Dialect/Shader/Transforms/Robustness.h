//===- Robustness.h - Make any program safe to run ------------------------===//

#ifndef SHADERDIALECT_DIALECT_SHADER_TRANSFORMS_ROBUSTNESS_H
#define SHADERDIALECT_DIALECT_SHADER_TRANSFORMS_ROBUSTNESS_H

#include "ShaderDialect/Dialect/Shader/Analysis/Ranges.h"
#include "ShaderDialect/Dialect/Shader/Transforms/PatternWalk.h"
#include "ShaderDialect/Dialect/Shader/Transforms/RobustnessOptions.h"
#include "mlir/Pass/PassManager.h"

namespace mlir::shader {

/// Adds the passes that `robustness` asks for.
void buildRobustnessPipeline(OpPassManager &pm, Robustness robustness);

/// The options of a target's pipeline that choose those passes.
struct RobustnessOptions {
  using Flag = mlir::detail::PassOptions::Option<bool>;
  explicit RobustnessOptions(mlir::detail::PassOptions &owner) : owner(owner) {}
  Robustness get() const;

  mlir::detail::PassOptions &owner;
  Flag all{owner, "robust", llvm::cl::desc("Make any shader safe to run")};
#define ROBUSTNESS(field, flag, help)                                          \
  Flag field{owner, flag, llvm::cl::desc(help)};
#include "ShaderDialect/Dialect/Shader/Transforms/Robustness.def"
};

/// What one set of guard patterns knows of a module. It must be the listener of
/// their driver.
class GuardState : public RangeAnalysis {
public:
  explicit GuardState(ModuleOp module) : RangeAnalysis(module, Untrusted) {}

  bool isGuarded(Operation *op) const { return guarded.contains(op); }
  void markGuarded(Operation *op) { guarded.insert(op); }
  void notifyOperationErased(Operation *op) override {
    guarded.erase(op);
    RangeAnalysis::notifyOperationErased(op);
  }

private:
  DenseSet<Operation *> guarded;
};

void populateArithmeticGuardPatterns(RewritePatternSet &patterns,
                                     ModuleState<GuardState> state);
void populateImageGuardPatterns(RewritePatternSet &patterns,
                                ModuleState<GuardState> state);
/// Clamps each index into something of a declared length, or into an array of
/// resources. Runtime arrays take all of `--shader-guard-indices`.
void populateIndexGuardPatterns(RewritePatternSet &patterns,
                                ModuleState<GuardState> state);

/// As `--shader-guard-arithmetic`. `walk` keeps the patterns for another
/// module.
LogicalResult guardArithmetic(ModuleOp module,
                              PatternWalkWith<GuardState> &walk);

/// Lets local and private variables, and undefined values, start as zero.
void zeroPrivateMemory(ModuleOp module);

/// Replaces `op` by a copy that runs only if `condition` holds. If not, its
/// results are zero, or the first is `otherwise`.
void runOnlyIf(Operation *op, Value condition, Value otherwise = {});

} // namespace mlir::shader

#endif // SHADERDIALECT_DIALECT_SHADER_TRANSFORMS_ROBUSTNESS_H
