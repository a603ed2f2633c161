// RUN: shader-opt %s --split-input-file --verify-diagnostics

// expected-error @below {{mode 'early_fragment_tests' does not exist in vertex stages, only in fragment stages}}
shader.entry_point "main" @main <vertex, modes = [early_fragment_tests]>
shader.func @main() { shader.return }

// -----

// expected-error @below {{expected one depth promise, found 2}}
shader.entry_point "main" @main <fragment, modes = [depth_less, depth_greater]>
shader.func @main() { shader.return }

// -----

// expected-error @below {{expected one input primitive, found 0}}
shader.entry_point "main" @main <geometry, modes = [output_points]>
shader.func @main() { shader.return }

// -----

// expected-error @below {{expected one output primitive, found 0}}
shader.entry_point "main" @main <mesh>
shader.func @main() { shader.return }

// -----

// expected-error @below {{parameter 'output_vertices' does not exist in compute stages, only in tess_control, tess_eval, geometry and mesh stages}}
shader.entry_point "main" @main <compute, output_vertices = 3>
shader.func @main() { shader.return }

// -----

// expected-error @below {{@v is not a function that takes and returns nothing}}
shader.entry_point "main" @main <vertex> {shader.initializer = @v}
shader.func @main() { shader.return }

// -----

// expected-note @below {{in entry point "main"}}
shader.entry_point "main" @main <vertex>
shader.func @inner() {
  // expected-error @below {{discard does not exist in vertex stages, only in fragment stages}}
  shader.discard
}
shader.func @outer() {
  // expected-note @below {{called from here}}
  shader.call @inner() : () -> ()
  shader.return
}
shader.func @main() {
  // expected-note @below {{called from here}}
  shader.call @outer() : () -> ()
  shader.return
}

// -----

// expected-note @below {{in entry point "main"}}
shader.entry_point "main" @main <vertex>
shader.func @main() {
  // expected-error @below {{recursive call of @main}}
  shader.call @main() : () -> ()
  shader.return
}

// -----

// expected-note @below {{in entry point "main"}}
shader.entry_point "main" @main <compute>
shader.func @main() {
  %x = shader.undef : f32
  // expected-error @below {{dpdx does not exist in compute stages, only in fragment stages}}
  %d = shader.intrinsic dpdx(%x) : (f32) -> f32
  shader.return
}

// -----

// expected-note @below {{in entry point "main"}}
shader.entry_point "main" @main <vertex>
shader.func @main() {
  // expected-error @below {{emit_vertex does not exist in vertex stages, only in geometry stages}}
  shader.intrinsic emit_vertex() : () -> ()
  shader.return
}

// -----

// expected-note @below {{in entry point "main"}}
shader.entry_point "main" @main <any_hit>
shader.func @main() {
  %i = shader.undef : ui32
  %p = shader.var : <f32, function>
  // expected-error @below {{only in ray_generation, closest_hit, miss and callable stages}}
  shader.intrinsic execute_callable(%i, %p) : (ui32, !shader.ptr<f32, function>) -> ()
  shader.return
}

// -----

// expected-note @below {{in entry point "main"}}
shader.entry_point "main" @main <vertex>
shader.func @main() {
  %t = shader.undef : !shader.sampled_image<<f32, d1>>
  %x = shader.undef : f32
  // expected-error @below {{sampling without a level or gradients does not exist in vertex stages}}
  %c = shader.sample %t[%x] : <<f32, d1>>, f32 -> vector<4xf32>
  shader.return
}

// -----

// expected-note @below {{in entry point "main"}}
shader.entry_point "main" @main <compute>
shader.func @main() {
  %t = shader.undef : !shader.image<f32, subpass>
  %x = shader.undef : vector<2xsi32>
  // expected-error @below {{reading a subpass input does not exist in compute stages}}
  %c = shader.image_load %t[%x] : <f32, subpass>, vector<2xsi32> -> vector<4xf32>
  shader.return
}

// -----

// expected-note @below {{in entry point "main"}}
shader.entry_point "main" @main <fragment>
shader.func @main() {
  // expected-error @below {{a workgroup barrier does not exist in fragment stages}}
  shader.barrier workgroup memory workgroup none
  shader.return
}

// -----

// expected-note @below {{in entry point "main"}}
shader.entry_point "main" @main <vertex>
shader.global workgroup @v : f32
shader.func @main() {
  // expected-error @below {{the workgroup space of @v does not exist in vertex stages, only in tess_control, compute, kernel, task and mesh stages}}
  %p = shader.address_of @v : <f32, workgroup>
  shader.return
}

// -----

// expected-note @below {{in entry point "main"}}
shader.entry_point "main" @main <fragment>
shader.func @main() {
  // expected-error @below {{begin_interlock needs an interlock mode}}
  shader.intrinsic begin_interlock() : () -> ()
  shader.return
}

// -----

// Derivative groups give a compute stage derivatives.
shader.entry_point "main" @main <compute, modes = [derivative_group_quads]>
shader.func @main() {
  %x = shader.undef : f32
  %d = shader.intrinsic dpdx(%x) : (f32) -> f32
  shader.return
}
