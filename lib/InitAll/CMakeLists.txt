add_shader_library(ShaderInitAll
  InitAll.cpp
  PCH MLIR
  LINK
    MLIRTranslateLib
    ShaderSPIRVExportRegistration
    ShaderSPIRVImportRegistration
    ShaderSPIRVToShader
    ShaderSyntax
    ShaderMSLRegistration
    ShaderToMSL
    ShaderToSPIRV
    ShaderTransforms)
