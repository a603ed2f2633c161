// RUN: shader-opt %s --sksl-wrap-entry --sksl-lower-exits | FileCheck %s

// CHECK-LABEL: shader.func @main
// CHECK:         shader.store %transparent
// CHECK-NOT:     demote
// CHECK:         shader.load %transparent
// CHECK-NOT:     is_helper
shader.func @main() {
  shader.intrinsic demote() : () -> ()
  %helper = shader.intrinsic is_helper() : () -> i1
  shader.if %helper { shader.return }
  shader.return
}

// CHECK: shader.call @main
// CHECK: %[[COLOR:.*]] = shader.select
// CHECK-NEXT: shader.return %[[COLOR]]
shader.entry_point "main" @main <fragment>
