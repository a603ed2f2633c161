add_shader_library(ShaderInitAll
  InitAll.cpp
  PCH MLIR
  LINK
    MLIRTranslateLib
    ShaderSPIRVImportRegistration
    ShaderSPIRVToShader
    ShaderSyntax
    ShaderTransforms)
