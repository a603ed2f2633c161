add_shader_library(ShaderTargetSource
  Expressions.cpp
  Namer.cpp
  Statements.cpp
  PCH MLIR
  LINK ShaderSyntax)
