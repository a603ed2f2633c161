//===- PatternWalk.h - Apply patterns in one walk -------------------------===//

#ifndef SHADERDIALECT_DIALECT_SHADER_TRANSFORMS_PATTERNWALK_H
#define SHADERDIALECT_DIALECT_SHADER_TRANSFORMS_PATTERNWALK_H

#include "ShaderDialect/Dialect/Shader/Patterns.h"

namespace mlir::shader {

/// Visits each op once, in the order of the program, and not the ops that a
/// pattern makes. Unlike MLIR's drivers it is set up once for all modules of a
/// context, which matters when a module has a hundred ops.
class PatternWalk {
public:
  PatternWalk() = default;
  /// Each pattern must name its root, an op without regions, and erase no op
  /// after it. Ops of the kinds `folded` are first folded, as far as that takes
  /// no arithmetic on constants; their folds must not work in place.
  explicit PatternWalk(RewritePatternSet patterns,
                       ArrayRef<OperationName> folded = {});

  /// Rewrites the ops nested in `root`.
  void apply(Operation *root, RewriterBase::Listener *listener = nullptr) const;

private:
  struct Prepared;
  std::shared_ptr<Prepared> prepared;
};

/// As `PatternWalk`, for patterns that consult a `State` of each module. If
/// that is a listener, it hears of each change.
template <typename State>
class PatternWalkWith {
public:
  PatternWalkWith() = default;
  /// A copy makes its own patterns, which refer to its own state.
  PatternWalkWith(const PatternWalkWith &) {}
  PatternWalkWith &operator=(const PatternWalkWith &) = delete;

  /// Calls `populate` the first time only.
  void
  apply(Operation *root, State &state,
        function_ref<void(RewritePatternSet &, ModuleState<State>)> populate) {
    if (!walk) {
      RewritePatternSet patterns(root->getContext());
      populate(patterns, ModuleState<State>(&current));
      walk.emplace(std::move(patterns));
    }
    current = &state;
    if constexpr (std::is_base_of_v<RewriterBase::Listener, State>)
      walk->apply(root, current);
    else
      walk->apply(root);
  }

private:
  State *current = nullptr;
  std::optional<PatternWalk> walk;
};

/// A pass that applies patterns which need no state. `PassBase` is the class
/// that Passes.td generates.
template <typename PassBase, void (*populate)(RewritePatternSet &)>
class PatternPass : public PassBase {
  LogicalResult initialize(MLIRContext *context) final {
    RewritePatternSet patterns(context);
    populate(patterns);
    walk = PatternWalk(std::move(patterns));
    return success();
  }

protected:
  void runOnOperation() override { walk.apply(this->getOperation()); }

private:
  PatternWalk walk;
};

} // namespace mlir::shader

#endif // SHADERDIALECT_DIALECT_SHADER_TRANSFORMS_PATTERNWALK_H
