add_shader_library(ShaderTargetReflection
  DeclaredTypes.cpp
  Names.cpp
  Reflection.cpp
  Usage.cpp
  PCH MLIR
  LINK ShaderTransforms)
