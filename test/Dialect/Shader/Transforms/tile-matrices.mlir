// RUN: shader-opt %s --shader-tile-matrices | FileCheck %s
// RUN: not shader-opt %s --shader-tile-matrices=side=16 2>&1 | FileCheck %s --check-prefix=SIDE
// SIDE: error: the sides of a cooperative matrix must be multiples of 16, found 24

!Whole = !shader.cooperative_matrix<16 x 24 x f32, accumulator>
// CHECK: shader.global private @kept : !shader.array<2 x !shader.array<3 x !shader.cooperative_matrix<8 x 8 x f32, accumulator>>>
// CHECK: shader.matrix_load {{.*}} -> <8 x 8 x f32, accumulator>
// CHECK: shader.matrix_length !shader.cooperative_matrix<8 x 8 x f32, accumulator>
// CHECK: shader.neg {{.*}} : f32
// CHECK-NOT: shader.elementwise
shader.global private @kept : !Whole
shader.global workgroup @staged : !shader.array<384 x f32>
shader.entry_point "main" @main <compute, workgroup_size = array<i32: 32, 1, 1>>
shader.func @main() {
  %zero = shader.constant 0 : ui32
  %width = shader.constant 24 : ui32
  %staged = shader.address_of @staged : <!shader.array<384 x f32>, workgroup>
  %first = shader.element %staged[%zero : ui32] : <!shader.array<384 x f32>, workgroup>
  %m = shader.matrix_load %first stride %width : ui32 layout %zero : ui32 : <f32, workgroup> -> !Whole
  %negated = shader.elementwise neg %m : (!Whole) -> !Whole
  %kept = shader.address_of @kept : <!Whole, private>
  shader.store %kept, %negated : <!Whole, private>
  shader.return
}
