// RUN: shader-opt %s --split-input-file --shader-signature-to-globals --verify-diagnostics | FileCheck %s

// Leaves of equal name stay distinct, and a location follows the one before.
// CHECK-LABEL: entry_point "nested" @main_entry
// CHECK: interface input @x : !shader.matrix<2 x vector<2xf32>> io<location = 3>
// CHECK: interface input @[[X:x_.*]] : f32 io<location = 5> {debug_name = "x"}
// CHECK: interface input @id : ui32 io<builtin = vertex_index>
// CHECK-NOT: vertex_index
// CHECK: interface output @result : f32 io<builtin = point_size>
// CHECK: func @main(%{{.*}}: !Outer, %{{.*}}: si32) -> f32
// CHECK: func @main_entry() {
// CHECK: address_of @[[X]]
// CHECK: %[[OUTER:.*]] = shader.construct {{.*}} -> !Outer
// CHECK: %[[ID:.*]] = shader.bitcast %{{.*}} : ui32 to si32
// CHECK: %[[SIZE:.*]] = shader.call @main(%[[OUTER]], %[[ID]])
// CHECK: shader.store %result, %[[SIZE]]
!Inner = !shader.struct<"Inner" {"x" : f32, "id" : ui32 io<builtin = vertex_index>}>
!Outer = !shader.struct<"Outer" {
  "x" : !shader.matrix<2 x vector<2xf32>> io<location = 3>, "inner" : !Inner}>
shader.entry_point "nested" @main <vertex>
shader.func @main(%in: !Outer, %id: si32 {shader.io = #shader.io<builtin = vertex_index>})
    -> (f32 {shader.io = #shader.io<builtin = point_size>}) {
  shader.unreachable
}

// -----

// CHECK-LABEL: entry_point "pointers"
// CHECK: interface input @uv
// CHECK: interface input @mask
// CHECK: interface output @[[MASK:mask_.*]] : {{.*}} io<builtin = sample_mask>
// CHECK: interface output @depth
// CHECK: func @main_entry() {
// CHECK-NEXT: shader.call @start()
// CHECK: %self = shader.var "self" =
// CHECK: %[[INOUT:.*]] = shader.var "mask" =
// CHECK: %[[ZERO:.*]] = shader.constant 0.0
// CHECK: %[[OUT:.*]] = shader.var "depth" = %[[ZERO]]
// CHECK: shader.call @main(%self, %[[INOUT]], %[[OUT]])
// CHECK: %[[A:.*]] = shader.load %[[INOUT]]
// CHECK: %[[B:.*]] = shader.load %[[OUT]]
// CHECK: %[[TO:.*]] = shader.address_of @[[MASK]]
// CHECK: shader.store %[[TO]], %[[A]]
// CHECK: shader.store %{{.*}}, %[[B]]
!Self = !shader.struct<"Self" {"uv" : vector<2xf32> io<location = 0>}>
shader.entry_point "pointers" @main <fragment> {shader.initializer = @start}
shader.func @start() { shader.return }
shader.func @main(
    %self: !shader.ptr<!Self, function> {shader.name = "self"},
    %mask: !shader.ptr<!shader.array<1 x ui32>, function>
        {shader.name = "mask", shader.inout, shader.io = #shader.io<builtin = sample_mask>},
    %depth: !shader.ptr<f32, function>
        {shader.name = "depth", shader.out, shader.io = #shader.io<builtin = frag_depth>}) {
  shader.return
}

// -----

// A control stage gives its own control point.
// CHECK-LABEL: entry_point "points"
// CHECK: interface input @uv : !shader.array<3 x f32> io<location = 0>
// CHECK: interface input @gl_in : !shader.array<3 x !gl_PerVertex>
// CHECK: interface output @[[UV:uv_.*]] : !shader.array<4 x f32> io<location = 0>
// CHECK: interface output @gl_out : !shader.array<4 x !gl_PerVertex>
// CHECK: shader.call @main
// CHECK: %[[ID:.*]] = shader.load %invocation_id
// CHECK: shader.element %gl_out[%[[ID]] : ui32]
!Point = !shader.struct<"Point" {"position" : vector<4xf32> io<builtin = position>,
                                 "uv" : f32 io<location = 0>}>
shader.entry_point "points" @main <tess_control, output_vertices = 4>
shader.func @main(%points: !shader.array<3 x !Point>) -> !Point {
  shader.unreachable
}

// -----

// CHECK-LABEL: entry_point "first" @main_entry <compute>
// CHECK: entry_point "second" @[[SECOND:main_entry_.*]] <task>
// CHECK-COUNT-2: io<builtin = workgroup_id>
// CHECK-COUNT-2: shader.call @main(
shader.entry_point "first" @main <compute>
shader.entry_point "second" @main <task>
shader.func @main(%id: vector<3xui32> {shader.io = #shader.io<builtin = workgroup_id>}) {
  shader.return
}

// -----

// CHECK-LABEL: entry_point "globals" @main <vertex>
shader.entry_point "globals" @main <vertex>
shader.func @main() { shader.return }

// -----

shader.entry_point "main" @main <compute>
// expected-error @below {{declare a resource with 'shader.resource'}}
shader.func @main(%data: !shader.ptr<f32, storage>) { shader.return }

// -----

// expected-error @below {{needs output_vertices to give control points}}
shader.entry_point "main" @main <tess_control>
shader.func @main() -> (f32 {shader.io = #shader.io<location = 0>}) {
  shader.unreachable
}
