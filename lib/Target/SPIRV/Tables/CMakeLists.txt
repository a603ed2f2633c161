add_shader_library(ShaderSPIRVTables Grammar.cpp Opcodes.cpp
  PCH MLIR
  LINK ShaderDialect SPIRV-Headers::SPIRV-Headers)
