set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS Helpers.sksl)
file(READ Helpers.sksl helpers)
file(CONFIGURE OUTPUT Helpers.inc CONTENT "R\"sksl(@helpers@)sksl\"\n" @ONLY)

add_shader_library(ShaderSkSLDialect
  Helpers.cpp
  SkSLOps.cpp
  PCH MLIR
  LINK ShaderDialect)
target_include_directories(ShaderSkSLDialect PRIVATE ${CMAKE_CURRENT_BINARY_DIR})
