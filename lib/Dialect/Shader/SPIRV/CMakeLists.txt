add_shader_library(ShaderSPIRVTables ExportForm.cpp Opcodes.cpp
  PCH Shader
  LINK ShaderDialect ShaderSPIRVGrammar)
