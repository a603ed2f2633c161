// RUN: shader-opt %s --split-input-file --verify-diagnostics | shader-opt --split-input-file | FileCheck %s

!Out = !shader.struct<"Out" {"position" : vector<4xf32>}>
// CHECK: msl.annotate !Out ["position, invariant"]
msl.annotate !Out ["position, invariant"]
// CHECK: msl.argument uniform @sizes : !shader.array<? x ui32> #msl.slot<buffer, 25>
msl.argument uniform @sizes : !shader.array<? x ui32> #msl.slot<buffer, 25>
// CHECK: #msl.slots<texture = 2, sampler = 1>
shader.resource handle @t : !shader.sampled_image<<f32, d2>> {msl.slots = #msl.slots<texture = 2, sampler = 1>}
shader.func @f(%v: !msl.packed<vector<3xf32>>) {
  // CHECK: msl.repack %arg0 : !msl.packed<vector<3xf32>> to vector<3xf32>
  %0 = msl.repack %v : !msl.packed<vector<3xf32>> to vector<3xf32>
  shader.return
}

// -----

// expected-error @+1 {{expected 1 attributes, found 0}}
msl.annotate !shader.struct<"Out" {"x" : f32}> []

// -----

// expected-error @+1 {{a slot or a list of Metal attributes}}
msl.argument uniform @x : f32 "buffer(0)]] int y [[flat"

// -----

// expected-error @+1 {{expected two to four numbers}}
!Bools = !msl.packed<vector<2xi1>>

// -----

shader.func @f(%v: vector<2xf32>) {
  // expected-error @+1 {{cannot turn}}
  %0 = msl.repack %v : vector<2xf32> to !msl.packed<vector<3xf32>>
  shader.return
}

// -----

// expected-error @+1 {{"msl.qualifier" cannot be "int x;"}}
shader.func @f() attributes {msl.qualifier = "int x;"} {
  shader.return
}

// -----

// expected-error @+1 {{no MSL option 'argumentBuffer' takes such a value}}
module attributes {msl.options = {argumentBuffer}} {}

// -----

// expected-error @+1 {{no MSL option 'vertexLayout' is a list of such entries}}
module attributes {msl.options = {vertexLayout = [#msl.binding<set = 0, binding = 0>]}} {}

// -----

// expected-error @+1 {{unknown attribute "msl.precice"}}
module attributes {msl.precice} {}
