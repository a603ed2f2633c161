# cmake -S . -B build -DCMAKE_PREFIX_PATH=<where ShaderDialect is installed>
cmake_minimum_required(VERSION 3.21)
project(MoveSet C CXX)

find_package(ShaderDialect REQUIRED COMPONENTS MLIR)

add_executable(move-set-opt ConvertEngine.cpp ExpandMath.cpp MoveSet.cpp)
target_link_libraries(move-set-opt PRIVATE
  ShaderDialect::ShaderInitAll MLIROptLib MLIRTransformUtils)
target_link_options(move-set-opt PRIVATE
  $<$<PLATFORM_ID:Linux>:LINKER:--gc-sections>)
