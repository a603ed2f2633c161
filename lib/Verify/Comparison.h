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

struct Panels;

/// With `Options::image`, `panels` gets the seed that differs, or the first.
llvm::Expected<Report> compare(const Shader &original, Target &target,
                               const Options &options, Panels &panels);

/// Has `target` translate the module at `path`, and checks or compares that.
Report verifyTarget(llvm::StringRef path, Target &target,
                    const Options &options, Panels &panels);

} // namespace mlir::shader::verify

#endif // SHADERDIALECT_LIB_VERIFY_COMPARISON_H
