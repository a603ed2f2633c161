add_shader_library(ShaderInitAll
  InitAll.cpp
  PCH MLIR
  LINK
    MLIRTransforms
    MLIRTranslateLib
    ShaderExportGLSLRegistration
    ShaderExportSkSLRegistration
    ShaderSPIRVExportRegistration
    ShaderSPIRVImportRegistration
    ShaderSPIRVToShader
    ShaderSyntax
    ShaderMSLRegistration
    ShaderToGLSL
    ShaderToMSL
    ShaderToSkSL
    ShaderToSPIRV
    ShaderTransforms)
