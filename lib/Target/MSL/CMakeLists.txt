add_shader_library(ShaderTargetMSL
  Declarations.cpp
  Expressions.cpp
  Reflection.cpp
  SamplerUsage.cpp
  Types.cpp
  PCH MLIR
  LINK ShaderMSL ShaderTargetReflection ShaderTargetSource)

add_shader_library(ShaderMSLRegistration
  Registration.cpp
  PCH MLIR
  LINK MLIRTranslateLib ShaderTargetMSL)
