//===- Comparison.h - Decide whether two sides agree ------------*- C++ -*-===//
//
// Runs the original and a translation over the seeds, and sets aside what
// proves nothing.
//
//===----------------------------------------------------------------------===//

#ifndef SHADERDIALECT_LIB_VERIFY_COMPARISON_H
#define SHADERDIALECT_LIB_VERIFY_COMPARISON_H

#include "ShaderDialect/Verify/Verify.h"

namespace mlir::shader::verify {

llvm::Expected<Report> compare(const Shader &original, Target &target,
                               const Options &options);

} // namespace mlir::shader::verify

#endif // SHADERDIALECT_LIB_VERIFY_COMPARISON_H
