add_shader_library(ShaderTransforms
  HoistGlobals.cpp
  PromoteParameters.cpp
  SelectEntryPoint.cpp
  Simplify.cpp
  SinkVariables.cpp
  Utils.cpp
  PCH MLIR
  LINK MLIRPass ShaderDialect)
