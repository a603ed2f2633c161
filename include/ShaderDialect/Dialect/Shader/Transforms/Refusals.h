//===- Refusals.h - Errors that a pass goes on after ----------------------===//

#ifndef SHADERDIALECT_DIALECT_SHADER_TRANSFORMS_REFUSALS_H
#define SHADERDIALECT_DIALECT_SHADER_TRANSFORMS_REFUSALS_H

#include "mlir/IR/Diagnostics.h"
#include "llvm/ADT/StringSet.h"

namespace mlir::shader {

/// Lets a pass report all that a target lacks, each cause once.
class Refusals {
public:
  /// Reports an error. The pass goes on, to find more, and then fails.
  InFlightDiagnostic refuse(Location loc) {
    refused = true;
    return emitError(loc);
  }
  /// Reports an error, unless one with this text has been reported.
  void refuse(Location loc, const Twine &message) {
    refused = true;
    if (reported.insert(message.str()).second)
      emitError(loc, message);
  }
  /// Refuses unless `result` is a success; whoever failed has said why.
  void check(LogicalResult result) { refused |= failed(result); }
  bool hasRefused() const { return refused; }

private:
  llvm::StringSet<> reported;
  bool refused = false;
};

} // namespace mlir::shader

#endif // SHADERDIALECT_DIALECT_SHADER_TRANSFORMS_REFUSALS_H
