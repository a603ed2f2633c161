// RUN: shader-opt %s --msl-order-memory | FileCheck %s

// RUN: shader-opt %S/Inputs/plain.mlir > %t
// RUN: shader-opt %t --msl-order-memory | diff %t -

// CHECK: %[[FLAGS:.*]] = syntax.word "mem_flags::mem_threadgroup"
// CHECK-NEXT: syntax.call writes "threadgroup_barrier"(%[[FLAGS]])
module attributes {msl.version = 20300 : i32, shader.lowered} {
  shader.global workgroup @x : f32
  shader.entry_point "main" @main <compute, workgroup_size = array<i32: 1, 1, 1>>
  shader.func @main() attributes {debug_name = "main0"} {
    %x = shader.address_of @x : <f32, workgroup>
    %0 = shader.constant 1.000000e+00 : f32
    shader.store %x, %0 : <f32, workgroup>
    shader.barrier workgroup memory workgroup acquire_release|workgroup_memory
    shader.return
  }
}
