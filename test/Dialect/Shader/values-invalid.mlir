// RUN: shader-opt %s --split-input-file --verify-diagnostics

shader.func @f() {
  // expected-error @below {{is not a constant of type}}
  %0 = shader.constant [1.0 : f32] : !shader.array<2 x f32>
  shader.return
}

// -----

shader.func @f() {
  // expected-error @below {{is not a constant of type}}
  %0 = shader.constant [1.0 : f32, 2 : si32] : !shader.array<2 x f32>
  shader.return
}

// -----

shader.func @f() {
  // expected-error @below {{is not a constant of type}}
  %0 = shader.constant zero : !shader.sampler
  shader.return
}

// -----

shader.func @f(%b: i1) {
  // expected-error @below {{must be scalar or vector of numbers}}
  %0 = shader.add %b, %b : i1
  shader.return
}

// -----

shader.func @f(%x: f32) {
  // expected-error @below {{must be scalar or vector of integers}}
  %0 = shader.xor %x, %x : f32
  shader.return
}

// -----

shader.func @f(%v: vector<2xui32>, %n: ui32) {
  // expected-error @below {{differ in their number of components}}
  %0 = shader.shl %v, %n : vector<2xui32>, ui32
  shader.return
}

// -----

shader.func @f(%m: !shader.matrix<2 x vector<3xf32>>, %v: vector<3xf32>) {
  // expected-error @below {{times 'vector<3xf32>' is not 'vector<3xf32>'}}
  %0 = shader.product %m, %v : !shader.matrix<2 x vector<3xf32>>, vector<3xf32> -> vector<3xf32>
  shader.return
}

// -----

shader.func @f(%b: i1) {
  // expected-error @below {{'i1' has no order}}
  %0 = shader.compare lt %b, %b : i1
  shader.return
}

// -----

shader.func @f(%b: vector<2xi1>, %v: vector<3xf32>) {
  // expected-error @below {{differ in their number of components}}
  %0 = shader.select %b, %v, %v : vector<2xi1>, vector<3xf32>
  shader.return
}

// -----

shader.func @f(%x: f32) {
  // expected-error @below {{cannot turn 'f32' into 'vector<2xf32>'}}
  %0 = shader.convert %x : f32 to vector<2xf32>
  shader.return
}

// -----

shader.func @f(%x: f32) {
  // expected-error @below {{cannot turn 'f32' into 'ui16'}}
  %0 = shader.bitcast %x : f32 to ui16
  shader.return
}

// -----

shader.func @f(%p: !shader.ptr<f32, storage>) {
  // expected-error @below {{cannot turn}}
  %0 = shader.bitcast %p : !shader.ptr<f32, storage> to ui64
  shader.return
}

// -----

shader.func @f(%p: !shader.ptr<f32, storage>) {
  // expected-error @below {{cannot turn}}
  %0 = shader.bitcast %p : !shader.ptr<f32, storage> to !shader.ptr<f32, private>
  shader.return
}

// -----

shader.func @f(%a: !shader.array<2 x f32>) {
  // expected-error @below {{cannot turn}}
  %0 = shader.relayout %a : !shader.array<2 x f32> to !shader.array<2 x si32>
  shader.return
}

// -----

shader.func @f(%x: f32, %i: si32) {
  // expected-error @below {{'si32' cannot be a part of}}
  %0 = shader.construct %x, %i : (f32, si32) -> vector<2xf32>
  shader.return
}

// -----

shader.func @f(%x: f32) {
  // expected-error @below {{expected 3 parts, found 2}}
  %0 = shader.construct %x, %x : (f32, f32) -> vector<3xf32>
  shader.return
}

// -----

shader.func @f(%x: f32) {
  // expected-error @below {{cannot build 'f32'}}
  %0 = shader.construct %x : (f32) -> f32
  shader.return
}

// -----

shader.func @f(%x: f32) {
  // expected-error @below {{is not 'f32'}}
  %0 = shader.construct %x, %x : (f32, f32) -> !shader.matrix<2 x vector<3xf32>>
  shader.return
}

// -----

shader.func @f(%v: vector<2xf32>) {
  // expected-error @below {{part 0 of 'vector<2xf32>' is not 'si32'}}
  %0 = "shader.extract"(%v) <{index = 0}> : (vector<2xf32>) -> si32
  shader.return
}

// -----

shader.func @f(%v: vector<2xf32>, %x: f32) {
  // expected-error @below {{part 2 of 'vector<2xf32>' is not 'f32'}}
  %0 = "shader.insert"(%x, %v) <{index = 2}> : (f32, vector<2xf32>) -> vector<2xf32>
  shader.return
}

