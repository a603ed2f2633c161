add_shader_library(ShaderAnalysis
  Memory.cpp
  PCH MLIR
  LINK ShaderDialect)
