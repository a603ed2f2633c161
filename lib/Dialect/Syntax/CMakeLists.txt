set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS Helpers.glsl)
file(READ Helpers.glsl helpers)
file(CONFIGURE OUTPUT Helpers.inc CONTENT "R\"glsl(@helpers@)glsl\"\n" @ONLY)

add_shader_library(ShaderSyntax
  CallHelpers.cpp
  FlattenRegions.cpp
  Helpers.cpp
  MergeComponentStores.cpp
  PlaceTemporaries.cpp
  RecoverConditionals.cpp
  RecoverLoops.cpp
  SyntaxOps.cpp
  PCH Shader
  LINK ShaderTransforms)
target_include_directories(ShaderSyntax PRIVATE ${CMAKE_CURRENT_BINARY_DIR})
