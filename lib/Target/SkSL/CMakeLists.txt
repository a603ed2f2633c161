add_shader_library(ShaderExportSkSL
  Names.cpp
  Printer.cpp
  PCH Shader
  LINK ShaderSkSLDialect ShaderTargetSource)

add_shader_library(ShaderExportSkSLRegistration Registration.cpp
  PCH Shader
  LINK MLIRTranslateLib ShaderExportSkSL)
