add_shader_library(ShaderSPIRVExport
  ControlFlow.cpp
  EntryPoints.cpp
  Heaps.cpp
  Images.cpp
  Intrinsics.cpp
  Matrices.cpp
  Memory.cpp
  MemoryModel.cpp
  ModuleWriter.cpp
  Types.cpp
  Values.cpp
  Variables.cpp
  PCH Shader
  LINK ShaderSPIRVTables)

add_shader_library(ShaderSPIRVExportRegistration Registration.cpp
  PCH Shader
  LINK MLIRTranslateLib ShaderSPIRVExport)
