add_shader_library(ShaderAnalysis
  Loops.cpp
  Memory.cpp
  Ranges.cpp
  Uses.cpp
  PCH MLIR
  LINK ShaderDialect)
