// RUN: shader-opt %s --glsl-copy-colors | FileCheck %s

module attributes {glsl.version = 100 : i32, shader.lowered} {
// CHECK: shader.interface output @[[OUT:.*]] : f32 io<location = 0>
// CHECK: shader.global private @read
shader.interface output @read : f32 io<location = 0>
// CHECK: shader.interface output @written
shader.interface output @written : f32 io<location = 1>
// CHECK: shader.store %written
// CHECK: shader.address_of @[[OUT]]
shader.func @main() {
  %read = shader.address_of @read : <f32, output>
  %written = shader.address_of @written : <f32, output>
  %x = shader.load %read : <f32, output>
  shader.store %written, %x : <f32, output>
  shader.return
}
shader.entry_point "main" @main <fragment>
}
