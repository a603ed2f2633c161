add_shader_library(ShaderTargetMSL
  Declarations.cpp
  Expressions.cpp
  Registration.cpp
  Types.cpp
  PCH MLIR
  LINK MLIRTranslateLib ShaderMSL)
