// RUN: shader-opt %s --msl-pad-argument-buffers | FileCheck %s

// Without its option, it changes nothing.
// RUN: sed '/^module/s/msl.options = {[^}]*}, //' %s | shader-opt > %t
// RUN: shader-opt %t --msl-pad-argument-buffers | diff %t -

// The binding map names a texture that the shader does not declare.
// CHECK: shader.resource handle @unused3 : !shader.image<{{.*}} set(0) binding(3)
module attributes {msl.options = {argumentBuffers, bindings = [#msl.binding<set = 0, binding = 3, texture = 0>], padArgumentBuffers}, msl.version = 20300 : i32, shader.lowered} {
  shader.entry_point "main" @main <fragment>
  shader.func @main() {
    shader.return
  }
}
