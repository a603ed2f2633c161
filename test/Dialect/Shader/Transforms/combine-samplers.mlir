// RUN: shader-opt %s --shader-combine-samplers='prefix=P no-sampler=None' | FileCheck %s

!Image = !shader.image<f32, d2>
!Pair = !shader.sampled_image<<f32, d2>>
shader.resource handle @t : !Image set(0) binding(1)
shader.resource handle @s : !shader.sampler set(0) binding(2)
// CHECK: shader.resource handle @whole : !shader.sampled_image<<f32, d2>> set(0) binding(3){{$}}
shader.resource handle @whole : !Pair set(0) binding(3)

// CHECK-NOT: shader.combine
// CHECK:     shader.address_of @Pts :
// CHECK:     shader.address_of @Pts_shadow :
// CHECK:     shader.address_of @PtNone :
// CHECK:     shader.address_of @whole :
shader.func @main() {
  %uv = shader.constant dense<0.5> : vector<2xf32>
  %xy = shader.constant dense<1> : vector<2xsi32>
  %depth = shader.constant 0.5 : f32
  %t = shader.address_of @t : <!Image, handle>
  %s = shader.address_of @s : <!shader.sampler, handle>
  %image = shader.load %t : <!Image, handle>
  %sampler = shader.load %s : <!shader.sampler, handle>
  %pair = shader.combine %image, %sampler : <<f32, d2>>
  %0 = shader.sample %pair[%uv] : <<f32, d2>>, vector<2xf32> -> vector<4xf32>
  %1 = shader.sample %pair[%uv] reference(%depth : f32) : <<f32, d2>>, vector<2xf32> -> f32
  %2 = shader.image_load %image[%xy] : <f32, d2>, vector<2xsi32> -> vector<4xf32>
  %whole = shader.address_of @whole : <!Pair, handle>
  %own = shader.load %whole : <!Pair, handle>
  %3 = shader.sample %own[%uv] : <<f32, d2>>, vector<2xf32> -> vector<4xf32>
  shader.return
}
// CHECK: @Pts : !shader.sampled_image<<f32, d2>> set(0) binding(1) {shader.sources = [@t, @s]}
// CHECK: @Pts_shadow : !shader.sampled_image<<f32, d2, flags = depth>>
// CHECK: @PtNone : {{.*}} {shader.sources = [@t]}
shader.entry_point "main" @main <fragment>
