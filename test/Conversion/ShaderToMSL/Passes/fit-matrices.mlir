// RUN: shader-opt %s --msl-fit-matrices | FileCheck %s

// RUN: shader-opt %S/Inputs/plain.mlir > %t
// RUN: shader-opt %t --msl-fit-matrices | diff %t -

// CHECK-LABEL: shader.func @count
// CHECK: shader.constant 2 : ui32
// CHECK-NOT: shader.matrix_length
module attributes {msl.matrices, msl.version = 20300 : i32, shader.lowered} {
  shader.entry_point "main" @main <compute, workgroup_size = array<i32: 32, 1, 1>>
  shader.func @count() -> ui32 {
    %0 = shader.matrix_length !shader.cooperative_matrix<8 x 8 x f32, accumulator>
    shader.return %0 : ui32
  }
  shader.func @main() {
    shader.return
  }
}
