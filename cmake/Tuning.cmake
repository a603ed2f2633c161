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

# The benchmark also times the library as it was before.
set(as_linked ${CMAKE_LIBRARY_OUTPUT_DIRECTORY}/as-linked)
if(NOT SHADER_BOLT)
  file(REMOVE_RECURSE ${as_linked})
endif()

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
  if(kind STREQUAL library)
    add_custom_command(TARGET ${target} POST_BUILD
      COMMAND ${CMAKE_COMMAND} -E make_directory ${as_linked}
      COMMAND ${CMAKE_COMMAND} -E copy $<TARGET_FILE:${target}>
        ${as_linked}/$<TARGET_SONAME_FILE_NAME:${target}>)
  endif()
  add_custom_command(TARGET ${target} POST_BUILD
    COMMAND Python3::Interpreter ${PROJECT_SOURCE_DIR}/cmake/lay_out_code.py ${kind}
      ${SHADER_LLVM_BOLT} $<TARGET_FILE:${target}> ${PROJECT_BINARY_DIR}/profile.fdata)
endfunction()
