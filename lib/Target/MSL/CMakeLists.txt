add_shader_library(ShaderTargetMSL
  Declarations.cpp
  Expressions.cpp
  Reflection.cpp
  SamplerUsage.cpp
  Types.cpp
  PCH Shader
  LINK ShaderMSL ShaderTargetReflection ShaderTargetSource)

add_shader_library(ShaderMSLRegistration
  Registration.cpp
  PCH Shader
  LINK MLIRTranslateLib ShaderTargetMSL)
