add_shader_library(ShaderDriver
  BindingMap.cpp
  CheckMLIR.cpp
  Compiler.cpp
  EntryPoints.cpp
  FlutterAsset.cpp
  FlutterBackend.cpp
  GLSLBackend.cpp
  Input.cpp
  MSLBackend.cpp
  MSLOptions.cpp
  Messages.cpp
  Options.cpp
  Pipeline.cpp
  SPIRVBackend.cpp
  SkSLBackend.cpp
  SpecConstants.cpp
  Stack.cpp
  Validate.cpp
  Variables.cpp
  PCH Shader
  LINK
    MLIRAsmParser
    ShaderExportGLSL
    ShaderExportSkSL
    ShaderFrontend
    ShaderMLIRText
    ShaderToFlutter
    ShaderToGLSL
    ShaderToSkSL
    ShaderSPIRVExport
    ShaderSPIRVImport
    ShaderSPIRVToShader
    ShaderToSPIRV
    ShaderTargetFlutter
    ShaderTargetMSL
    ShaderToMSL
    ShaderTargetReflection)

configure_file(Version.cpp.in Version.cpp @ONLY)
target_sources(ShaderDriver PRIVATE ${CMAKE_CURRENT_BINARY_DIR}/Version.cpp)

# choose_parts(<option> <prefix of its constants> <help> <part>...)
macro(choose_parts option prefix help)
  set(${option} "${ARGN}" CACHE STRING ${help})
  set(unknown ${${option}})
  foreach(part ${ARGN})
    set(is_held false)
    if(part IN_LIST ${option})
      set(is_held true)
    endif()
    string(APPEND parts "constexpr bool ${prefix}${part} = ${is_held};\n")
    list(REMOVE_ITEM unknown ${part})
  endforeach()
  if(unknown)
    message(FATAL_ERROR "${option} takes some of ${ARGN}, but not ${unknown}")
  endif()
endmacro()
choose_parts(SHADER_INPUTS kReads
  "What the library and shader-cross read besides SPIR-V binaries" GLSL Assembly MLIR)
choose_parts(SHADER_TARGETS kWrites
  "What the library and shader-cross write" MSL GLSL SkSL SPIRV Flutter)
configure_file(Parts.h.in Parts.h @ONLY)
target_include_directories(ShaderDriver PRIVATE ${CMAKE_CURRENT_BINARY_DIR})
