add_shader_library(ShaderTargetReflection
  Names.cpp
  Reflection.cpp
  PCH MLIR
  LINK ShaderTransforms)
