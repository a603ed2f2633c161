// RUN: shader-opt %s --split-input-file --verify-diagnostics

shader.func @text_is_not_a_name() {
  // expected-error @+1 {{that is a name}}
  syntax.call "f(); g"() : () -> ()
  shader.return
}

// -----

// expected-error @+1 {{expected the name of a type}}
!Type = !syntax.named<"int; int">

// -----

shader.func @method_without_object() {
  // expected-error @+1 {{a method needs an object}}
  syntax.call method "f"() : () -> ()
  shader.return
}

// -----

shader.func @repeated_component(%v: !shader.ptr<vector<4xf32>, function>) {
  // expected-error @+1 {{expected distinct components}}
  %xx = syntax.components %v [0, 0] : <vector<4xf32>, function> -> <vector<2xf32>, function>
  shader.return
}

// -----

shader.func @components_of_another_type(%v: !shader.ptr<vector<4xf32>, function>) {
  // expected-error @+1 {{result cannot be}}
  %xy = syntax.components %v [0, 1] : <vector<4xf32>, function> -> <vector<3xf32>, function>
  shader.return
}

// -----

shader.func @arm_of_another_type(%c: i1, %x: f32) {
  // expected-error @+1 {{expected a region to yield 'f32'}}
  %y = syntax.conditional %c -> f32 { shader.yield %x : f32 } else { shader.yield %c : i1 }
  shader.return
}

// -----

shader.func @statement_in_an_arm(%c: i1, %x: f32) {
  %y = syntax.conditional %c -> f32 { shader.yield %x : f32 } else {
    // expected-error @+1 {{is a statement inside an expression}}
    %t = syntax.let %x : f32
    shader.yield %t : f32
  }
  shader.return
}

// -----

shader.func @counter_outlives_its_loop() -> f32 {
  %i = shader.var : <f32, function>
  // expected-error @+1 {{the counter must be a variable of this loop alone}}
  syntax.for %i : !shader.ptr<f32, function> do { shader.break }
  %x = shader.load %i : <f32, function>
  shader.return %x : f32
}

// -----

shader.func @branch_in_a_step(%c: i1) {
  syntax.for step {
    // expected-error @+1 {{cannot be in the step of a loop}}
    shader.if %c { shader.yield }
    shader.yield
  } do { shader.break }
  shader.return
}
