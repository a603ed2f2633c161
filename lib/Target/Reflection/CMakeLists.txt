add_shader_library(ShaderTargetReflection
  DeclaredTypes.cpp
  Names.cpp
  Reflection.cpp
  Usage.cpp
  PCH Shader
  LINK ShaderTransforms SPIRV-Headers::SPIRV-Headers)
