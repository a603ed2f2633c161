// RUN: greedy-opt %s --greedily=set=sksl | FileCheck %s

// CHECK: %[[WHOLE:.*]] = syntax.helper "trunc"
// CHECK-NEXT: %[[REST:.*]] = shader.sub %arg0, %[[WHOLE]]
// CHECK-NEXT: syntax.helper "frem"(%[[WHOLE]], %[[REST]])
shader.func @helpers(%x: f32) -> f32 {
  %rest, %whole = shader.intrinsic modf(%x) : (f32) -> (f32, f32)
  %0 = shader.rem %whole, %rest : f32
  shader.return %0 : f32
}
