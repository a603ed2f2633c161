//===- Guards.h - What the robustness passes share ------------------------===//

#ifndef SHADERDIALECT_LIB_DIALECT_SHADER_TRANSFORMS_ROBUSTNESS_GUARDS_H
#define SHADERDIALECT_LIB_DIALECT_SHADER_TRANSFORMS_ROBUSTNESS_GUARDS_H

#include "ShaderDialect/Dialect/Shader/Reach.h"
#include "ShaderDialect/Dialect/Shader/Transforms/Passes.h"
#include "ShaderDialect/Dialect/Shader/Transforms/PatternWalk.h"
#include "ShaderDialect/Dialect/Shader/Transforms/Robustness.h"
#include "ShaderDialect/Dialect/Shader/Transforms/Utils.h"

namespace mlir::shader {

/// An integer scalar as a `ui32`, which is past any end where the integer is
/// negative or too large.
Value toIndex(ShaderBuilder &b, Value index);

/// `index` as a `ui32` below `length`, which is not 0.
Value clampIndex(ShaderBuilder &b, Value index, Value length);

/// The conjunction of two conditions, of which a null one is true.
Value conjoin(ShaderBuilder &b, Value lhs, Value rhs);

/// Builds a copy of `op` that runs only if `condition` holds. Returns the
/// values to replace `op` by, and the copy. If it does not run they are zero,
/// or the first is `otherwise`.
std::pair<SmallVector<Value, 2>, Operation *> buildOnlyIf(ShaderBuilder &b,
                                                          Operation *op,
                                                          Value condition,
                                                          Value otherwise = {});

/// Adds a rule, `Rewritten(GuardState &, ShaderBuilder &, Op)`, that meets each
/// op once.
template <typename... Ops, typename Guard>
void addGuard(RewritePatternSet &patterns, ModuleState<GuardState> state,
              Guard guard) {
  addRule<Ops...>(patterns, [=](ShaderBuilder &b, auto op) {
    Rewritten result =
        state->isGuarded(op) ? Rewritten() : guard(*state, b, op);
    if (result)
      state->markGuarded(op);
    return result;
  });
}

/// One of a module's entry points, and what it reaches.
class StageScope {
public:
  StageScope(ModuleSymbols &symbols, const SymbolTable &table,
             EntryPointOp entry)
      : entry(entry), reach(entry, table), symbols(symbols) {}

  /// Reads a scalar builtin input as a `ui32`, declaring it if need be.
  Value readCount(ShaderBuilder &b, Builtin builtin);

  EntryPointOp entry;
  Reach reach;

private:
  ModuleSymbols &symbols;
  llvm::SmallDenseMap<Builtin, InterfaceOp> builtins;
};

} // namespace mlir::shader

#endif // SHADERDIALECT_LIB_DIALECT_SHADER_TRANSFORMS_ROBUSTNESS_GUARDS_H
