// RUN: shader-opt %s --gpu-to-shader-pipeline | shader-cross - --msl | FileCheck %s

// A loop that makes no trip gives its initial values.
// CHECK: if ({{.*}} > 0) {
// CHECK: for (
// CHECK: } else {
// CHECK-NEXT: = 7.0f;
module attributes {gpu.container_module} {
gpu.module @m {
  gpu.func @k(%a: memref<16xf32>, %b: memref<1xi32>) kernel attributes {known_block_size = array<i32: 1,1,1>} {
    %c0 = arith.constant 0 : index
    %c1 = arith.constant 1 : index
    %init = arith.constant 7.0 : f32
    %m = memref.load %b[%c0] : memref<1xi32>
    %n = arith.index_cast %m : i32 to index
    %s = scf.for %i = %c0 to %n step %c1 iter_args(%x = %init) -> f32 {
      %e = memref.load %a[%i] : memref<16xf32>
      %y = arith.addf %x, %e : f32
      scf.yield %y : f32
    }
    memref.store %s, %a[%c0] : memref<16xf32>
    gpu.return
  }
}}
