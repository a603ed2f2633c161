// RUN: shader-opt %s --shader-enumerate-resources=read-only | FileCheck %s --check-prefixes=CHECK,ALL
// RUN: shader-opt %s --shader-enumerate-resources | FileCheck %s --check-prefixes=CHECK,KEPT

!Pair = !shader.sampled_image<<f32, d2>>
shader.resource handle @t : !shader.array<2 x !Pair> set(0) binding(0)

// CHECK-LABEL: shader.func @uniform
// KEPT-NOT:      shader.if
// KEPT:          shader.element %t[%arg0
// ALL:           shader.if
// ALL:             shader.sample
// ALL:           shader.if
// ALL:             shader.sample
shader.func @uniform(%i: si32, %uv: vector<2xf32>) -> vector<4xf32> {
  %t = shader.address_of @t : <!shader.array<2 x !Pair>, handle>
  %p = shader.element %t[%i : si32] : <!shader.array<2 x !Pair>, handle>
  %pair = shader.load %p : <!Pair, handle>
  %x = shader.sample %pair[%uv] : <<f32, d2>>, vector<2xf32> -> vector<4xf32>
  shader.return %x : vector<4xf32>
}

// Each invocation samples every texture, for the sake of its neighbours.
// CHECK-LABEL: shader.func @divergent
// CHECK-NOT:     shader.if
// CHECK:         shader.sample
// CHECK:         shader.if
// CHECK-NEXT:      shader.store
// CHECK:         shader.sample
shader.func @divergent(%i: si32, %uv: vector<2xf32>) -> vector<4xf32> {
  %t = shader.address_of @t : <!shader.array<2 x !Pair>, handle>
  %p = shader.element %t[%i : si32] {shader.nonuniform} : <!shader.array<2 x !Pair>, handle>
  %pair = shader.load %p : <!Pair, handle>
  %x = shader.sample %pair[%uv] : <<f32, d2>>, vector<2xf32> -> vector<4xf32>
  shader.return %x : vector<4xf32>
}

shader.func @main() {
  shader.return
}
shader.entry_point "main" @main <fragment>
