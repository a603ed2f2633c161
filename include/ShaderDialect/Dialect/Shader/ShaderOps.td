//===- ShaderOps.td - All ops of the shader dialect -----------------------===//

#ifndef SHADERDIALECT_DIALECT_SHADER_SHADEROPS_TD
#define SHADERDIALECT_DIALECT_SHADER_SHADEROPS_TD

include "ShaderDialect/Dialect/Shader/ShaderControlOps.td"
include "ShaderDialect/Dialect/Shader/ShaderImageOps.td"
include "ShaderDialect/Dialect/Shader/ShaderMatrixOps.td"
include "ShaderDialect/Dialect/Shader/ShaderMemoryOps.td"
include "ShaderDialect/Dialect/Shader/ShaderStructureOps.td"
include "ShaderDialect/Dialect/Shader/ShaderValueOps.td"

#endif // SHADERDIALECT_DIALECT_SHADER_SHADEROPS_TD
