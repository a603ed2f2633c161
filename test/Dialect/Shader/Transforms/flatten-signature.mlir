// RUN: shader-opt %s --split-input-file --shader-flatten-signature | FileCheck %s

// CHECK: !nested_in = {{.*}} {"x" : f32 io<location = 0>, "x_1" : vector<2xf32> io<location = 1>}>
// CHECK: !nested_out = {{.*}} {"size" : f32 io<builtin = point_size>, "x" : vector<2xf32> io<location = 4>}>
// CHECK: func @main(%[[IN:.*]]: !nested_in {{.*}}, %[[ID:.*]]: ui32 {shader.io = #shader.io<builtin = vertex_index>{{.*}}) -> !nested_out
// CHECK: %[[A:.*]] = shader.extract %[[IN]][0]
// CHECK: %[[B:.*]] = shader.extract %[[IN]][1]
// CHECK: %[[INNER:.*]] = shader.construct %[[ID]], %[[B]]
// CHECK: shader.construct %[[A]], %[[INNER]] {{.*}} -> !Outer
// CHECK: shader.return %{{.*}} : !nested_out
!Inner = !shader.struct<"Inner" {"id" : ui32 io<builtin = vertex_index>, "x" : vector<2xf32>}>
!Outer = !shader.struct<"Outer" {"x" : f32 io<location = 0>, "inner" : !Inner}>
!Result = !shader.struct<"Result" {"size" : f32 io<builtin = point_size>,
                                   "x" : vector<2xf32> io<location = 4>}>
shader.entry_point "nested" @main <vertex>
shader.func @main(%in: !Outer) -> !Result {
  %result = shader.constant zero : !Result
  shader.return %result : !Result
}

// -----

// Without locations there is no input struct, and each return is wrapped.
// CHECK-LABEL: entry_point "bare"
// CHECK: func @main(%{{[^:]*}}: i1 {{[^%]*}}) -> !bare_out
// CHECK-COUNT-2: shader.return %{{.*}} : !bare_out
shader.entry_point "bare" @main <fragment>
shader.func @main(%front: i1 {shader.io = #shader.io<builtin = front_facing>})
    -> (f32 {shader.io = #shader.io<builtin = frag_depth>}) {
  %one = shader.constant 1.0 : f32
  shader.if %front { shader.return %one : f32 }
  shader.return %one : f32
}

// -----

// A function that is also called keeps its signature.
// CHECK-LABEL: entry_point "shared" @main_0
// CHECK: func @main(%{{.*}}: !shader.ptr<f32, function>
// CHECK: func @main_0(%{{.*}}: !shared_in {{.*}}) -> !shared_out
// CHECK: %[[VAR:.*]] = shader.var
// CHECK: %[[VALUE:.*]] = shader.load %[[VAR]]
// CHECK: shader.construct %[[VALUE]] : (f32) -> !shared_out
shader.entry_point "shared" @main <vertex>
shader.func @main(%x: !shader.ptr<f32, function>
                      {shader.inout, shader.io = #shader.io<location = 0>}) {
  shader.return
}
shader.func @other(%x: !shader.ptr<f32, function>) {
  shader.call @main(%x) : (!shader.ptr<f32, function>) -> ()
  shader.return
}
