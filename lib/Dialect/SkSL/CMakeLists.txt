add_shader_library(ShaderSkSLDialect SkSLOps.cpp
  PCH Shader
  LINK ShaderDialect)
