# The in-process half of benchmarks/run, where SPIRV-Cross is there to compare.
find_library(SHADER_SPIRV_CROSS spirv-cross-c-shared)
find_path(SHADER_SPIRV_CROSS_INCLUDE spirv_cross/spirv_cross_c.h)
if(SHADER_SPIRV_CROSS AND SHADER_SPIRV_CROSS_INCLUDE)
  add_shader_tool(shader-bench InProcess.cpp
    LINK shader-dialect ${SHADER_SPIRV_CROSS})
  target_include_directories(shader-bench SYSTEM PRIVATE
    ${SHADER_SPIRV_CROSS_INCLUDE})
endif()
