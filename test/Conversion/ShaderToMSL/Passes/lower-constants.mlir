// RUN: shader-opt %s --msl-lower-constants | FileCheck %s

// RUN: shader-opt %S/Inputs/plain.mlir > %t
// RUN: shader-opt %t --msl-lower-constants | diff %t -

// A function constant cannot be the length of an array.
// CHECK: shader.spec_constant @N {{.*}}msl.macro
module attributes {msl.version = 20300 : i32, shader.lowered} {
  shader.spec_constant @N : ui32 spec_id(3) = 2 : ui32
  shader.global workgroup @x : !shader.array<@N x f32>
  shader.entry_point "main" @main <compute, workgroup_size = array<i32: 1, 1, 1>>
  shader.func @main() attributes {debug_name = "main0"} {
    %x = shader.address_of @x : <!shader.array<@N x f32>, workgroup>
    %0 = shader.constant 0 : si32
    %1 = shader.constant 1.000000e+00 : f32
    %2 = shader.element %x[%0 : si32] : <!shader.array<@N x f32>, workgroup>
    shader.store %2, %1 : <f32, workgroup>
    shader.return
  }
}
