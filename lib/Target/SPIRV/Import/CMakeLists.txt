add_shader_library(ShaderSPIRVImport
  Import.cpp
  Instructions.cpp
  Types.cpp
  PCH SPIRV
  LINK ShaderSPIRVDecode ShaderSPIRVExtDialect)

add_shader_library(ShaderSPIRVImportRegistration Registration.cpp
  PCH MLIR
  LINK MLIRTranslateLib ShaderSPIRVImport)
