//===- Inverse.h - The inverse of a matrix --------------------------------===//

#ifndef SHADERDIALECT_LIB_DIALECT_SHADER_TRANSFORMS_POLYFILL_INVERSE_H
#define SHADERDIALECT_LIB_DIALECT_SHADER_TRANSFORMS_POLYFILL_INVERSE_H

#include "ShaderDialect/Dialect/Shader/ShaderBuilder.h"

namespace mlir::shader {

Value buildInverse(ShaderBuilder &b, Value matrix);

} // namespace mlir::shader

#endif // SHADERDIALECT_LIB_DIALECT_SHADER_TRANSFORMS_POLYFILL_INVERSE_H
