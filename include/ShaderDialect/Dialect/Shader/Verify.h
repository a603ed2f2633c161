//===- Verify.h - Verifying converted modules -----------------------------===//

#ifndef SHADERDIALECT_DIALECT_SHADER_VERIFY_H
#define SHADERDIALECT_DIALECT_SHADER_VERIFY_H

#include "mlir/IR/BuiltinOps.h"

namespace mlir::shader {

/// Runs the verifier of each op, and checks each use of a symbol. Unlike
/// `mlir::verify`, and in half its time, it takes the module's shape for
/// granted: that symbols are unique, blocks end in terminators and definitions
/// dominate their uses. The conversion from SPIR-V can build no other.
LogicalResult verifyOps(ModuleOp module);

// These hold input to Limits.h, which passes may go beyond. The module need not
// have been verified.

/// The parameters of each function.
LogicalResult checkParameters(ModuleOp module);
/// The ops times the entry points, since the verifier and many passes go
/// through all that each stage reaches.
LogicalResult checkEntryPoints(ModuleOp module);
/// The steps, offsets and casts in a row that lead to `pointer`.
LogicalResult checkPointerSteps(Value pointer,
                                function_ref<InFlightDiagnostic()> error);

} // namespace mlir::shader

#endif // SHADERDIALECT_DIALECT_SHADER_VERIFY_H
