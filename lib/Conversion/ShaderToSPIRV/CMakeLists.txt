add_shader_library(ShaderToSPIRV
  AggregateCopier.cpp
  DeriveDecorations.cpp
  LegalizeForSPIRV.cpp
  Pipeline.cpp
  SpecializePointers.cpp
  TypeMapper.cpp
  PCH MLIR
  LINK ShaderSPIRVTables ShaderTransforms)
