//===- Names.h - The names that SkSL keeps for itself ---------------------===//

#ifndef SHADERDIALECT_LIB_TARGET_SKSL_NAMES_H
#define SHADERDIALECT_LIB_TARGET_SKSL_NAMES_H

#include "ShaderDialect/Dialect/SkSL/SkSLOps.h"

namespace mlir::shader::sksl {

/// Whether Skia refuses `name` for a global, or it is the name of a helper.
bool isReservedName(StringRef name);

/// Skia's function for `intrinsic`, or nothing if neither version has one.
StringRef getFunctionName(Intrinsic intrinsic);

} // namespace mlir::shader::sksl

#endif // SHADERDIALECT_LIB_TARGET_SKSL_NAMES_H
