// RUN: shader-opt %s --shader-print-layout -o /dev/null | FileCheck %s

// CHECK:      block Scene
// CHECK-NEXT: declared std140 std430 scalar metal
// CHECK-NEXT:      120    112     64     52    64  size
// CHECK-NEXT:        -     16     16      4    16  alignment
// CHECK-NEXT:        0      0      0      0     0  offset of direction
// CHECK-NEXT:       12     12     12     12    16  offset of power
// CHECK-NEXT:       16     16     16     16    20  offset of weights
// CHECK-NEXT:       16     16      4      4     4    array stride
// CHECK-NEXT:       64     64     32     28    32  offset of turn
// CHECK-NEXT:       16     16      8      8     8    matrix stride
// CHECK-NEXT:      112     96     48     44    48  offset of range
// CHECK-NEXT: struct Range
// CHECK-NEXT: declared
// CHECK-NEXT:        8     16      8      8     8  size
!Range = !shader.struct<"Range" {"near" : f32 offset(0), "far" : f32 offset(4)}>
shader.resource uniform @scene : !shader.struct<"Scene" block {
  "direction" : vector<3xf32> offset(0),
  "power" : f32 offset(12),
  "weights" : !shader.array<3 x f32, stride = 16> offset(16),
  "turn" : !shader.matrix<2 x vector<2xf32>> offset(64) matrix_stride(16),
  "range" : !Range offset(112)}>
