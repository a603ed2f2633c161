add_shader_library(ShaderTargetSource
  Expressions.cpp
  Statements.cpp
  WrapLines.cpp
  PCH MLIR
  LINK ShaderSupport ShaderSyntax)
