add_shader_library(ShaderSupport
  HostSettings.cpp
  LimitedProcess.cpp
  OutputFiles.cpp
  Threads.cpp
  PCH LLVM
  LINK LLVMSupport)

add_shader_library(ShaderIRSupport Intern.cpp OpArena.cpp Operations.cpp
  PCH MLIR
  LINK MLIRIR)

add_library(ShaderOpArenaHooks OBJECT OpArenaHooks.cpp)

# In a shared library, this halves the cost of reaching a thread's cache and arena.
include(CheckCXXCompilerFlag)
check_cxx_compiler_flag(-mtls-dialect=gnu2 SHADER_HAS_TLS_DESCRIPTORS)
if(SHADER_HAS_TLS_DESCRIPTORS)
  target_compile_options(ShaderIRSupport PRIVATE -mtls-dialect=gnu2)
  target_compile_options(ShaderOpArenaHooks PRIVATE -mtls-dialect=gnu2)
endif()
