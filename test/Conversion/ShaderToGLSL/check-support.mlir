// RUN: shader-opt %s --split-input-file --verify-diagnostics --glsl-check-support=version=310 | FileCheck %s

// CHECK:     glsl.extensions = ["GL_EXT_geometry_shader"], glsl.version = 310
// CHECK-NOT: @unused
// CHECK:     @kept
shader.resource handle @unused : !shader.acceleration_structure set(0) binding(0)
shader.resource handle @kept : !shader.sampled_image<<f32, d2>> set(0) binding(1)
shader.func @main() {
  shader.return
}
shader.entry_point "main" @main <geometry, modes = [triangles, output_points], output_vertices = 1>

// -----

shader.func @main() {
  %x = shader.constant 1.0 : f32
  // expected-error @+1 {{a 64-bit float is not in GLSL ES 310; it needs GLSL 400, or GLSL 330 with GL_ARB_gpu_shader_fp64}}
  %0 = shader.convert %x : f32 to f64
  // expected-error @+1 {{GLSL for OpenGL has no 16-bit floats}}
  %1 = shader.convert %x : f32 to f16
  shader.return
}
shader.entry_point "main" @main <vertex>

// -----

// expected-error @+1 {{OpenGL needs this stage to state its spacing; pass the other tessellation stage as --adjacent-stage}}
shader.func @main() {
  shader.return
}
shader.entry_point "main" @main <tess_eval, modes = [triangles, clockwise]>
