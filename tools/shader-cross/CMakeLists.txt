add_shader_tool(shader-cross
  CommandLine.cpp
  Help.cpp
  Jobs.cpp
  shader-cross.cpp
  LINK LLVMOption ShaderDriver ShaderSupport)
target_precompile_headers(shader-cross REUSE_FROM ShaderPCHLLVM)
# The precompiled header is built as for a library.
set_target_properties(shader-cross PROPERTIES POSITION_INDEPENDENT_CODE OFF)
target_compile_options(shader-cross PRIVATE -fPIC)

if(SHADER_STATIC_TOOLS)
  # Loading and relocating libraries would take longer than a translation.
  target_link_options(shader-cross PRIVATE -static)
endif()

shader_tune(shader-cross tool)
