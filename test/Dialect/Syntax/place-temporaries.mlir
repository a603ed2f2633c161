// RUN: shader-opt %s --syntax-place-temporaries | FileCheck %s --implicit-check-not=syntax.let
// RUN: shader-opt %s --syntax-place-temporaries=max-depth=2 | FileCheck %s --check-prefix=SHALLOW

// SHALLOW-LABEL: @single_uses_are_inlined
// SHALLOW: syntax.let
// SHALLOW-LABEL: @shared_work
// CHECK-LABEL: @single_uses_are_inlined
shader.func @single_uses_are_inlined(%x: f32) -> f32 {
  %a = shader.mul %x, %x : f32
  %b = shader.add %a, %x : f32
  %c = shader.sub %b, %x : f32
  shader.return %c : f32
}

// CHECK-LABEL: @shared_work
// CHECK-NEXT: shader.mul
// CHECK-NEXT: syntax.let
shader.func @shared_work(%x: f32) -> f32 {
  %a = shader.mul %x, %x : f32
  %b = shader.add %a, %a : f32
  shader.return %b : f32
}

// Only the value that is overwritten before its use needs a name.
// CHECK-LABEL: @swap
// CHECK: shader.load %a
// CHECK-NEXT: syntax.let
shader.func @swap() {
  %a = shader.var "a" : <f32, function>
  %b = shader.var "b" : <f32, function>
  %x = shader.load %a : <f32, function>
  %y = shader.load %b : <f32, function>
  shader.store %a, %y : <f32, function>
  shader.store %b, %x : <f32, function>
  shader.return
}

// CHECK-LABEL: @derivative_is_not_skipped
// CHECK-NEXT: dpdx
// CHECK-NEXT: syntax.let
shader.func @derivative_is_not_skipped(%c: i1, %x: f32) -> f32 {
  %d = shader.intrinsic dpdx(%x) : (f32) -> f32
  %r = shader.select %c, %d, %x : i1, f32
  shader.return %r : f32
}

// C++ does not order the operands of `+`.
// CHECK-LABEL: @effect_before_a_read
// CHECK: shader.atomic
// CHECK-NEXT: syntax.let
shader.func @effect_before_a_read(%p: !shader.ptr<ui32, storage>, %x: ui32) -> ui32 {
  %old = shader.atomic add %p(%x : ui32) device : <ui32, storage> -> ui32
  %new = shader.load %p : <ui32, storage>
  %sum = shader.add %old, %new : ui32
  shader.return %sum : ui32
}

// CHECK-LABEL: @nothing_moves_past_an_exit
// CHECK: shader.atomic
// CHECK-NEXT: syntax.let
// CHECK: subgroup_reduce
// CHECK-NEXT: syntax.let
shader.func @nothing_moves_past_an_exit(%c: i1, %p: !shader.ptr<ui32, storage>, %x: ui32) -> ui32 {
  %old = shader.atomic add %p(%x : ui32) device : <ui32, storage> -> ui32
  shader.if %c { shader.return %x : ui32 }
  shader.store %p, %old : <ui32, storage>
  %sum = shader.subgroup_reduce add reduce %x : ui32
  shader.if %c { shader.return %x : ui32 }
  shader.return %sum : ui32
}
