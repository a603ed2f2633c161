// RUN: shader-opt %s --msl-mask-outputs | FileCheck %s

// Without its option, it changes nothing.
// RUN: sed '/^module/s/msl.options = {[^}]*}, //' %s | shader-opt > %t
// RUN: shader-opt %t --msl-mask-outputs | diff %t -

// CHECK: shader.interface output @first
// CHECK: shader.global private @second : f32
module attributes {msl.options = {maskedOutputs = [#shader.io<location = 1>]}, msl.version = 20300 : i32, shader.lowered} {
  shader.interface output @first : f32 io<location = 0>
  shader.interface output @second : f32 io<location = 1>
  shader.entry_point "main" @main <vertex>
  shader.func @main() attributes {debug_name = "main0"} {
    %first = shader.address_of @first : <f32, output>
    %second = shader.address_of @second : <f32, output>
    %0 = shader.constant 1.0 : f32
    shader.store %first, %0 : <f32, output>
    shader.store %second, %0 : <f32, output>
    shader.return
  }
}
