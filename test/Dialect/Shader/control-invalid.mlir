// RUN: shader-opt %s --split-input-file --verify-diagnostics

shader.func @f(%k: si32) {
  // expected-error @below {{needs one list of values for each region}}
  "shader.switch"(%k) <{values = []}> ({
    shader.yield
  }) : (si32) -> ()
  shader.return
}

// -----

shader.func @f(%k: si32) {
  // expected-error @below {{default_index is not that of a region}}
  "shader.switch"(%k) <{values = [array<i64: 1>], default_index = 1 : i32}> ({
    shader.yield
  }) : (si32) -> ()
  shader.return
}

// -----

shader.func @f(%k: si32) {
  // expected-error @below {{region 0 has no value}}
  "shader.switch"(%k) <{values = [array<i64>]}> ({
    shader.yield
  }) : (si32) -> ()
  shader.return
}

// -----

shader.func @f(%k: ui8) {
  // expected-error @below {{256 does not fit 'ui8'}}
  shader.switch %k : ui8
  case 256 { shader.yield }
  shader.return
}

// -----

shader.func @f(%k: si32) {
  // expected-error @below {{lists 1 twice}}
  shader.switch %k : si32
  case 1 { shader.yield }
  case 2, 1 { shader.yield }
  shader.return
}

// -----

shader.func @f(%k: si32) {
  shader.switch %k : si32
  case 1 {
    // expected-error @below {{must end a region of a switch that has a next one}}
    shader.fallthrough
  }
  shader.return
}

// -----

shader.func @f() {
  // expected-error @below {{cannot end a function}}
  shader.yield
}

// -----

shader.func @f(%b: i1) {
  shader.if %b {
    // expected-error @below {{has a value, which 'shader.if' does not take}}
    shader.yield %b : i1
  }
  shader.return
}

// -----

shader.func @f() -> f32 {
  // expected-error @below {{does not match '() -> f32'}}
  shader.return
}

// -----

shader.func @f() {
  shader.loop {
    shader.yield
  } continuing {
    // expected-error @below {{cannot be in a continuing region}}
    shader.return
  }
  shader.return
}

// -----

shader.func @f() {
  shader.loop {
    shader.yield
  } continuing {
    // expected-error @below {{cannot be in a continuing region}}
    shader.discard
  }
  shader.return
}

// -----

shader.loop {
  // expected-error @below {{must be in a function}}
  shader.discard
}

// -----

shader.func @f(%b: i1) {
  shader.if %b {
    // expected-error @below {{must be in a loop or switch}}
    shader.break
  }
  shader.return
}

// -----

shader.func @f(%k: si32) {
  shader.switch %k : si32
  case 1 {
    // expected-error @below {{must be in the body of a loop}}
    shader.continue
  }
  shader.return
}

// -----

shader.func @f() {
  shader.loop {
    shader.yield
  } continuing {
    // expected-error @below {{must be in the body of a loop}}
    shader.continue
  }
  shader.return
}

// -----

shader.func @steps_past_its_limit() {
  // expected-error @+1 {{never ends}}
  shader.counted_loop "i" from 0 : si32 while ne 5 : si32 step 2 : si32 {
  ^body(%i: si32):
    shader.yield
  }
  shader.return
}
