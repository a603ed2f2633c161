// RUN: shader-opt %s --split-input-file --verify-diagnostics

// expected-error @below {{a matrix has two to four columns}}
shader.global private @g : !shader.matrix<5 x vector<2xf32>>

// -----

// expected-error @below {{a matrix has two to four columns}}
shader.global private @g : !shader.matrix<2 x vector<2xsi32>>

// -----

// expected-error @below {{'i32' is not a shader type}}
shader.global private @g : !shader.ptr<i32, physical>

// -----

// expected-error @below {{'vector<5xf32>' is not a shader type}}
shader.global private @g : !shader.array<2 x vector<5xf32>>

// -----

// expected-error @below {{'index' is not a shader type}}
shader.global private @g : !shader.struct<"S" {"a" : index}>

// -----

// expected-error @below {{an array cannot be empty}}
shader.global private @g : !shader.array<0 x f32>

// -----

// expected-error @below {{a runtime array cannot be an element}}
shader.global private @g : !shader.array<2 x !shader.array<? x f32>>

// -----

// expected-error @below {{either all members have an offset or none has}}
shader.global private @g : !shader.struct<"S" {"a" : f32 offset(0), "b" : f32}>

// -----

// expected-error @below {{only the last member can be a runtime array}}
shader.global private @g : !shader.struct<"S" {"a" : !shader.array<? x f32>, "b" : f32}>

// -----

// expected-error @below {{unknown qualifier 'packed'}}
shader.global private @g : !shader.struct<"S" {"a" : f32 packed}>

// -----

// expected-error @below {{an image holds numbers}}
shader.global private @g : !shader.image<i1, d2>

// -----

// expected-error @below {{a multisampled image has two dimensions}}
shader.global private @g : !shader.image<f32, d3, flags = multisampled>

// -----

// expected-error @below {{a buffer image has no layers}}
shader.global private @g : !shader.image<f32, buffer, flags = arrayed>

// -----

// expected-error @below {{a builtin has no location}}
module attributes {shader.x = #shader.io<builtin = position, location = 0>} {}

// -----

// expected-error @below {{expected a component from 0 to 3, found 4}}
module attributes {shader.x = #shader.io<component = 4>} {}

// -----

// expected-error @below {{expected a blend index of 0 or 1, found 2}}
module attributes {shader.x = #shader.io<index = 2>} {}

// -----

// expected-error @below {{float controls come in pairs}}
module attributes {shader.x = #shader.model<vertex, float_controls = [1]>} {}

// -----

// expected-error @below {{a vertex stage has no workgroup size}}
module attributes {shader.x = #shader.model<vertex, workgroup_size = array<i32: 1>>} {}

// -----

// expected-error @below {{one to three positive numbers}}
module attributes {shader.x = #shader.model<compute, workgroup_size = array<i32: 8, 0>>} {}
