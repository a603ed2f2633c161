// RUN: shader-opt %s --split-input-file --verify-diagnostics

// expected-error @below {{'v' has an impossible layout: 'b' at offset 4 overlaps 'a'}}
shader.resource storage @v
    : !shader.struct<"" {"a" : vector<2xf32> offset(0), "b" : f32 offset(4)}>

// -----

// expected-error @below {{'a' needs an offset that is a multiple of 4, not 2}}
shader.resource storage @v : !shader.struct<"" {"a" : f32 offset(2)}>

// -----

// A member may start in the padding of the one before, and come first.
shader.resource uniform @v : !shader.struct<"" {
  "b" : f32 offset(20),
  "a" : !shader.array<2 x f32, stride = 16> offset(0)}>

// -----

// The stride that a uniform buffer would get is 16.
// expected-error @below {{'b' at offset 8 overlaps 'a'}}
shader.resource uniform @v : !shader.struct<"" {
  "a" : !shader.array<2 x f32> offset(0), "b" : f32 offset(8)}>

// -----

// expected-error @below {{an element of an array ends in a runtime array}}
shader.resource storage @v : !shader.struct<"" {
  "a" : !shader.array<2 x !shader.struct<"" {"b" : !shader.array<? x f32>}>>}>

// -----

// expected-error @below {{'v' cannot hold an image or sampler in the workgroup space}}
shader.global workgroup @v : !shader.array<2 x !shader.sampler>

// -----

// expected-error @below {{'v' is a subpass input, which has no layers}}
shader.resource handle @v : !shader.image<f32, subpass, flags = arrayed>
