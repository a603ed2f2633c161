# find_package(ShaderDialect) gives
#   ShaderDialect::shader-dialect   the shared library of the C API
#   ShaderDialect::shader-cross    the tool
#   shader_dialect_add_shaders()   a target that translates shaders
# With COMPONENTS MLIR it also finds MLIR 22, and gives the static libraries:
# ShaderDialect::ShaderCAPI, ShaderDialect::ShaderInitAll and their parts.

include(${CMAKE_CURRENT_LIST_DIR}/ShaderDialectTargets.cmake)

if("MLIR" IN_LIST ShaderDialect_FIND_COMPONENTS)
  include(${CMAKE_CURRENT_LIST_DIR}/ShaderDependencies.cmake)
  include(${CMAKE_CURRENT_LIST_DIR}/ShaderDialectMLIRTargets.cmake)
  foreach(library ShaderCAPI ShaderDialect)
    target_compile_features(ShaderDialect::${library} INTERFACE cxx_std_20)
    target_include_directories(ShaderDialect::${library} INTERFACE
      ${LLVM_INCLUDE_DIRS} ${MLIR_INCLUDE_DIRS})
  endforeach()
  set(ShaderDialect_MLIR_FOUND TRUE)
endif()

# shader_dialect_add_shaders(<target> SOURCES <file>...
#   [LANGUAGE msl|glsl|sksl|spirv] [OUTPUT_DIR <folder>] [OPTIONS <flag>...])
#
# Translates each source to <folder>/<its name>.metal, .glsl, .sksl or .spv
# whenever it or a file that it includes changes. The target's SHADER_OUTPUTS property lists
# the results. Relative paths in OPTIONS start at the current source folder.
function(shader_dialect_add_shaders target)
  cmake_parse_arguments(PARSE_ARGV 1 ARG "" "LANGUAGE;OUTPUT_DIR" "SOURCES;OPTIONS")
  set(extension_msl metal)
  set(extension_glsl glsl)
  set(extension_sksl sksl)
  set(extension_spirv spv)
  set(flag_msl --msl)
  set(flag_glsl --glsl)
  set(flag_sksl --sksl)
  set(flag_spirv --emit-spirv)
  if(NOT ARG_LANGUAGE)
    set(ARG_LANGUAGE msl)
  endif()
  if(ARG_UNPARSED_ARGUMENTS OR NOT ARG_SOURCES OR NOT extension_${ARG_LANGUAGE})
    message(FATAL_ERROR "usage: shader_dialect_add_shaders(<target> SOURCES <file>... "
      "[LANGUAGE msl|glsl|sksl|spirv] [OUTPUT_DIR <folder>] [OPTIONS <flag>...])")
  endif()
  if(NOT ARG_OUTPUT_DIR)
    set(ARG_OUTPUT_DIR .)
  endif()
  get_filename_component(folder "${ARG_OUTPUT_DIR}" ABSOLUTE
    BASE_DIR "${CMAKE_CURRENT_BINARY_DIR}")

  # A depfile's relative paths would be taken to start in the build folder.
  set(options)
  set(previous)
  foreach(option IN LISTS ARG_OPTIONS)
    if(option MATCHES "^(-I|--bindings=)(.+)")
      set(flag ${CMAKE_MATCH_1})
      get_filename_component(path "${CMAKE_MATCH_2}" ABSOLUTE)
      set(option "${flag}${path}")
    elseif(previous MATCHES "^(-I|--bindings)$")
      get_filename_component(option "${option}" ABSOLUTE)
    endif()
    list(APPEND options "${option}")
    set(previous "${option}")
  endforeach()

  set(outputs)
  foreach(source IN LISTS ARG_SOURCES)
    get_filename_component(source "${source}" ABSOLUTE)
    get_filename_component(name "${source}" NAME)
    set(output "${folder}/${name}.${extension_${ARG_LANGUAGE}}")
    add_custom_command(OUTPUT "${output}"
      COMMAND ShaderDialect::shader-cross "${source}" ${flag_${ARG_LANGUAGE}}
        ${options} --output-dir "${folder}" --depfile "${output}.d"
      DEPENDS "${source}" ShaderDialect::shader-cross
      DEPFILE "${output}.d"
      WORKING_DIRECTORY "${CMAKE_CURRENT_SOURCE_DIR}"
      COMMENT "Translating ${name}"
      VERBATIM)
    list(APPEND outputs "${output}")
  endforeach()
  add_custom_target(${target} ALL DEPENDS ${outputs})
  set_target_properties(${target} PROPERTIES SHADER_OUTPUTS "${outputs}")
endfunction()
