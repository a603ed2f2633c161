add_shader_library(ShaderTargetReflection
  DeclaredTypes.cpp
  MSLReflection.cpp
  Names.cpp
  Reflection.cpp
  PCH MLIR
  LINK ShaderMSL ShaderTransforms)
