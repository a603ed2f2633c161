add_shader_library(ShaderExportGLSL
  Declarations.cpp
  Names.cpp
  Printer.cpp
  Reflection.cpp
  PCH MLIR
  LINK ShaderGLSLDialect ShaderTargetSource)

add_shader_library(ShaderExportGLSLRegistration Registration.cpp
  PCH MLIR
  LINK MLIRTranslateLib ShaderExportGLSL)
