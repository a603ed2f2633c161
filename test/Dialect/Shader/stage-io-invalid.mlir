// RUN: shader-opt %s --split-input-file --verify-diagnostics

// expected-note @below {{in entry point "main"}}
shader.entry_point "main" @main <vertex>
shader.interface input @v : vector<4xf32> io<builtin = frag_coord>
shader.func @inner() {
  // expected-error @below {{builtin 'frag_coord' is not an input of vertex stages; it is an input of fragment stages}}
  %p = shader.address_of @v : <vector<4xf32>, input>
  %x = shader.load %p : <vector<4xf32>, input>
  shader.return
}
shader.func @main() {
  // expected-note @below {{called from here}}
  shader.call @inner() : () -> ()
  shader.return
}

// -----

// A member is followed into the functions that get its struct.
!V = !shader.struct<"V" {"uv" : f32 io<location = 0>,
                         "clip" : vector<4xf32> io<builtin = position>}>
// expected-note @below {{in entry point "main"}}
shader.entry_point "main" @main <fragment>
shader.func @inner(%v: !V) {
  // expected-error @below {{builtin 'position' is not an input of fragment stages; it is an input of tess_control, tess_eval and geometry stages, and an output of vertex}}
  %clip = shader.extract %v[1] : !V
  %x = shader.extract %clip[0] : vector<4xf32>
  shader.return
}
shader.func @main(%v: !V) {
  // expected-note @below {{called from here}}
  shader.call @inner(%v) : (!V) -> ()
  shader.return
}

// -----

// Builtins that are only declared do no harm.
!V = !shader.struct<"V" {"uv" : f32 io<location = 0>,
                         "clip" : vector<4xf32> io<builtin = position>}>
shader.entry_point "main" @main <fragment> interface [@id]
shader.interface input @id : ui32 io<builtin = vertex_index>
shader.func @main(%v: !V) {
  %uv = shader.extract %v[0] : !V
  shader.return
}

// -----

