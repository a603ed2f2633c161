// RUN: shader-opt %s --split-input-file --verify-diagnostics

shader.func @f(%s: !shader.sampled_image<<f32, d2>>, %c: vector<2xf32>, %x: f32) {
  // expected-error @below {{takes one of a bias, a level and two gradients}}
  %0 = shader.sample %s[%c] bias(%x : f32) lod(%x : f32) : <<f32, d2>>, vector<2xf32> -> vector<4xf32>
  shader.return
}

// -----

shader.func @f(%s: !shader.sampled_image<<f32, d2>>, %c: vector<2xf32>) {
  // expected-error @below {{takes one of a bias, a level and two gradients}}
  %0 = shader.sample %s[%c] dx(%c : vector<2xf32>) : <<f32, d2>>, vector<2xf32> -> vector<4xf32>
  shader.return
}

// -----

shader.func @f(%s: !shader.sampled_image<<f32, d2>>, %c: vector<2xf32>, %x: f32) {
  // expected-error @below {{expected 2 components in the gradient}}
  %0 = shader.sample %s[%c] dx(%x : f32) dy(%x : f32) : <<f32, d2>>, vector<2xf32> -> vector<4xf32>
  shader.return
}

// -----

shader.func @f(%s: !shader.sampled_image<<f32, d2, flags = multisampled>>, %c: vector<2xf32>) {
  // expected-error @below {{cannot be sampled}}
  %0 = shader.sample %s[%c] : <<f32, d2, flags = multisampled>>, vector<2xf32> -> vector<4xf32>
  shader.return
}

// -----

shader.func @f(%s: !shader.sampled_image<<f32, d3>>, %c: vector<3xf32>, %x: f32) {
  // expected-error @below {{holds no depth to compare}}
  %0 = shader.sample %s[%c] reference(%x : f32) : <<f32, d3>>, vector<3xf32> -> f32
  shader.return
}

// -----

shader.func @f(%s: !shader.sampled_image<<f32, d2, flags = arrayed>>, %c: vector<2xf32>) {
  // expected-error @below {{expected 3 components in the coordinate}}
  %0 = shader.sample %s[%c] : <<f32, d2, flags = arrayed>>, vector<2xf32> -> vector<4xf32>
  shader.return
}

// -----

shader.func @f(%s: !shader.sampled_image<<f32, cube>>, %c: vector<3xf32>, %i: si32) {
  // expected-error @below {{a cube takes no offset}}
  %0 = shader.sample %s[%c] offset(%i : si32) : <<f32, cube>>, vector<3xf32> -> vector<4xf32>
  shader.return
}

// -----

shader.func @f(%s: !shader.sampled_image<<f32, d2>>, %c: vector<2xf32>, %i: si32) {
  // expected-error @below {{expected 2 components in the offset}}
  %0 = shader.sample %s[%c] offset(%i : si32) : <<f32, d2>>, vector<2xf32> -> vector<4xf32>
  shader.return
}

// -----

shader.func @f(%s: !shader.sampled_image<<ui32, d2>>, %c: vector<2xf32>) {
  // expected-error @below {{does not hold}}
  %0 = shader.sample %s[%c] : <<ui32, d2>>, vector<2xf32> -> vector<4xf32>
  shader.return
}

// -----

shader.func @f(%s: !shader.sampled_image<<f32, d2>>, %c: vector<2xf32>, %x: f32) {
  // expected-error @below {{expected 1 components in the texel}}
  %0 = shader.sample %s[%c] reference(%x : f32) : <<f32, d2>>, vector<2xf32> -> vector<4xf32>
  shader.return
}

// -----

shader.func @f(%s: !shader.sampled_image<<f32, d2>>, %c: vector<2xf32>) {
  // expected-error @below {{takes either a component or a reference}}
  %0 = shader.gather %s[%c] : <<f32, d2>>, vector<2xf32> -> vector<4xf32>
  shader.return
}

// -----

shader.func @f(%s: !shader.sampled_image<<f32, d3>>, %c: vector<3xf32>, %i: si32) {
  // expected-error @below {{cannot gather from a d3 image}}
  %0 = shader.gather %s[%c] component(%i : si32) : <<f32, d3>>, vector<3xf32> -> vector<4xf32>
  shader.return
}

// -----

shader.func @f(%m: !shader.image<f32, d2>, %c: vector<2xsi32>, %i: si32) {
  // expected-error @below {{a sample goes with a multisampled image}}
  %0 = shader.image_load %m[%c] sample(%i : si32) : <f32, d2>, vector<2xsi32> -> vector<4xf32>
  shader.return
}

// -----

shader.func @f(%m: !shader.image<f32, d2>, %i: si32) {
  // expected-error @below {{expected 2 components in the coordinate}}
  %0 = shader.image_load %m[%i] : <f32, d2>, si32 -> vector<4xf32>
  shader.return
}

// -----

shader.func @f(%m: !shader.image<f32, d2>, %c: vector<2xsi32>, %t: vector<4xf32>) {
  // expected-error @below {{is not a storage image}}
  shader.image_store %m[%c], %t : <f32, d2>, vector<2xsi32>, vector<4xf32>
  shader.return
}

// -----

shader.func @f(%p: !shader.ptr<!shader.image<ui32, d1, flags = storage>, handle>, %i: si32) {
  // expected-error @below {{does not point into}}
  %0 = shader.texel_pointer %p[%i] : <!shader.image<ui32, d1, flags = storage>, handle>, si32 -> <si32, image>
  shader.return
}
