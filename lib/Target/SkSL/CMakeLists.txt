add_shader_library(ShaderExportSkSL
  Names.cpp
  Printer.cpp
  PCH MLIR
  LINK ShaderSkSLDialect ShaderTargetSource)

add_shader_library(ShaderExportSkSLRegistration Registration.cpp
  PCH MLIR
  LINK MLIRTranslateLib ShaderExportSkSL)
