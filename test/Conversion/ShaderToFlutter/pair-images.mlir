// RUN: shader-opt %s --flutter-pair-images | FileCheck %s

// CHECK: @image : !shader.sampled_image<<f32, d2>>
// CHECK: @unused : !shader.sampled_image<<f32, d2>>
// CHECK-NOT: shader.address_of @sampler
// CHECK: %[[PAIR:.*]] = shader.load %image
// CHECK-NEXT: shader.sample %[[PAIR]]
!Image = !shader.image<f32, d2>
shader.resource handle @image : !Image
shader.resource handle @sampler : !shader.sampler
shader.resource handle @unused : !shader.sampled_image<<f32, cube>>
shader.interface output @color : vector<4xf32> io<location = 0>
shader.func @main() {
  %image = shader.address_of @image : <!Image, handle>
  %sampler = shader.address_of @sampler : <!shader.sampler, handle>
  %color = shader.address_of @color : <vector<4xf32>, output>
  %uv = shader.constant dense<0.5> : vector<2xf32>
  %0 = shader.load %image : <!Image, handle>
  %1 = shader.load %sampler : <!shader.sampler, handle>
  %2 = shader.combine %0, %1 : <<f32, d2>>
  %3 = shader.sample %2[%uv] : <<f32, d2>>, vector<2xf32> -> vector<4xf32>
  shader.store %color, %3 : <vector<4xf32>, output>
  shader.return
}
shader.entry_point "main" @main <fragment>
