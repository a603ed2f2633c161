add_shader_library(ShaderSPIRVToShader
  Finish.cpp
  FunctionPatterns.cpp
  GlobalPatterns.cpp
  Pass.cpp
  Prepare.cpp
  Records.cpp
  PCH SPIRV
  LINK MLIRTransformUtils ShaderSPIRVExtDialect ShaderSPIRVRules)
