// RUN: shader-opt %s --sksl-lower-literals | FileCheck %s

// CHECK-LABEL: @no_literals
// CHECK-NEXT: %[[INFINITY:.*]] = syntax.helper "infinity"()
// CHECK-NEXT: shader.neg %[[INFINITY]]
// CHECK-NEXT: shader.constant 0.000000e+00 : f32
shader.func @no_literals() {
  %0 = shader.constant 0xFF800000 : f32
  %1 = shader.constant 1.0e-40 : f32
  shader.return
}

// CHECK-LABEL: shader.func @main
// CHECK-NEXT: shader.constant 3.40282347E+38 : f32
shader.func @main() {
  %largest = shader.constant 0x7F7FFFFF : f32
  shader.return
}
shader.entry_point "main" @main <fragment>
