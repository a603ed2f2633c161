// RUN: shader-opt %s --msl-lower-vertex-values | FileCheck %s

// RUN: shader-opt %S/Inputs/plain.mlir > %t
// RUN: shader-opt %t --msl-lower-vertex-values | diff %t -

// CHECK: shader.interface input @{{.*}} : !syntax.named<"vertex_value<float>">
// CHECK: shader.global private @corners
// CHECK: syntax.word "vertex_index::first"
// CHECK: syntax.call method "get"
// CHECK: syntax.word "vertex_index::second"
// CHECK-NOT: vertex_index::third
shader.interface input @corners : !shader.array<2 x f32> {io = #shader.io<location = 1, flags = per_vertex>}
shader.entry_point "main" @main <fragment>
shader.func @main() {
  %corners = shader.address_of @corners : <!shader.array<2 x f32>, input>
  shader.return
}
