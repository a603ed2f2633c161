add_shader_library(ShaderGLSLDialect GLSLDialect.cpp
  PCH MLIR
  LINK ShaderDialect)
