# BOLT puts the code that translations run in one place, which makes the library
# and shader-cross faster.

find_program(SHADER_LLVM_BOLT llvm-bolt HINTS ${LLVM_TOOLS_BINARY_DIR} NO_DEFAULT_PATH)
include(CMakeDependentOption)
set(is_plain_release OFF)
if(CMAKE_BUILD_TYPE STREQUAL Release AND NOT CMAKE_CXX_FLAGS MATCHES -fsanitize)
  set(is_plain_release ON)
endif()
cmake_dependent_option(SHADER_BOLT
  "Lay out the library and shader-cross from a profile, which adds a minute to linking" ON
  "LINUX;SHADER_LLVM_BOLT;is_plain_release;NOT CMAKE_CROSSCOMPILING" OFF)

# shader_tune(<target> library|tool)
function(shader_tune target kind)
  if(NOT SHADER_BOLT)
    return()
  endif()
  # BOLT cannot profile a static program, so the tool takes the library's.
  if(kind STREQUAL tool)
    add_dependencies(${target} shader-dialect)
  endif()
  target_link_options(${target} PRIVATE LINKER:--emit-relocs,-z,now)
  add_custom_command(TARGET ${target} POST_BUILD
    COMMAND Python3::Interpreter ${PROJECT_SOURCE_DIR}/cmake/lay_out_code.py ${kind}
      ${SHADER_LLVM_BOLT} $<TARGET_FILE:${target}> ${PROJECT_BINARY_DIR}/profile.fdata)
endfunction()