// expected-note @below {{in entry point "main"}}
shader.entry_point "main" @main <vertex>
// expected-error @below {{builtin 'frag_depth' is not an output of vertex stages; it is an output of fragment stages}}
shader.func @main() -> (f32 {shader.io = #shader.io<builtin = frag_depth>}) {
  shader.unreachable
}

// -----

shader.interface input @v : f32 io<location = 0>
shader.func @main(%x: f32) {
  %p = shader.address_of @v : <f32, input>
  // expected-error @below {{cannot write to @v in the input space}}
  shader.store %p, %x : <f32, input>
  shader.return
}

// -----

// expected-note @below {{in entry point "main"}}
shader.entry_point "main" @main <vertex> interface [@v]
// expected-error @below {{builtin 'position' must be a vector of 4 f32, found 'vector<3xf32>'}}
shader.interface output @v : vector<3xf32> io<builtin = position>
shader.func @main() { shader.return }

// -----

// expected-note @below {{in entry point "main"}}
shader.entry_point "main" @main <compute> interface [@v]
// expected-error @below {{must be a vector of 3 si32 or ui32}}
shader.interface input @v : vector<3xui64> io<builtin = workgroup_id>
shader.func @main() { shader.return }

// -----

// expected-note @below {{in entry point "main"}}
shader.entry_point "main" @main <tess_control> interface [@v]
// expected-error @below {{must be an array of 4, each f32}}
shader.interface output @v : !shader.array<3 x f32> io<builtin = tess_level_outer>
shader.func @main() { shader.return }

// -----

// expected-note @below {{in entry point "main"}}
shader.entry_point "main" @main <any_hit> interface [@v]
// expected-error @below {{must be a matrix of 4 columns, each a vector of 3 f32}}
shader.interface input @v : !shader.matrix<3 x vector<4xf32>> io<builtin = object_to_world>
shader.func @main() { shader.return }

// -----

// expected-note @below {{in entry point "main"}}
shader.entry_point "main" @main <geometry, modes = [triangles, output_points], output_vertices = 1> interface [@v]
// expected-error @below {{builtin 'position' must be in an array of 3, found 4}}
shader.interface input @v : !shader.array<4 x vector<4xf32>> io<builtin = position>
shader.func @main() { shader.return }

// -----

// expected-note @below {{in entry point "main"}}
shader.entry_point "main" @main <tess_control, output_vertices = 4> interface [@v]
// expected-error @below {{output 'v' must be in an array of 4, found 3}}
shader.interface output @v : !shader.array<3 x f32> io<location = 0>
shader.func @main() { shader.return }

// -----

// expected-note @below {{in entry point "main"}}
shader.entry_point "main" @main <tess_eval> interface [@v]
// expected-error @below {{input 'v' of a tess_eval stage must be in an array of vertices}}
shader.interface input @v : f32 io<location = 0>
shader.func @main() { shader.return }

// -----

// expected-note @below {{in entry point "main"}}
shader.entry_point "main" @main <tess_eval> interface [@v]
// expected-error @below {{builtin 'primitive_id' cannot be in an array of vertices}}
shader.interface input @v : !shader.array<3 x !shader.struct<"" {"id" : ui32 io<builtin = primitive_id>}>>
shader.func @main() { shader.return }

// -----

// expected-note @below {{in entry point "main"}}
shader.entry_point "main" @main <tess_eval>
// expected-error @below {{must be in an array of 1 to 32 vertices}}
shader.func @main(%v: !shader.array<33 x f32> {shader.io = #shader.io<location = 0>}) {
  shader.unreachable
}

// -----

// expected-note @below {{in entry point "main"}}
shader.entry_point "main" @main <mesh, modes = [output_triangles], output_vertices = 3, output_primitives = 1> interface [@v]
// expected-error @below {{must be an array of 1, found 2}}
shader.interface output @v : !shader.array<2 x vector<3xui32>> io<builtin = primitive_triangle_indices>
shader.func @main() { shader.return }

// -----

// expected-note @below {{in entry point "main"}}
shader.entry_point "main" @main <mesh, modes = [output_triangles], output_vertices = 3, output_primitives = 1> interface [@v]
// expected-error @below {{needs the mode 'output_lines'}}
shader.interface output @v : !shader.array<1 x vector<2xui32>> io<builtin = primitive_line_indices>
shader.func @main() { shader.return }

// -----

// expected-note @below {{in entry point "main"}}
shader.entry_point "main" @main <vertex> interface [@v, @w]
shader.interface output @v : f32 io<builtin = point_size>
// expected-error @below {{builtin 'point_size' is an output twice}}
shader.interface output @w : f32 io<builtin = point_size>
shader.func @main() { shader.return }

// -----

// expected-note @below {{in entry point "main"}}
shader.entry_point "main" @main <vertex> interface [@v]
// expected-error @below {{input 'v' has neither a location nor a builtin}}
shader.interface input @v : f32
shader.func @main() { shader.return }

// -----

// expected-note @below {{in entry point "main"}}
shader.entry_point "main" @main <compute> interface [@v]
// expected-error @below {{input 'v' must be a builtin in a compute stage}}
shader.interface input @v : f32 io<location = 0>
shader.func @main() { shader.return }

// -----

// expected-note @below {{in entry point "main"}}
shader.entry_point "main" @main <vertex> interface [@v]
// expected-error @below {{must hold numbers, found 'i1'}}
shader.interface input @v : i1 io<location = 0>
shader.func @main() { shader.return }

// -----

// expected-note @below {{in entry point "main"}}
shader.entry_point "main" @main <vertex> interface [@v]
// expected-error @below {{does not end below location 4096}}
shader.interface input @v : !shader.array<5000 x f32> io<location = 0>
shader.func @main() { shader.return }

// -----

// expected-note @below {{in entry point "main"}}
shader.entry_point "main" @main <vertex> interface [@v]
// expected-error @below {{has a blend index, but is no fragment output}}
shader.interface output @v : f32 io<location = 0, index = 1>
shader.func @main() { shader.return }

// -----

// expected-note @below {{in entry point "main"}}
shader.entry_point "main" @main <vertex> interface [@v]
// expected-error @below {{does not fit its location from component 2}}
shader.interface input @v : vector<3xf32> io<location = 0, component = 2>
shader.func @main() { shader.return }

// -----

// expected-note @below {{in entry point "main"}}
shader.entry_point "main" @main <vertex> interface [@v, @w]
// expected-note @below {{'v' is here}}
shader.interface input @v : !shader.matrix<3 x vector<4xf32>> io<location = 0>
// expected-error @below {{input 'w' overlaps 'v' at location 2}}
shader.interface input @w : f32 io<location = 2, component = 3>
shader.func @main() { shader.return }

// -----

// expected-note @below {{in entry point "main"}}
shader.entry_point "main" @main <vertex>
// expected-error @below {{input 'b' overlaps 'a' at location 1}}
shader.func @main(%v: !shader.struct<"" {"a" : vector<3xf64> io<location = 0>, "b" : f32 io<location = 1>}>) {
  shader.unreachable
}

// -----

// Components and blend sources share a location.
shader.entry_point "main" @main <fragment> interface [@a, @b, @c, @d]
shader.interface input @a : vector<3xf32> io<location = 0>
shader.interface input @b : f32 io<location = 0, component = 3>
shader.interface output @c : vector<4xf32> io<location = 0>
shader.interface output @d : vector<4xf32> io<location = 0, index = 1>
shader.func @main() { shader.return }

// -----

// expected-note @below {{in entry point "main"}}
shader.entry_point "main" @main <vertex> interface [@v]
// expected-error @below {{variable 'v' mixes builtins and locations}}
shader.interface output @v : !shader.struct<"" {"a" : f32 io<location = 0>, "b" : f32 io<builtin = point_size>}>
shader.func @main() { shader.return }

// -----

// expected-note @below {{in entry point "main"}}
shader.entry_point "main" @main <vertex> interface [@v]
// expected-error @below {{is in a nested struct of a variable}}
shader.interface output @v : !shader.struct<"" {"a" : !shader.struct<"" {"b" : f32 io<builtin = point_size>}>}>
shader.func @main() { shader.return }

// -----

// expected-note @below {{in entry point "main"}}
shader.entry_point "main" @main <tess_eval> interface [@v]
// expected-error @below {{has an array of vertices inside a struct}}
shader.interface input @v : !shader.struct<"" {"a" : !shader.array<3 x f32>}> io<location = 0>
shader.func @main() { shader.return }

// -----

// expected-note @below {{in entry point "main"}}
shader.entry_point "main" @main <geometry, modes = [triangles, output_points], output_vertices = 1>
// expected-error @below {{a geometry stage gives its outputs through variables, not a signature}}
shader.func @main() -> (f32 {shader.io = #shader.io<location = 0>}) {
  shader.unreachable
}

// -----

!S0 = !shader.struct<"" {"" : f32, "" : f32, "" : f32}>
!S1 = !shader.struct<"" {"" : !S0, "" : !S0, "" : !S0}>
!S2 = !shader.struct<"" {"" : !S1, "" : !S1, "" : !S1}>
!S3 = !shader.struct<"" {"" : !S2, "" : !S2, "" : !S2}>
!S4 = !shader.struct<"" {"" : !S3, "" : !S3, "" : !S3}>
!S5 = !shader.struct<"" {"" : !S4, "" : !S4, "" : !S4}>
!S6 = !shader.struct<"" {"" : !S5, "" : !S5, "" : !S5}>
!S7 = !shader.struct<"" {"" : !S6, "" : !S6, "" : !S6}>
// expected-note @below {{in entry point "main"}}
shader.entry_point "main" @main <vertex>
// expected-error @below {{'v' has more than 4096 members}}
shader.func @main(%v: !S7 {shader.name = "v"}) {
  shader.unreachable
}
