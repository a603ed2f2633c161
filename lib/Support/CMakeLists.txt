add_shader_library(ShaderSupport OutputFiles.cpp PCH LLVM LINK LLVMSupport)
