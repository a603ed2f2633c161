//===- Flutter.h - Verifies Flutter's asset ---------------------*- C++ -*-===//
//
// Reads a finished asset back, and draws each stage as its back end would.
//
//===----------------------------------------------------------------------===//

#ifndef SHADERDIALECT_LIB_VERIFY_FLUTTER_FLUTTER_H
#define SHADERDIALECT_LIB_VERIFY_FLUTTER_FLUTTER_H

#include "ShaderDialect/Verify/Verify.h"

namespace mlir::shader::verify::flutter {

/// Compares each stage with the shader at `path`. If that is empty, compares
/// the stages of `Options::source` with one another.
Report verifyAsset(llvm::StringRef path, const Options &options);

} // namespace mlir::shader::verify::flutter

#endif // SHADERDIALECT_LIB_VERIFY_FLUTTER_FLUTTER_H
