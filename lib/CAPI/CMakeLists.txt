add_shader_library(ShaderCAPI CAPI.cpp PCH LLVM LINK ShaderDriver)

# It exports the C API alone, so it can share a process with another LLVM.
add_library(shader-dialect SHARED CAPI.cpp)
target_compile_definitions(shader-dialect PRIVATE SD_EXPORTS)
target_link_libraries(shader-dialect PRIVATE ShaderDriver)
set_target_properties(shader-dialect PROPERTIES
  VERSION ${PROJECT_VERSION}
  SOVERSION ${PROJECT_VERSION_MAJOR})
if(APPLE)
  target_link_options(shader-dialect PRIVATE LINKER:-exported_symbol,_sd*)
elseif(NOT WIN32)
  target_link_options(shader-dialect PRIVATE
    LINKER:--version-script=${CMAKE_CURRENT_SOURCE_DIR}/exports.map)
endif()

# Unpacked, relocations are a tenth of the smallest library.
if(LINUX AND NOT SHADER_BOLT)
  include(CheckLinkerFlag)
  check_linker_flag(CXX LINKER:-z,pack-relative-relocs SHADER_PACKS_RELOCATIONS)
  if(SHADER_PACKS_RELOCATIONS)
    target_link_options(shader-dialect PRIVATE LINKER:-z,pack-relative-relocs)
  endif()
endif()

shader_tune(shader-dialect library)
