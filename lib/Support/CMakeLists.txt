add_shader_library(ShaderSupport
  GLSLWords.cpp
  HostSettings.cpp
  LimitedProcess.cpp
  Namer.cpp
  OutputFiles.cpp
  Threads.cpp
  PCH LLVM
  LINK LLVMSupport)

add_shader_library(ShaderSPIRVGrammar SPIRVGrammar.cpp
  PCH LLVM
  LINK LLVMSupport SPIRV-Headers::SPIRV-Headers)

add_shader_library(ShaderIRSupport Intern.cpp Operations.cpp
  PCH MLIR
  LINK MLIRIR)

# In a shared library, this halves the cost of reaching a thread's cache.
include(CheckCXXCompilerFlag)
check_cxx_compiler_flag(-mtls-dialect=gnu2 SHADER_HAS_TLS_DESCRIPTORS)
if(SHADER_HAS_TLS_DESCRIPTORS)
  target_compile_options(ShaderIRSupport PRIVATE -mtls-dialect=gnu2)
endif()
