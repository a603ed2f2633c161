add_shader_library(ShaderTransforms
  HoistGlobals.cpp
  SelectEntryPoint.cpp
  Simplify.cpp
  Utils.cpp
  PCH MLIR
  LINK MLIRPass ShaderDialect)
