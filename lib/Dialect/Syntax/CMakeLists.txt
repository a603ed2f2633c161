add_shader_library(ShaderSyntax
  FlattenRegions.cpp
  MergeComponentStores.cpp
  PlaceTemporaries.cpp
  RecoverConditionals.cpp
  RecoverLoops.cpp
  SyntaxOps.cpp
  PCH MLIR
  LINK ShaderTransforms)
