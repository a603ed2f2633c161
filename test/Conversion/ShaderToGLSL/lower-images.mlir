// RUN: shader-opt %s --split-input-file --verify-diagnostics --glsl-lower-images | FileCheck %s

module attributes {glsl.version = 450 : i32, shader.lowered} {
shader.resource handle @t : !shader.sampled_image<<f32, cube, flags = depth>> set(0) binding(0)
// A cube has no comparison at a level, but zero gradients choose the first.
// CHECK-LABEL: @first_level
// CHECK:         syntax.call "textureGrad"
// CHECK:         shader.intrinsic sqrt
shader.func @first_level(%pair: !shader.sampled_image<<f32, cube, flags = depth>>, %to: vector<3xf32>, %depth: f32) -> f32 {
  %zero = shader.constant 0.0 : f32
  %x = shader.sample %pair[%to] reference(%depth : f32) lod(%zero : f32) : <<f32, cube, flags = depth>>, vector<3xf32> -> f32
  %y = shader.intrinsic sqrt(%x) : (f32) -> f32
  shader.return %y : f32
}
shader.func @main() {
  shader.return
}
shader.entry_point "main" @main <fragment>
}

// -----

module attributes {glsl.version = 100 : i32, shader.lowered} {
shader.resource handle @t : !shader.sampled_image<<f32, d2>> set(0) binding(0)
shader.func @level(%pair: !shader.sampled_image<<f32, d2>>, %uv: vector<2xf32>, %lod: f32) {
  // expected-error @+1 {{it needs GLSL ES 300, or --extension GL_EXT_shader_texture_lod}}
  %x = shader.sample %pair[%uv] lod(%lod : f32) : <<f32, d2>>, vector<2xf32> -> vector<4xf32>
  shader.return
}
shader.func @main() {
  shader.return
}
shader.entry_point "main" @main <fragment>
}
