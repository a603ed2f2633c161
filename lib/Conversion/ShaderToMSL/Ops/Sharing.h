//===- Sharing.h - How a stage shares memory with other workgroups --------===//

#ifndef SHADERDIALECT_LIB_CONVERSION_SHADERTOMSL_OPS_SHARING_H
#define SHADERDIALECT_LIB_CONVERSION_SHADERTOMSL_OPS_SHARING_H

#include "Lowering.h"

namespace mlir::shader::msl {

/// Whether an order of `scope` for `semantics` concerns other workgroups.
bool reachesDevice(Scope scope, Semantics semantics);

/// The error for an order that needs a later version offers this instead.
constexpr StringLiteral kWeakOrderOffer =
    "--msl-weak-memory-order to do without";

/// Makes `access` volatile if it is a load or a store.
void makeVolatile(Operation *access);

/// The storage images that may hold the same texels as another: those that
/// share a binding, or are marked as aliased.
DenseSet<Operation *> findAliasedImages(ModuleOp module);

struct Sharing {
  /// It has an atomic or a volatile access in device memory. Workgroups can
  /// tell each other when data is ready in no other way.
  bool signals = false;
  /// It reads or writes a coherent buffer or image.
  bool usesCoherent = false;
};

/// Makes loads and stores volatile where Metal's compiler must keep each as it
/// is, and chooses a version that has coherent images if they are needed.
Sharing qualifyAccesses(Lowering &lowering);

} // namespace mlir::shader::msl

#endif // SHADERDIALECT_LIB_CONVERSION_SHADERTOMSL_OPS_SHARING_H
