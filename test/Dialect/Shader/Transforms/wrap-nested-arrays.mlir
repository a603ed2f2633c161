// RUN: shader-opt %s --shader-wrap-nested-arrays | FileCheck %s

!Inner = !shader.array<4 x f32>
!Grid = !shader.array<3 x !Inner>

// CHECK: !Row = !shader.struct<"Row" {{.*}}"items" : !shader.array<4 x f32>
// CHECK: @cell(%arg0: !shader.ptr<!shader.array<3 x !Row>, function>
// CHECK-NEXT: %[[ROW:.*]] = shader.element %arg0
// CHECK-NEXT: %[[ITEMS:.*]] = shader.member %[[ROW]][0]
// CHECK-NEXT: shader.element %[[ITEMS]]
shader.func @cell(%grid: !shader.ptr<!Grid, function>, %n: si32) {
  %0 = shader.element %grid[%n : si32] : <!Grid, function>
  %1 = shader.element %0[%n : si32] : <!Inner, function>
  shader.return
}
