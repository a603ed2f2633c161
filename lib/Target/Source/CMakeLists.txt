add_shader_library(ShaderTargetSource
  Expressions.cpp
  Statements.cpp
  PCH MLIR
  LINK ShaderSupport ShaderSyntax)
