// RUN: shader-opt %s --flutter-fit-es100 | FileCheck %s

// CHECK: glsl.extensions = ["GL_EXT_shader_texture_lod"]
// CHECK: shader.sample
!Image = !shader.sampled_image<<f32, d2>>
shader.resource handle @image : !Image
shader.func @main() {
  %image = shader.address_of @image : <!Image, handle>
  %uv = shader.constant dense<0.5> : vector<2xf32>
  %level = shader.constant 1.0 : f32
  %0 = shader.load %image : <!Image, handle>
  %1 = shader.sample %0[%uv] lod(%level : f32) : <<f32, d2>>, vector<2xf32> -> vector<4xf32>
  shader.return
}
shader.entry_point "main" @main <fragment>
