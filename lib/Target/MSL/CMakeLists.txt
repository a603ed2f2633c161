add_shader_library(ShaderTargetMSL
  Declarations.cpp
  Expressions.cpp
  Types.cpp
  PCH MLIR
  LINK ShaderMSL)

add_shader_library(ShaderMSLRegistration
  Registration.cpp
  PCH MLIR
  LINK MLIRTranslateLib ShaderTargetMSL)
