add_shader_library(ShaderTargetSource
  Expressions.cpp
  GLSLStylePrinter.cpp
  Statements.cpp
  WrapLines.cpp
  PCH MLIR
  LINK ShaderSupport ShaderSyntax)
