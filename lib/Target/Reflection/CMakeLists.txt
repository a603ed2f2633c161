add_shader_library(ShaderTargetReflection
  MSLReflection.cpp
  Names.cpp
  Reflection.cpp
  PCH MLIR
  LINK ShaderMSL ShaderTransforms)
