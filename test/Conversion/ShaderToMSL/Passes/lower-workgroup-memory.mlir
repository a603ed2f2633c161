// RUN: shader-opt %s --msl-lower-workgroup-memory | FileCheck %s

// RUN: shader-opt %S/Inputs/plain.mlir > %t
// RUN: shader-opt %t --msl-lower-workgroup-memory | diff %t -

// CHECK: shader.global workgroup @ready : si16{{$}}
// CHECK: shader.if
// CHECK: shader.store {{.*}} : <si16, workgroup>
// CHECK: shader.barrier
module attributes {msl.version = 20300 : i32, shader.lowered} {
  shader.global workgroup @ready : i1 = true
  shader.entry_point "main" @main <compute, workgroup_size = array<i32: 2, 1, 1>>
  shader.func @main() {
    shader.return
  }
}
