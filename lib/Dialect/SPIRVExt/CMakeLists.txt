add_shader_library(ShaderSPIRVExtDialect SPIRVExt.cpp
  PCH SPIRV
  LINK MLIRSPIRVDialect ShaderSPIRVDecode)
