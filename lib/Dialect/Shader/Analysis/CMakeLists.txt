add_shader_library(ShaderAnalysis
  Census.cpp
  Loops.cpp
  Memory.cpp
  Queries.cpp
  Ranges.cpp
  Uses.cpp
  PCH Shader
  LINK ShaderDialect)
