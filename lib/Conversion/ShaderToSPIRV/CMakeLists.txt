add_shader_library(ShaderToSPIRV
  AggregateCopier.cpp
  DeriveDecorations.cpp
  LegalizeForSPIRV.cpp
  MarkAliases.cpp
  Pipeline.cpp
  TypeMapper.cpp
  PCH Shader
  LINK ShaderSPIRVTables ShaderTransforms)
