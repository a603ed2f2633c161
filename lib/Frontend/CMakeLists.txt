add_shader_library(ShaderFrontend GLSL.cpp
  PCH LLVM
  LINK LLVMSupport glslang::SPIRV glslang::glslang
    glslang::glslang-default-resource-limits)

add_shader_library(ShaderMLIRText MLIRText.cpp
  PCH MLIR
  LINK MLIRAsmParser MLIRIR ShaderSupport)
