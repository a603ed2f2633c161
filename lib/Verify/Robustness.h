//===- Robustness.h - Check what --robust promises ------------------------===//

#ifndef SHADERDIALECT_LIB_VERIFY_ROBUSTNESS_H
#define SHADERDIALECT_LIB_VERIFY_ROBUSTNESS_H

#include "ShaderDialect/Verify/Verify.h"

namespace mlir::shader::verify {

/// Runs the translation alone, on inputs that lead outside whatever it indexes.
/// Any undefined behaviour is a difference.
llvm::Expected<Report> runOutOfRange(const Shader &original, Target &target,
                                     const Options &options);

/// The bits of a scalar of such inputs.
uint64_t drawOutOfRange(unsigned seed, Scalar scalar, uint64_t random);

/// Returns `module` with a zero in each variable that has no initialiser, as
/// the translation must behave under `--robust-zero-memory`.
llvm::Expected<Module> zeroVariables(const Module &module);

} // namespace mlir::shader::verify

#endif // SHADERDIALECT_LIB_VERIFY_ROBUSTNESS_H
