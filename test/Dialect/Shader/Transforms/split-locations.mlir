// RUN: shader-opt %s --split-input-file --shader-split-locations | FileCheck %s
// RUN: shader-opt %s --split-input-file --shader-split-locations=widen-varyings | FileCheck %s --check-prefix=WIDE

// A block of each vertex, with a computed index into its member.
// CHECK:      shader.interface input @v_uv_0 : !shader.array<3 x vector<2xf32>> io<location = 1>
// CHECK-NEXT: shader.interface input @v_uv_1 : !shader.array<3 x vector<2xf32>> io<location = 2>
// CHECK-COUNT-2: shader.if
// WIDE: @v_uv_0 : !shader.array<3 x vector<4xf32>>
!In = !shader.struct<"In" block {"uv" : !shader.array<2 x vector<2xf32>>}>
shader.interface input @v : !shader.array<3 x !In> io<location = 1>
shader.func @pick(%i: si32) -> vector<2xf32> {
  %v = shader.address_of @v : <!shader.array<3 x !In>, input>
  %vertex = shader.element %v[%i : si32] : <!shader.array<3 x !In>, input>
  %uvs = shader.member %vertex[0] : <!In, input>
  %uv = shader.element %uvs[%i : si32] : <!shader.array<2 x vector<2xf32>>, input>
  %x = shader.load %uv : <vector<2xf32>, input>
  shader.return %x : vector<2xf32>
}
shader.func @main() {
  shader.return
}
shader.entry_point "main" @main <geometry, modes = [triangles, output_points], output_vertices = 1>

// -----

// Two variables at one location become one.
// CHECK:     shader.interface output @a{{.*}} : vector<3xf32> io<location = 0>
// CHECK-NOT: shader.interface
// CHECK:     %[[Z:.*]] = shader.constant 2 : si32
// CHECK:     shader.element %{{.*}}[%[[Z]] : si32]
shader.interface output @a : f32 io<location = 0>
shader.interface output @b : f32 io<location = 0, component = 2>
shader.func @main() {
  %b = shader.address_of @b : <f32, output>
  %one = shader.constant 1.0 : f32
  shader.store %b, %one : <f32, output>
  shader.return
}
shader.entry_point "main" @main <vertex>

// -----

// Attributes stay as they are.
// CHECK: shader.interface input @m : !shader.matrix<2 x vector<2xf32>> io<location = 0>
// CHECK: shader.interface input @uv : vector<2xf32> io<location = 2>
// WIDE:  shader.interface input @uv : vector<2xf32>
shader.interface input @m : !shader.matrix<2 x vector<2xf32>> io<location = 0>
shader.interface input @uv : vector<2xf32> io<location = 2>
shader.func @main() {
  shader.return
}
shader.entry_point "main" @main <vertex>
