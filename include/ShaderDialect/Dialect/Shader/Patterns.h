//===- Patterns.h - Patterns that read like formulas ----------------------===//

#ifndef SHADERDIALECT_DIALECT_SHADER_PATTERNS_H
#define SHADERDIALECT_DIALECT_SHADER_PATTERNS_H

#include "ShaderDialect/Dialect/Shader/ShaderBuilder.h"
#include "mlir/IR/PatternMatch.h"

namespace mlir::shader {

/// What a rule has made of an op.
class [[nodiscard]] Rewritten {
public:
  /// The rule does not apply, so it has built and changed nothing.
  Rewritten() = default;
  /// `value` replaces the op, unless it is null.
  template <std::convertible_to<Value> T>
  Rewritten(T value) {
    if (Value given = value)
      *this = replacedBy(given);
  }
  Rewritten(Value first, Value second) : Rewritten(Replaced, {first, second}) {}

  /// A value may be null where the result has no use.
  static Rewritten replacedBy(ArrayRef<Value> values) {
    return {Replaced, values};
  }
  static Rewritten erased() { return {Replaced, {}}; }
  static Rewritten inPlace() { return {Modified, {}}; }
  /// Also erases `operand`, if it is not null and nothing else uses it.
  Rewritten consuming(Operation *operand) && {
    source = operand;
    return std::move(*this);
  }

  explicit operator bool() const { return kind != Unchanged; }

  /// Runs `rule` with a builder before `op`, and tells `rewriter` what it did.
  static LogicalResult apply(Operation *op, RewriterBase &rewriter,
                             function_ref<Rewritten(ShaderBuilder &)> rule);

private:
  enum Kind { Unchanged, Modified, Replaced };
  Rewritten(Kind kind, ArrayRef<Value> values) : kind(kind), values(values) {}

  Kind kind = Unchanged;
  SmallVector<Value, 2> values;
  Operation *source = nullptr;
};

/// A pattern that is one function, `Rewritten(ShaderBuilder &, Op)`. The rule
/// builds with that builder, and changes no op but its own.
template <typename Op, typename Rule>
class RulePattern : public OpRewritePattern<Op> {
public:
  RulePattern(MLIRContext *context, Rule rule)
      : OpRewritePattern<Op>(context), rule(std::move(rule)) {}

  LogicalResult matchAndRewrite(Op op, PatternRewriter &rewriter) const final {
    return Rewritten::apply(op, rewriter, [&](ShaderBuilder &b) -> Rewritten {
      return rule(b, op);
    });
  }

private:
  Rule rule;
};

/// Adds a pattern for each of `Ops`.
template <typename... Ops, typename Rule>
void addRule(RewritePatternSet &patterns, Rule rule) {
  (patterns.add<RulePattern<Ops, Rule>>(patterns.getContext(), rule), ...);
}

/// What patterns know of the module that they rewrite, such as its symbols.
template <typename State>
class ModuleState {
public:
  ModuleState(State &state) : fixed(&state) {}
  /// For patterns that serve one module after another.
  explicit ModuleState(State *const *current) : current(current) {}

  State &operator*() const { return current ? **current : *fixed; }
  State *operator->() const { return &**this; }

private:
  State *fixed = nullptr;
  State *const *current = nullptr;
};

} // namespace mlir::shader

#endif // SHADERDIALECT_DIALECT_SHADER_PATTERNS_H
