//===- PatternWalk.h - Apply patterns in one walk -------------------------===//

#ifndef SHADERDIALECT_DIALECT_SHADER_TRANSFORMS_PATTERNWALK_H
#define SHADERDIALECT_DIALECT_SHADER_TRANSFORMS_PATTERNWALK_H

#include "mlir/IR/PatternMatch.h"

namespace mlir::shader {

/// Visits each op once, in the order of the program, and not the ops that a
/// pattern makes. Unlike MLIR's drivers it is set up once for all modules of a
/// context, which matters when a module has a hundred ops.
class PatternWalk {
public:
  PatternWalk() = default;
  /// Each pattern must name its root, an op without regions, and erase no
  /// other. Ops of the kinds `folded` are first folded, as far as that takes no
  /// arithmetic on constants.
  explicit PatternWalk(RewritePatternSet patterns,
                       ArrayRef<TypeID> folded = {});

  /// Rewrites the ops nested in `root`.
  void apply(Operation *root) const;

private:
  struct Prepared;
  std::shared_ptr<Prepared> prepared;
};

} // namespace mlir::shader

#endif // SHADERDIALECT_DIALECT_SHADER_TRANSFORMS_PATTERNWALK_H
