// RUN: shader-opt %s --sksl-hide-constants | FileCheck %s

// CHECK-LABEL: @called_with_zero
// CHECK: shader.store %value, %arg1
shader.func @called_with_zero(%a: f32, %b: f32) -> f32 {
  %0 = shader.div %a, %b : f32
  shader.return %0 : f32
}

// CHECK-LABEL: @called_with_two
// CHECK-NEXT: shader.div %arg0, %arg1
shader.func @called_with_two(%a: f32, %b: f32) -> f32 {
  %0 = shader.div %a, %b : f32
  shader.return %0 : f32
}

// CHECK-LABEL: @product_with_zero
// CHECK: %[[PRODUCT:.*]] = shader.mul
// CHECK: shader.store %value, %[[PRODUCT]]
shader.func @product_with_zero(%x: f32) -> f32 {
  %zero = shader.constant 0.0 : f32
  %0 = shader.mul %x, %zero : f32
  %1 = shader.div %x, %0 : f32
  shader.return %1 : f32
}

// CHECK-LABEL: @never_assigned
// CHECK: %[[DIVISOR:.*]] = shader.load %divisor
// CHECK: shader.store %value, %[[DIVISOR]]
shader.func @never_assigned(%x: f32) -> f32 {
  %zero = shader.constant 0.0 : f32
  %divisor = shader.var "divisor" = %zero : <f32, function>
  %0 = shader.load %divisor : <f32, function>
  %1 = shader.div %x, %0 : f32
  shader.return %1 : f32
}

// CHECK-LABEL: @constant_selector
// CHECK: %[[SELECTOR:.*]] = shader.load %value
// CHECK-NEXT: shader.switch %[[SELECTOR]]
shader.func @constant_selector() {
  %zero = shader.constant 0 : si32
  shader.switch %zero : si32
  case default { shader.yield }
  shader.return
}

// CHECK-LABEL: @integer_overload
// CHECK: %[[OPERAND:.*]] = shader.load %value
// CHECK-NEXT: shader.intrinsic abs(%[[OPERAND]])
shader.func @integer_overload() -> si32 {
  %zero = shader.constant 0 : si32
  %0 = shader.intrinsic abs(%zero) : (si32) -> si32
  shader.return %0 : si32
}

shader.func @main() {
  %zero = shader.constant 0.0 : f32
  %two = shader.constant 2.0 : f32
  %0 = shader.call @called_with_zero(%two, %zero) : (f32, f32) -> f32
  %1 = shader.call @called_with_two(%zero, %two) : (f32, f32) -> f32
  shader.return
}
shader.entry_point "main" @main <fragment>
