add_shader_library(ShaderFrontend
  CheckDepth.cpp
  CheckTypeSizes.cpp
  Declarations.cpp
  Escapes.cpp
  Expansion.cpp
  GLSL.cpp
  GLSLProcess.cpp
  Includes.cpp
  Tokens.cpp
  PCH LLVM
  LINK ShaderSupport glslang::SPIRV glslang::glslang
    glslang::glslang-default-resource-limits SPIRV-Headers::SPIRV-Headers)

add_shader_library(ShaderMLIRText MLIRText.cpp
  PCH MLIR
  LINK MLIRAsmParser MLIRIR ShaderSupport)
