// RUN: shader-opt %s --msl-lower-matrices | FileCheck %s

// RUN: shader-opt %S/Inputs/plain.mlir > %t
// RUN: shader-opt %t --msl-lower-matrices | diff %t -

// CHECK: "make_filled_simdgroup_matrix<float, 8, 8>"
// CHECK: %[[FIRST:.*]] = msl.address
// CHECK: syntax.call writes "simdgroup_store"(%{{.*}}, %[[FIRST]], %{{.*}}, %{{.*}}, %{{.*}})
!Tile = !shader.cooperative_matrix<8 x 8 x f32, accumulator>
module attributes {msl.matrices, msl.version = 20300 : i32, shader.lowered} {
  shader.entry_point "main" @main <compute, workgroup_size = array<i32: 32, 1, 1>>
  shader.func @fill(%first: !shader.ptr<f32, storage>, %value: f32, %stride: ui32) {
    %columns = shader.constant 1 : ui32
    %tile = shader.construct %value : (f32) -> !Tile
    shader.matrix_store %first, %tile stride %stride : ui32 layout %columns : ui32 : <f32, storage>, !Tile
    shader.return
  }
  shader.func @main() {
    shader.return
  }
}
