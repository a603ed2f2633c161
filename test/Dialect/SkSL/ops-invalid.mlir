// RUN: shader-opt %s --split-input-file --verify-diagnostics

shader.func @mixed_types() {
  // expected-error @+1 {{start, limit and step must all be si32 or all be f32}}
  shader.counted_loop "i" from 0 : si32 while lt 5.0 : f32 step 1 : si32 {
  ^body(%i: si32):
    shader.yield
  }
  shader.return
}

// -----

shader.func @no_index() {
  // expected-error @+1 {{expected one index of type 'si32'}}
  shader.counted_loop "i" from 0 : si32 while lt 5 : si32 step 1 : si32 {
    shader.yield
  }
  shader.return
}

// -----

shader.func @unknown_helper() {
  // expected-error @+1 {{there is no helper 'x(); y'}}
  %0 = syntax.helper "x(); y"() : () -> f32
  shader.return
}

// -----

shader.func @wrong_operand(%x: f32) {
  // expected-error @+1 {{does not match the types of 'bit'}}
  %0 = syntax.helper "bit"(%x) : (f32) -> si32
  shader.return
}
