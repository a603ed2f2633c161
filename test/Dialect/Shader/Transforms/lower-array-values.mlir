// RUN: shader-opt %s --shader-lower-array-values | FileCheck %s

!Pair = !shader.array<2 x f32>

// CHECK-LABEL: @swap(%arg0: !shader.ptr<{{.*}}> {shader.read_only}, %{{.*}}: !shader.ptr<{{.*}}> {shader.name = "result"}) {
// CHECK-NOT: shader.var
// CHECK-COUNT-2: shader.store
// CHECK-NEXT: shader.return{{$}}
shader.func @swap(%pair: !Pair) -> !Pair {
  %0 = shader.extract %pair[0] : !Pair
  %1 = shader.extract %pair[1] : !Pair
  %2 = shader.construct %1, %0 : (f32, f32) -> !Pair
  shader.return %2 : !Pair
}

// The first array is written before its old value is used.
// CHECK-LABEL: @exchange
// CHECK: shader.var
// CHECK-NOT: shader.var
// CHECK-COUNT-3: shader.counted_loop "i" from 0 : si32 while lt 2 : si32
shader.func @exchange(%a: !shader.ptr<!Pair, function>, %b: !shader.ptr<!Pair, function>) {
  %0 = shader.load %a : <!Pair, function>
  %1 = shader.load %b : <!Pair, function>
  shader.store %a, %1 : <!Pair, function>
  shader.store %b, %0 : <!Pair, function>
  shader.return
}

// CHECK-LABEL: @look_up
// CHECK-NEXT: shader.address_of @weights
// CHECK-NEXT: shader.element %weights
shader.func @look_up(%n: si32) -> f32 {
  %0 = shader.constant [1.0 : f32, 2.0 : f32] : !Pair
  %weights = shader.var "weights" = %0 : <!Pair, function>
  %1 = shader.element %weights[%n : si32] : <!Pair, function>
  %2 = shader.load %1 : <f32, function>
  shader.return %2 : f32
}

// CHECK-LABEL: shader.func @main
// CHECK-NEXT: shader.address_of @weights
// CHECK-COUNT-2: shader.store
shader.func @main() {
  shader.return
}
shader.entry_point "main" @main <fragment>
