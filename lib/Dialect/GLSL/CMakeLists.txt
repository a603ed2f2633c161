add_shader_library(ShaderGLSLDialect GLSLDialect.cpp
  PCH Shader
  LINK ShaderDialect)
