// The greedy driver meets the last caller first.
// CHECK:       shader.func @mod(
// CHECK-LABEL: shader.func @first
// CHECK:       shader.mul
// CHECK:       shader.intrinsic sin
// CHECK:       shader.intrinsic cos
// CHECK:       shader.call @mod(
shader.func @first(%x: f32) -> f32 {
  %0 = shader.intrinsic radians(%x) : (f32) -> f32
  %1 = shader.intrinsic tan(%0) : (f32) -> f32
  %2 = shader.mod %1, %x : f32
  shader.return %2 : f32
}

// CHECK-LABEL: shader.func @second
// CHECK-NEXT:  shader.call @mod(
shader.func @second(%x: f32, %y: f32) -> f32 {
  %0 = shader.mod %x, %y : f32
  shader.return %0 : f32
}
