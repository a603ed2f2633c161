// RUN: shader-opt %s --shader-polyfill='angles=1 scalar-geometry=1 integer-sign=1 carries=1 outer-product=1 half-packing=1 inverse=1 mod=1 signed-remainders=1 fma=1 vector-logic=1 extended-products=1' \
// RUN:   | FileCheck %s

// Without an option nothing changes.
// RUN: shader-opt %s > %t
// RUN: shader-opt %s --shader-polyfill | diff %t -

// CHECK-LABEL: @angles
// CHECK:      %[[FACTOR:.*]] = shader.constant 0.0174532924
// CHECK-NEXT: shader.mul %arg0, %[[FACTOR]]
shader.func @angles(%x: f32) -> f32 {
  %0 = shader.intrinsic radians(%x) : (f32) -> f32
  shader.return %0 : f32
}

// CHECK-LABEL: @geometry
// CHECK-NEXT: %[[LENGTH:.*]] = shader.intrinsic length(%arg0)
// CHECK-NEXT: %[[DIFFERENCE:.*]] = shader.sub %[[LENGTH]], %arg1
// CHECK-NEXT: shader.intrinsic abs(%[[DIFFERENCE]])
shader.func @geometry(%v: vector<2xf32>, %x: f32) -> f32 {
  %0 = shader.intrinsic length(%v) : (vector<2xf32>) -> f32
  %1 = shader.intrinsic distance(%0, %x) : (f32, f32) -> f32
  shader.return %1 : f32
}

// CHECK-LABEL: @signs
// CHECK-NEXT: shader.intrinsic sign(%arg0)
// CHECK:      shader.intrinsic clamp(%arg1,
shader.func @signs(%x: f32, %n: si32) -> si32 {
  %0 = shader.intrinsic sign(%x) : (f32) -> f32
  %1 = shader.intrinsic sign(%n) : (si32) -> si32
  shader.return %1 : si32
}

// CHECK-LABEL: @carry
// CHECK-NEXT: %[[SUM:.*]] = shader.add %arg0, %arg1
// CHECK-NEXT: %[[WRAPS:.*]] = shader.compare lt %[[SUM]], %arg0
// CHECK-NEXT: %[[CARRY:.*]] = shader.convert %[[WRAPS]]
// CHECK-NEXT: shader.return %[[CARRY]]
shader.func @carry(%x: ui32, %y: ui32) -> ui32 {
  %sum, %carry = shader.intrinsic add_carry(%x, %y) : (ui32, ui32) -> (ui32, ui32)
  shader.return %carry : ui32
}

// CHECK-LABEL: shader.func @inverse(
// CHECK-LABEL: @matrices
// CHECK-COUNT-2: shader.mul %arg0,
// CHECK-NEXT: %[[OUTER:.*]] = shader.construct
// CHECK-NEXT: shader.call @inverse(%[[OUTER]])
!Matrix = !shader.matrix<2 x vector<2xf32>>
shader.func @matrices(%u: vector<2xf32>, %v: vector<2xf32>) -> !Matrix {
  %0 = shader.intrinsic outer_product(%u, %v) : (vector<2xf32>, vector<2xf32>) -> !Matrix
  %1 = shader.intrinsic inverse(%0) : (!Matrix) -> !Matrix
  shader.return %1 : !Matrix
}

// CHECK-LABEL: @halves
// CHECK-NEXT: shader.convert %arg0 : vector<2xf32> to vector<2xf16>
// CHECK-NEXT: shader.bitcast
shader.func @halves(%v: vector<2xf32>) -> ui32 {
  %0 = shader.intrinsic pack_half2x16(%v) : (vector<2xf32>) -> ui32
  shader.return %0 : ui32
}

// One function serves both calls, and unsigned numbers need none.
// CHECK-LABEL: shader.func @mod(
// CHECK-NOT:   shader.func
// CHECK-LABEL: shader.func @remainders
// CHECK-COUNT-2: shader.call @mod(
// CHECK-COUNT-2: shader.rem %arg1, %arg1 : ui32
shader.func @remainders(%n: si32, %u: ui32) {
  %0 = shader.mod %n, %n : si32
  %1 = shader.mod %0, %n : si32
  %2 = shader.mod %u, %u : ui32
  %3 = shader.rem %u, %u : ui32
  shader.return
}

// CHECK-LABEL: @unfused
shader.func @unfused(%x: f32, %b: vector<2xi1>) {
  // CHECK-NEXT: %[[PRODUCT:.*]] = shader.mul %arg0, %arg0
  // CHECK-NEXT: shader.add %[[PRODUCT]], %arg0
  %0 = shader.intrinsic fma(%x, %x, %x) : (f32, f32, f32) -> f32
  // CHECK-COUNT-2: shader.and %{{.*}} : i1
  %1 = shader.and %b, %b : vector<2xi1>
  shader.return
}

// A wider integer serves only up to `integer-bits`.
// CHECK-LABEL: @extended
shader.func @extended(%narrow: ui16, %word: ui32) {
  // CHECK: shader.convert %arg0 : ui16 to ui32
  %0:2 = shader.intrinsic mul_extended(%narrow, %narrow) : (ui16, ui16) -> (ui16, ui16)
  // CHECK: shader.call @highProduct(%arg1, %arg1)
  %1:2 = shader.intrinsic mul_extended(%word, %word) : (ui32, ui32) -> (ui32, ui32)
  shader.return
}