// -----

shader.func @f(%v: vector<2xf32>) {
  // expected-error @below {{expected 3 components, found 2}}
  %0 = shader.swizzle %v [0, 1] : vector<2xf32> -> vector<3xf32>
  shader.return
}

// -----

shader.func @f(%v: vector<2xf32>) {
  // expected-error @below {{part 2 of}}
  %0 = shader.swizzle %v [0, 2] : vector<2xf32> -> vector<2xf32>
  shader.return
}

// -----

shader.func @f(%a0: f32) {
  // expected-error @below {{expected intrinsic}}
  // expected-error @below {{unknown intrinsic}}
  %0 = shader.intrinsic noise(%a0) : (f32) -> f32
  shader.return
}

// -----

shader.func @f(%a0: f32) {
  // expected-error @below {{pow takes 2 operands and gives 1 results}}
  %0 = shader.intrinsic pow(%a0) : (f32) -> f32
  shader.return
}

// -----

shader.func @f(%a0: f32, %a1: f16) {
  // expected-error @below {{operand 1 of pow cannot be 'f16'}}
  %0 = shader.intrinsic pow(%a0, %a1) : (f32, f16) -> f32
  shader.return
}

// -----

shader.func @f(%a0: ui32) {
  // expected-error @below {{operand 0 of abs cannot be 'ui32'}}
  %0 = shader.intrinsic abs(%a0) : (ui32) -> ui32
  shader.return
}

// -----

shader.func @f(%a0: vector<2xf32>, %a1: vector<2xf32>) {
  // expected-error @below {{operand 0 of cross cannot be}}
  %0 = shader.intrinsic cross(%a0, %a1) : (vector<2xf32>, vector<2xf32>) -> vector<2xf32>
  shader.return
}

// -----

shader.func @f(%a0: vector<2xf32>) {
  // expected-error @below {{result 0 of length cannot be}}
  %0 = shader.intrinsic length(%a0) : (vector<2xf32>) -> vector<2xf32>
  shader.return
}

// -----

shader.func @f(%a0: vector<2xf32>) {
  // expected-error @below {{result 0 of is_nan cannot be}}
  %0 = shader.intrinsic is_nan(%a0) : (vector<2xf32>) -> i1
  shader.return
}

// -----

shader.func @f(%a0: !shader.matrix<2 x vector<3xf32>>) {
  // expected-error @below {{operand 0 of determinant cannot be}}
  %0 = shader.intrinsic determinant(%a0) : (!shader.matrix<2 x vector<3xf32>>) -> f32
  shader.return
}

// -----

shader.func @f(%a0: !shader.matrix<2 x vector<3xf32>>) {
  // expected-error @below {{result 0 of transpose cannot be}}
  %0 = shader.intrinsic transpose(%a0) : (!shader.matrix<2 x vector<3xf32>>) -> !shader.matrix<2 x vector<3xf32>>
  shader.return
}

// -----

shader.func @f(%a0: vector<3xf32>, %a1: vector<3xf32>) {
  // expected-error @below {{operand 1 of outer_product cannot be}}
  %0 = shader.intrinsic outer_product(%a0, %a1) : (vector<3xf32>, vector<3xf32>) -> !shader.matrix<2 x vector<3xf32>>
  shader.return
}

// -----

shader.func @f(%a0: vector<2xf32>) {
  // expected-error @below {{result 0 of pack_half2x16 cannot be 'si32'}}
  %0 = shader.intrinsic pack_half2x16(%a0) : (vector<2xf32>) -> si32
  shader.return
}

// -----

shader.func @f(%a0: !shader.image<f32, d2>) {
  // expected-error @below {{result 0 of image_size cannot be}}
  %0 = shader.intrinsic image_size(%a0) : (!shader.image<f32, d2>) -> vector<3xsi32>
  shader.return
}

// -----

shader.func @f(%a0: !shader.ptr<f32, function>) {
  // expected-error @below {{operand 0 of interpolate_at_centroid cannot be}}
  %0 = shader.intrinsic interpolate_at_centroid(%a0) : (!shader.ptr<f32, function>) -> f32
  shader.return
}

// -----

shader.func @f(%a0: !shader.ray_query) {
  // expected-error @below {{operand 0 of ray_query_proceed cannot be}}
  %0 = shader.intrinsic ray_query_proceed(%a0) : (!shader.ray_query) -> i1
  shader.return
}
