# cmake -S . -B build -DCMAKE_PREFIX_PATH=<where ShaderDialect is installed>
cmake_minimum_required(VERSION 3.21)
project(SDLShader C)

find_package(ShaderDialect REQUIRED)

add_executable(sdl-shader sdl-shader.c)
target_link_libraries(sdl-shader PRIVATE ShaderDialect::shader-dialect)
