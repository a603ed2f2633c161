// RUN: shader-opt %s --sksl-name-arguments | FileCheck %s

shader.func @pair(%a: f32, %b: f32) -> f32 {
  %0 = shader.sub %a, %b : f32
  shader.return %0 : f32
}

// The inner call would overwrite the outer one's first parameter.
// CHECK-LABEL: @second
// CHECK-NEXT: %[[INNER:.*]] = shader.call @pair
// CHECK-NEXT: %[[NAMED:.*]] = syntax.let {{.*}}%[[INNER]]
// CHECK-NEXT: shader.call @pair(%arg0, %[[NAMED]])
shader.func @second(%x: f32, %y: f32) -> f32 {
  %0 = shader.call @pair(%y, %x) : (f32, f32) -> f32
  %1 = shader.call @pair(%x, %0) : (f32, f32) -> f32
  shader.return %1 : f32
}

// CHECK-LABEL: @first
// CHECK-NOT: syntax.let
shader.func @first(%x: f32, %y: f32) -> f32 {
  %0 = shader.call @pair(%y, %x) : (f32, f32) -> f32
  %1 = shader.call @pair(%0, %x) : (f32, f32) -> f32
  shader.return %1 : f32
}
shader.func @main() { shader.return }
shader.entry_point "main" @main <fragment>
