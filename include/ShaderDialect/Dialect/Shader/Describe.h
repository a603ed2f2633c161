//===- Describe.h - What messages call a variable -------------------------===//

#ifndef SHADERDIALECT_DIALECT_SHADER_DESCRIBE_H
#define SHADERDIALECT_DIALECT_SHADER_DESCRIBE_H

#include "ShaderDialect/Dialect/Shader/ShaderOps.h"

namespace mlir::shader {

/// The variable's name in quotes, or else its block's. One with neither is told
/// by its binding or location.
std::string describe(VariableOpInterface variable);

} // namespace mlir::shader

#endif // SHADERDIALECT_DIALECT_SHADER_DESCRIBE_H
