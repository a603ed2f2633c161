// RUN: shader-translate %s --export-spirv --split-input-file --verify-diagnostics -o /dev/null

// expected-error @below {{the module has no entry point}}
module attributes {shader.decorated} {}

// -----

module attributes {shader.decorated} {
  // expected-error @below {{a compute stage needs a workgroup_size}}
  shader.entry_point "main" @main <compute>
  shader.func @main() { shader.return }
}

// -----

module attributes {shader.decorated} {
  shader.entry_point "main" @main <compute, workgroup_size = array<i32: 1>>
  // expected-error @below {{two entry points of one stage are named 'main'}}
  shader.entry_point "main" @main <compute, workgroup_size = array<i32: 1>>
  shader.func @main() { shader.return }
}

// -----

module attributes {shader.decorated} {
  shader.entry_point "main" @main <compute, workgroup_size = array<i32: 1>>
  // expected-error @below {{SPIR-V keeps OpenCL kernels apart}}
  shader.entry_point "other" @main <kernel>
  shader.func @main() { shader.return }
}

// -----

module attributes {shader.decorated} {
  shader.entry_point "main" @main <compute, workgroup_size = array<i32: 1>> interface [@v]
  // expected-error @below {{cannot initialise this variable in the workgroup space}}
  shader.global workgroup @v : f32 = 1.0 : f32
  shader.func @main() { shader.return }
}

// -----

module attributes {shader.decorated} {
  shader.entry_point "main" @main <compute, workgroup_size = array<i32: 1>> interface [@v]
  // expected-error @below {{is not a specialisation constant of 32 bits}}
  shader.global private @v : !shader.array<@main x f32>
  shader.func @main() { shader.return }
}

// -----

module attributes {shader.decorated} {
  shader.entry_point "main" @main <compute, workgroup_size = array<i32: 1>>
  shader.func @main() { shader.return }
  shader.spec_constant @half : f32 {
    %x = shader.constant 0.5 : f32
    // expected-error @below {{cannot compute a specialisation constant with OpFMul}}
    %y = shader.mul %x, %x : f32
    shader.yield %y : f32
  }
}

// -----

module attributes {shader.decorated} {
  shader.entry_point "main" @main <compute, workgroup_size = array<i32: 1>>
  shader.func @main() {
    %x = shader.undef : f64
    // expected-error @below {{SPIR-V has no sin of 'f64'}}
    %y = shader.intrinsic sin(%x) : (f64) -> f64
    shader.return
  }
}

// -----

module attributes {shader.decorated} {
  shader.entry_point "main" @main <compute, workgroup_size = array<i32: 1>>
  shader.func @main() {
    %i = shader.undef : ui32
    // expected-error @below {{the last operand of quad_swap must be a constant}}
    %y = shader.intrinsic quad_swap(%i, %i) : (ui32, ui32) -> ui32
    shader.return
  }
}

// -----

module attributes {shader.decorated} {
  shader.entry_point "main" @main <compute, workgroup_size = array<i32: 1>>
  shader.func @main() {
    %c = shader.undef : i1
    %p = shader.var : <f32, function>
    // expected-error @below {{cannot keep or choose a pointer in the function space}}
    %q = shader.select %c, %p, %p : i1, !shader.ptr<f32, function>
    shader.return
  }
}
