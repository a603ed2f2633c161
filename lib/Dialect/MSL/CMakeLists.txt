add_shader_library(ShaderMSL
  MSLOps.cpp
  Names.cpp
  Options.cpp
  PCH MLIR
  LINK ShaderTargetSource)
