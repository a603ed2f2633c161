add_shader_library(ShaderExportGLSL
  Declarations.cpp
  Names.cpp
  Printer.cpp
  Reflection.cpp
  PCH Shader
  LINK ShaderGLSLDialect ShaderTargetSource)

add_shader_library(ShaderExportGLSLRegistration Registration.cpp
  PCH Shader
  LINK MLIRTranslateLib ShaderExportGLSL)
