add_shader_library(ShaderSkSLDialect SkSLOps.cpp
  PCH MLIR
  LINK ShaderDialect)
