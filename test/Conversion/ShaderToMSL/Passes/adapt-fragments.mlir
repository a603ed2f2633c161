// RUN: shader-opt %s --msl-adapt-fragments | FileCheck %s

// Without its option, it changes nothing.
// RUN: sed '/^module/s/msl.options = {[^}]*}, //' %s | shader-opt > %t
// RUN: shader-opt %t --msl-adapt-fragments | diff %t -

// CHECK-DAG: shader.interface output @first
// CHECK-DAG: shader.global private @second : f32
// CHECK-DAG: shader.interface output @[[MASK:.*]] : ui32 io<builtin = sample_mask>
// CHECK: shader.func @main
// CHECK-DAG: %[[BITS:.*]] = shader.constant 5 : ui32
// CHECK-DAG: %[[PLACE:.*]] = shader.address_of @[[MASK]]
// CHECK: shader.store %[[PLACE]], %[[BITS]]
module attributes {msl.options = {colorMask = 1, fixedSampleMask = 5}, msl.version = 20300 : i32, shader.lowered} {
  shader.interface output @first : f32 io<location = 0>
  shader.interface output @second : f32 io<location = 1>
  shader.entry_point "main" @main <fragment>
  shader.func @main() attributes {debug_name = "main0"} {
    %first = shader.address_of @first : <f32, output>
    %second = shader.address_of @second : <f32, output>
    %0 = shader.constant 1.0 : f32
    shader.store %first, %0 : <f32, output>
    shader.store %second, %0 : <f32, output>
    shader.return
  }
}
