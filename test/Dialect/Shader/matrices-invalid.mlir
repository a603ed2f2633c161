// RUN: shader-opt %s --split-input-file --verify-diagnostics

// expected-error @below {{a cooperative matrix holds numbers, not 'i1'}}
!M = !shader.cooperative_matrix<8 x 8 x i1, a>

// -----

// expected-error @below {{a cooperative matrix cannot be empty}}
!M = !shader.cooperative_matrix<0 x 8 x f32, a>

// -----

// expected-error @below {{cannot hold a cooperative matrix in the workgroup space}}
shader.global workgroup @m : !shader.cooperative_matrix<8 x 8 x f32, a>

// -----

shader.func @f(%p: !shader.ptr<f32, uniform>, %n: ui32) {
  // expected-error @below {{cannot work in the uniform space}}
  %m = shader.matrix_load %p stride %n : ui32 layout %n : ui32 : <f32, uniform> -> <8 x 8 x f32, a>
  shader.return
}

// -----

shader.func @f(%p: !shader.ptr<i1, workgroup>, %n: ui32) {
  // expected-error @below {{expected a pointer to numbers, found 'i1'}}
  %m = shader.matrix_load %p stride %n : ui32 layout %n : ui32 : <i1, workgroup> -> <8 x 8 x f32, a>
  shader.return
}

// -----

shader.func @f(%p: !shader.ptr<f32, storage>, %m: !shader.cooperative_matrix<8 x 8 x f32, a>) {
  %two = shader.constant 2 : ui32
  // expected-error @below {{the layout must be by rows or by columns}}
  shader.matrix_store %p, %m stride %two : ui32 layout %two : ui32 : <f32, storage>, <8 x 8 x f32, a>
  shader.return
}

// -----

shader.func @f(%a: !shader.cooperative_matrix<8 x 16 x f32, a>, %b: !shader.cooperative_matrix<8 x 8 x f32, b>,
               %c: !shader.cooperative_matrix<8 x 8 x f32, accumulator>) {
  // expected-error @below {{is not}}
  %d = shader.matrix_mul_add %a, %b, %c : <8 x 16 x f32, a>, <8 x 8 x f32, b>,
      <8 x 8 x f32, accumulator> -> <8 x 8 x f32, accumulator>
  shader.return
}

// -----

shader.func @f(%a: !shader.cooperative_matrix<8 x 8 x si8, a>, %b: !shader.cooperative_matrix<8 x 8 x f32, b>,
               %c: !shader.cooperative_matrix<8 x 8 x f32, accumulator>) {
  // expected-error @below {{cannot mix integers and floats}}
  %d = shader.matrix_mul_add %a, %b, %c : <8 x 8 x si8, a>, <8 x 8 x f32, b>,
      <8 x 8 x f32, accumulator> -> <8 x 8 x f32, accumulator>
  shader.return
}

// -----

!M = !shader.cooperative_matrix<8 x 8 x f32, a>
shader.func @f(%m: !M) {
  // expected-error @below {{expected 2 operands, found 1}}
  %n = shader.elementwise add %m : (!M) -> !M
  shader.return
}

// -----

!M = !shader.cooperative_matrix<8 x 8 x bf16, a>
shader.func @f(%m: !M) {
  // expected-error @below {{cannot compute with bf16}}
  %n = shader.elementwise neg %m : (!M) -> !M
  shader.return
}

// -----

!M = !shader.cooperative_matrix<8 x 8 x f32, a>
shader.func @f(%m: !M) {
  // expected-error @below {{bitcast cannot make}}
  %n = shader.elementwise bitcast %m : (!M) -> !shader.cooperative_matrix<8 x 8 x f16, a>
  shader.return
}

// -----

shader.spec_constant @size : ui32 {
  // expected-error @below {{'f32' is not a descriptor}}
  %size = shader.size_of f32 : ui32
  shader.yield %size : ui32
}

// -----

// expected-error @below {{the heap of resources cannot hold}}
shader.resource handle @heap : !shader.array<? x !shader.sampler> heap<resources, 8 : i32>

// -----

// expected-error @below {{a view of a heap is an unsized array with a stride}}
shader.resource handle @heap : !shader.array<2 x !shader.sampler> heap<samplers, 8 : i32>

// -----

// expected-error @below {{@missing is not a 32-bit integer constant}}
shader.resource handle @heap : !shader.array<? x !shader.sampler> heap<samplers, @missing>

// -----

// expected-error @below {{the stride of a heap must be from 1 to 2147483647, found 0}}
shader.resource handle @heap : !shader.array<? x !shader.sampler> heap<samplers, 0 : i32>
