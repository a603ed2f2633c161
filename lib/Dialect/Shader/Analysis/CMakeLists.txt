add_shader_library(ShaderAnalysis
  LoopBound.cpp
  Memory.cpp
  Ranges.cpp
  Uses.cpp
  PCH MLIR
  LINK ShaderDialect)
