// RUN: shader-opt %s --split-input-file --shader-specialize-pointers | FileCheck %s

// Calls that differ only in an index share a copy, and the original goes.
// CHECK-LABEL: entry_point "chains"
// CHECK: func @[[GET:get_.*]](%[[I:.*]]: ui32) -> f32
// CHECK-NEXT: %data = shader.address_of @data
// CHECK-NEXT: %[[ARRAY:.*]] = shader.member %data[0]
// CHECK-NEXT: %[[ITEM:.*]] = shader.element %[[ARRAY]][%[[I]] : ui32]
// CHECK-NEXT: shader.load %[[ITEM]]
// CHECK-NOT: func @get(
// CHECK-COUNT-2: shader.call @[[GET]](%{{.*}}) : (ui32) -> f32
!Array = !shader.array<4 x f32>
!Data = !shader.struct<"Data" {"items" : !Array}>
shader.entry_point "chains" @main <compute>
shader.resource storage @data : !Data
shader.func @get(%item: !shader.ptr<f32, storage>) -> f32 {
  %x = shader.load %item : <f32, storage>
  shader.return %x : f32
}
shader.func @main() {
  %data = shader.address_of @data : <!Data, storage>
  %items = shader.member %data[0] : <!Data, storage>
  %i = shader.constant 1 : ui32
  %j = shader.constant 2 : ui32
  %a = shader.element %items[%i : ui32] : <!Array, storage>
  %b = shader.element %items[%j : ui32] : <!Array, storage>
  %x = shader.call @get(%a) : (!shader.ptr<f32, storage>) -> f32
  %y = shader.call @get(%b) : (!shader.ptr<f32, storage>) -> f32
  shader.return
}

// -----

// CHECK-LABEL: entry_point "view"
// CHECK: func @get_0(%{{.*}}: !shader.ptr<f32, function>)
// CHECK: %[[VAR:.*]] = shader.var =
// CHECK: shader.call @get_0(%[[VAR]])
shader.entry_point "view" @main <compute>
shader.func @get(%item: !shader.ptr<f32, input>) {
  %x = shader.load %item : <f32, input>
  shader.return
}
shader.func @main() {
  %one = shader.constant 1.0 : f32
  %view = shader.view %one : <f32, input>
  shader.call @get(%view) : (!shader.ptr<f32, input>) -> ()
  shader.return
}

// -----

// CHECK-LABEL: entry_point "whole"
// CHECK: shader.call @take(
shader.entry_point "whole" @main <compute>
shader.func @take(%item: !shader.ptr<f32, function>) { shader.return }
shader.func @main() {
  %item = shader.var : <f32, function>
  shader.call @take(%item) : (!shader.ptr<f32, function>) -> ()
  shader.return
}
