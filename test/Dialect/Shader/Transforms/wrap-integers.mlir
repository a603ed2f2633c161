// RUN: shader-opt %s --shader-wrap-integers | FileCheck %s

// CHECK-LABEL: @signed
// CHECK-COUNT-2: shader.bitcast %{{.*}} : si32 to ui32
// CHECK-NEXT: %[[SUM:.*]] = shader.add {{.*}} : ui32
// CHECK-NEXT: shader.bitcast %[[SUM]] : ui32 to si32
shader.func @signed(%x: si32, %y: si32) -> si32 {
  %0 = shader.add %x, %y : si32
  shader.return %0 : si32
}

// C would multiply these as ints.
// CHECK-LABEL: @narrow
// CHECK: shader.mul {{.*}} : ui32
shader.func @narrow(%x: ui16) -> ui16 {
  %0 = shader.mul %x, %x : ui16
  shader.return %0 : ui16
}

// CHECK-LABEL: @unchanged
// CHECK-NEXT: shader.add %arg0, %arg0 : ui32
// CHECK-NEXT: shader.add %arg1, %arg1 : f32
// CHECK-NEXT: shader.shr %arg2, %arg0
// CHECK-NEXT: shader.return
shader.func @unchanged(%u: ui32, %x: f32, %n: si32) {
  %0 = shader.add %u, %u : ui32
  %1 = shader.add %x, %x : f32
  %2 = shader.shr %n, %u : si32, ui32
  shader.return
}
