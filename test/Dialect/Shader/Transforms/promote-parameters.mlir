// RUN: shader-opt %s --shader-promote-parameters | FileCheck %s

!Ptr = !shader.ptr<f32, function>

// CHECK-LABEL: func @copy(%arg0: !shader.ptr<f32, function>, %arg1: f32)
// CHECK-NEXT: shader.store %arg0, %arg1
shader.func @copy(%to: !Ptr, %from: !Ptr) {
  %x = shader.load %from : <f32, function>
  shader.store %to, %x : <f32, function>
  shader.return
}

// CHECK-LABEL: func @aliased(%arg0: !shader.ptr<f32, function>, %arg1: !shader.ptr<f32, function>)
shader.func @aliased(%to: !Ptr, %from: !Ptr) -> f32 {
  %one = shader.constant 1.0 : f32
  shader.store %to, %one : <f32, function>
  %x = shader.load %from : <f32, function>
  shader.return %x : f32
}

// CHECK-LABEL: func @main
// CHECK: %[[B:.*]] = shader.load %b
// CHECK: call @copy(%a, %[[B]])
shader.func @main() {
  %a = shader.var "a" : <f32, function>
  %b = shader.var "b" : <f32, function>
  shader.call @copy(%a, %b) : (!Ptr, !Ptr) -> ()
  %x = shader.call @aliased(%a, %a) : (!Ptr, !Ptr) -> f32
  shader.return
}

// The stored pointer may be %x.
// CHECK-LABEL: @writes_through_a_stored_pointer(%arg0: !shader.ptr<f32, function>
shader.func @writes_through_a_stored_pointer(%x: !Ptr, %stored: !shader.ptr<!Ptr, function>) -> f32 {
  %one = shader.constant 1.0 : f32
  %p = shader.load %stored : <!Ptr, function>
  shader.store %p, %one : <f32, function>
  %r = shader.load %x : <f32, function>
  shader.return %r : f32
}

shader.func @stores_a_pointer() {
  %a = shader.var : <f32, function>
  %p = shader.var : <!Ptr, function>
  shader.store %p, %a : <!Ptr, function>
  %x = shader.call @writes_through_a_stored_pointer(%a, %p) : (!Ptr, !shader.ptr<!Ptr, function>) -> f32
  shader.return
}
