//===- SkSLOps.h - The sksl dialect, and Skia's limits --------------------===//

#ifndef SHADERDIALECT_DIALECT_SKSL_SKSLOPS_H
#define SHADERDIALECT_DIALECT_SKSL_SKSLOPS_H

#include "ShaderDialect/Dialect/Shader/ShaderOps.h"

#include "ShaderDialect/Dialect/SkSL/SkSLDialect.h.inc"

namespace mlir::shader::sksl {

/// The most trips that Skia allows one loop.
constexpr int64_t kMaxTrips = 99999;
/// The most scalars in the globals, or in the variables of one function.
constexpr uint64_t kMaxScalars = 99999;

/// Whether the module around `op` is for `#version 300`.
bool isVersion300(Operation *op);

/// Whether `type` points to what SkSL declares as `uniform shader`.
bool isImagePointer(Type type);

} // namespace mlir::shader::sksl

#define GET_OP_CLASSES
#include "ShaderDialect/Dialect/SkSL/SkSLOps.h.inc"

#endif // SHADERDIALECT_DIALECT_SKSL_SKSLOPS_H
