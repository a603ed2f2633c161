# cmake -S . -B build -DCMAKE_PREFIX_PATH=<where ShaderDialect is installed>
cmake_minimum_required(VERSION 3.21)
project(Translate C)

find_package(ShaderDialect REQUIRED)

add_executable(translate translate.c)
target_link_libraries(translate PRIVATE ShaderDialect::shader-dialect)

# Shaders can also be translated as part of the build.
shader_dialect_add_shaders(shaders
  SOURCES ../shaders/lighting.vert ../shaders/lighting.frag
  OUTPUT_DIR metal
  OPTIONS --bindings ../shaders/bindings.json)
shader_dialect_add_shaders(web-shaders
  SOURCES ../shaders/lighting.vert ../shaders/lighting.frag
  LANGUAGE glsl
  OUTPUT_DIR web
  OPTIONS --version 300)
