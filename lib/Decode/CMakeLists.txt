add_shader_library(ShaderSPIRVDecode
  Annotations.cpp
  Assemble.cpp
  ControlFlowGraph.cpp
  Coverage.cpp
  DebugInfo.cpp
  DecodedSPIRV.cpp
  Describe.cpp
  FastMath.cpp
  Functions.cpp
  Globals.cpp
  Heaps.cpp
  Instructions.cpp
  Module.cpp
  Read.cpp
  Types.cpp
  PCH MLIR
  LINK ShaderIRSupport ShaderSPIRVGrammar ShaderSupport ${SHADER_SPIRV_TOOLS})
