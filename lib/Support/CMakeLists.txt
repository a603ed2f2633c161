add_shader_library(ShaderSupport OutputFiles.cpp PCH LLVM LINK LLVMSupport)

add_shader_library(ShaderIRSupport Intern.cpp Operations.cpp
  PCH MLIR
  LINK MLIRIR)
