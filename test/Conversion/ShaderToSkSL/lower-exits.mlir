// RUN: shader-opt %s --sksl-wrap-entry --sksl-lower-exits --verify-diagnostics | FileCheck %s

// CHECK-LABEL: @clip
// CHECK: shader.store %discarded
// CHECK: shader.return %{{.*}} : f32
// CHECK-NOT: shader.unreachable
// CHECK: shader.return %{{.*}} : f32
shader.func @clip(%outside: i1) -> f32 {
  shader.if %outside {
    // expected-warning @+1 {{SkSL has no discard; the pixel becomes transparent black}}
    shader.discard
  }
  shader.unreachable
}

// CHECK-LABEL: shader.func @main
// CHECK: shader.call @clip
// CHECK: %[[FLAG:.*]] = shader.load %discarded
// CHECK-NEXT: shader.if %[[FLAG]] {
// CHECK-NEXT: shader.return
shader.func @main() {
  %true = shader.constant true
  %0 = shader.call @clip(%true) : (i1) -> f32
  shader.return
}

// CHECK: shader.call @main
// CHECK: %[[COLOR:.*]] = shader.select
// CHECK-NEXT: shader.return %[[COLOR]]
shader.entry_point "main" @main <fragment>
