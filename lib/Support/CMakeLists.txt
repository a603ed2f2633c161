set(platform Unix)
if(WIN32)
  set(platform Windows)
endif()
add_shader_library(ShaderSupport
  GLSLWords.cpp
  HostSettings.cpp
  LimitedProcess.cpp
  Namer.cpp
  OutputFiles.cpp
  Platform/${platform}/Children.cpp
  Platform/${platform}/Threads.cpp
  Platform/${platform}/Tool.cpp
  Threads.cpp
  PCH LLVM
  LINK LLVMSupport)

add_shader_library(ShaderSPIRVGrammar SPIRVGrammar.cpp
  PCH LLVM
  LINK LLVMSupport SPIRV-Headers::SPIRV-Headers)

add_shader_library(ShaderIRSupport Intern.cpp Operations.cpp
  PCH MLIR
  LINK MLIRIR)
