// RUN: shader-opt %s --split-input-file --shader-lower-discard | FileCheck %s --check-prefixes=CHECK,LEAVE
// RUN: shader-opt %s --split-input-file --shader-lower-discard=keep-derivatives=1 \
// RUN:   | FileCheck %s --check-prefixes=CHECK,STAY

// CHECK-LABEL: @clip
// CHECK:         shader.intrinsic demote()
// CHECK:         shader.store %discarded
// CHECK:         shader.return %{{.*}} : f32
// CHECK-NOT:     shader.unreachable
// CHECK:         shader.return %{{.*}} : f32
shader.func @clip(%outside: i1) -> f32 {
  shader.if %outside { shader.discard }
  shader.unreachable
}

// CHECK-LABEL: shader.func @in_a_step
// CHECK:         } continuing {
// CHECK-NEXT:      shader.call @clip
// CHECK:           shader.if
// CHECK-NEXT:        shader.break
// CHECK:         %[[FLAG:.*]] = shader.load %discarded
// CHECK-NEXT:    shader.if %[[FLAG]] {
// CHECK-NEXT:      shader.return
shader.func @in_a_step() {
  %true = shader.constant true
  shader.loop {
    shader.yield
  } continuing {
    %0 = shader.call @clip(%true) : (i1) -> f32
    shader.yield
  }
  shader.return
}
shader.entry_point "main" @in_a_step <fragment>

// -----

shader.global private @divisor : si32 = 0 : si32

// CHECK-LABEL: shader.func @before_a_derivative
// CHECK:         shader.intrinsic demote()
// LEAVE-NEXT:    shader.return
// STAY:          shader.store %discarded
// STAY-NEXT:     shader.yield
// CHECK:         shader.intrinsic dpdx
// STAY:          shader.load %discarded
// STAY:          shader.return
// LEAVE-NOT:     shader.return
// CHECK:         shader.div
shader.func @before_a_derivative() {
  %one = shader.constant 1.0 : f32
  %zero = shader.constant 0 : si32
  %divisor = shader.address_of @divisor : <si32, private>
  %n = shader.load %divisor : <si32, private>
  %isZero = shader.compare eq %n, %zero : si32
  shader.if %isZero { shader.discard }
  %slope = shader.intrinsic dpdx(%one) : (f32) -> f32
  %quotient = shader.div %zero, %n : si32
  shader.return
}
shader.entry_point "main" @before_a_derivative <fragment>

// -----

// CHECK-LABEL: shader.func @unchanged() {
// CHECK-NEXT:    shader.intrinsic demote()
// CHECK-NEXT:    shader.return
shader.func @unchanged() {
  shader.intrinsic demote() : () -> ()
  shader.return
}
shader.entry_point "main" @unchanged <fragment>
