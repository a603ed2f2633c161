add_shader_library(ShaderInitAll
  InitAll.cpp
  PCH MLIR
  LINK
    MLIRTransforms
    MLIRTranslateLib
    ShaderExportSkSLRegistration
    ShaderSPIRVExportRegistration
    ShaderSPIRVImportRegistration
    ShaderSPIRVToShader
    ShaderSyntax
    ShaderMSLRegistration
    ShaderToMSL
    ShaderToSkSL
    ShaderToSPIRV
    ShaderTransforms)
