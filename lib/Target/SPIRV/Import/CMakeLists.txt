add_shader_library(ShaderSPIRVImport
  Annotations.cpp
  ControlFlowGraph.cpp
  Coverage.cpp
  DebugInfo.cpp
  FastMath.cpp
  Functions.cpp
  Globals.cpp
  Heaps.cpp
  Instructions.cpp
  Module.cpp
  Read.cpp
  Types.cpp
  PCH SPIRV
  LINK ShaderDialect ShaderSPIRVExtDialect ShaderSupport SPIRV-Tools-static)

add_shader_library(ShaderSPIRVImportRegistration Registration.cpp
  PCH MLIR
  LINK MLIRTranslateLib ShaderSPIRVImport)
