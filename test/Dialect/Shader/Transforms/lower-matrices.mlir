// RUN: shader-opt %s --shader-lower-matrices | FileCheck %s

!Tall = !shader.matrix<2 x vector<3xf32>>
!Square = !shader.matrix<2 x vector<2xf32>>

// CHECK-LABEL: @non_square(%arg0: !shader.array<2 x vector<3xf32>>
// CHECK-COUNT-2: shader.mul
// CHECK: %[[SUM:.*]] = shader.add
// CHECK: shader.return %[[SUM]]
shader.func @non_square(%m: !Tall, %v: vector<2xf32>) -> vector<3xf32> {
  %0 = shader.product %m, %v : !Tall, vector<2xf32> -> vector<3xf32>
  shader.return %0 : vector<3xf32>
}

// CHECK-LABEL: @square(%arg0: !shader.matrix
// CHECK: shader.product
// CHECK-COUNT-2: shader.mul
// CHECK: %[[DIFFERENCE:.*]] = shader.sub
// CHECK: shader.return %[[DIFFERENCE]]
shader.func @square(%m: !Square) -> f32 {
  %0 = shader.product %m, %m : !Square, !Square -> !Square
  %1 = shader.intrinsic determinant(%0) : (!Square) -> f32
  shader.return %1 : f32
}
