// RUN: shader-opt %s --msl-lower-interface | FileCheck %s

// RUN: shader-opt %S/Inputs/plain.mlir > %t
// RUN: shader-opt %t --msl-lower-interface | diff %t -

// Each clip distance also travels to the fragment stage as a varying.
// CHECK: output @gl_ClipDistance_0 : f32 io<carries = clip_distance>
// CHECK-NEXT: output @gl_ClipDistance_1 : f32 io<carries = clip_distance, element = 1>
// CHECK-NEXT: shader.global private @distances
// CHECK-NEXT: output {{.*}} io<builtin = clip_distance>
!Distances = !shader.array<2 x f32>
shader.interface output @distances : !Distances io<builtin = clip_distance>
shader.entry_point "main" @main <vertex>
shader.func @main() {
  %0 = shader.constant [1.0 : f32, 2.0 : f32] : !Distances
  %distances = shader.address_of @distances : <!Distances, output>
  shader.store %distances, %0 : <!Distances, output>
  shader.return
}
