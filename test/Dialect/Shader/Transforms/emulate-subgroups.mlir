// RUN: shader-opt %s --shader-emulate-subgroups | FileCheck %s

// CHECK-LABEL: @sums
// CHECK-NEXT: %[[NOTHING:.*]] = shader.constant 0 : ui32
// CHECK-NEXT: shader.add %arg0, %[[NOTHING]]
shader.func @sums(%x: ui32) -> ui32 {
  %all = shader.subgroup_reduce add reduce %x : ui32
  %before = shader.subgroup_reduce add exclusive %x : ui32
  %sum = shader.add %all, %before : ui32
  shader.return %sum : ui32
}

// A quad is still four invocations.
// CHECK-LABEL: @quad
// CHECK-NEXT: shader.intrinsic quad_broadcast
shader.func @quad(%x: f32, %lane: ui32) -> f32 {
  %0 = shader.intrinsic quad_broadcast(%x, %lane) : (f32, ui32) -> f32
  shader.return %0 : f32
}

shader.entry_point "main" @main <compute, workgroup_size = array<i32: 4>>
shader.func @main() {
  shader.return
}
