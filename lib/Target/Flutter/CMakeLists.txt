set(schema_header ${CMAKE_CURRENT_BINARY_DIR}/Asset_generated.h)
add_custom_command(OUTPUT ${schema_header}
  COMMAND ${SHADER_FLATC} --cpp --scoped-enums -o ${CMAKE_CURRENT_BINARY_DIR}
    ${CMAKE_CURRENT_SOURCE_DIR}/Asset.fbs
  DEPENDS Asset.fbs)
shader_generated(Asset.fbs ${schema_header})

add_shader_library(ShaderTargetFlutter
  Asset.cpp
  Uniforms.cpp
  PCH Shader
  LINK ShaderDialect)
target_include_directories(ShaderTargetFlutter SYSTEM PRIVATE
  ${CMAKE_CURRENT_BINARY_DIR} ${SHADER_FLATBUFFERS_INCLUDE})
