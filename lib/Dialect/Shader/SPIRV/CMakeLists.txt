add_shader_library(ShaderSPIRVTables ExportForm.cpp Opcodes.cpp
  PCH MLIR
  LINK ShaderDialect ShaderSPIRVGrammar)
