// RUN: shader-opt %s --shader-check-growth --split-input-file --verify-diagnostics | FileCheck %s

// CHECK-LABEL: @short
// CHECK-NEXT: shader.load
// CHECK-NEXT: shader.return
!Short = !shader.array<4 x f32>
shader.func @short(%p: !shader.ptr<!Short, uniform>) {
  %0 = shader.load %p : <!Short, uniform>
  shader.return
}

// -----

!Long = !shader.array<10000000 x f32>
shader.func @long(%p: !shader.ptr<!Long, uniform>) {
  // expected-error @+1 {{writing out structs and arrays}}
  %0 = shader.load %p : <!Long, uniform>
  shader.return
}
