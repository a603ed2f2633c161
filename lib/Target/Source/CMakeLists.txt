add_shader_library(ShaderTargetSource
  Expressions.cpp
  GLSLStylePrinter.cpp
  Statements.cpp
  WrapLines.cpp
  PCH Shader
  LINK ShaderSupport ShaderSyntax)
