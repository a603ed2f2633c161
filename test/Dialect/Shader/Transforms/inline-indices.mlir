// RUN: shader-opt %s --shader-inline-indices --split-input-file | FileCheck %s

!Array = !shader.array<8 x f32>

// CHECK-NOT: @at
shader.func @at(%array: !shader.ptr<!Array, function>, %n: si32) -> f32 {
  %copy = shader.var "j" = %n : <si32, function>
  %j = shader.load %copy : <si32, function>
  %0 = shader.element %array[%j : si32] : <!Array, function>
  %1 = shader.load %0 : <f32, function>
  shader.return %1 : f32
}

// CHECK-LABEL: @loop_index
// CHECK: ^bb0(%[[I:.*]]: si32):
// CHECK-NOT: shader.call
// CHECK: shader.element %arg0[%[[I]] : si32]
shader.func @loop_index(%array: !shader.ptr<!Array, function>) {
  shader.counted_loop "i" from 0 : si32 while lt 8 : si32 step 1 : si32 {
  ^body(%i: si32):
    %0 = shader.call @at(%array, %i) : (!shader.ptr<!Array, function>, si32) -> f32
    shader.yield
  }
  shader.return
}

// -----

!Array = !shader.array<8 x f32>

shader.func @set(%array: !shader.ptr<!Array, function>, %n: si32, %x: f32, %skip: i1) {
  shader.if %skip { shader.return }
  %0 = shader.element %array[%n : si32] : <!Array, function>
  shader.store %0, %x : <f32, function>
  shader.return
}

// CHECK-LABEL: @early_return
// CHECK: %[[THREE:.*]] = shader.constant 3
// CHECK: shader.counted_loop "once"
// CHECK: shader.if %arg2 {
// CHECK-NEXT: shader.break
// CHECK: shader.element %arg0[%[[THREE]] : si32]
shader.func @early_return(%array: !shader.ptr<!Array, function>, %x: f32, %skip: i1) {
  %3 = shader.constant 3 : si32
  shader.call @set(%array, %3, %x, %skip) : (!shader.ptr<!Array, function>, si32, f32, i1) -> ()
  shader.return
}

// The constant reaches no subscript, and the subscript is not known.
// CHECK-LABEL: @unchanged
// CHECK-NEXT: shader.constant
// CHECK-NEXT: shader.call @set
// CHECK-NEXT: shader.return
shader.func @unchanged(%array: !shader.ptr<!Array, function>, %n: si32, %skip: i1) {
  %x = shader.constant 1.0 : f32
  shader.call @set(%array, %n, %x, %skip) : (!shader.ptr<!Array, function>, si32, f32, i1) -> ()
  shader.return
}
