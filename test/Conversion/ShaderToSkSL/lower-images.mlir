// RUN: shader-opt %s --sksl-lower-images | FileCheck %s

!Image = !shader.sampled_image<<f32, d2>>
shader.resource handle @t : !Image
shader.resource handle @pair : !shader.array<2 x !Image>

// CHECK-LABEL: @sample
// CHECK: %[[SIZE:.*]] = sksl.image_size %t
// CHECK: %[[AT:.*]] = shader.mul %[[SIZE]], %arg0
// CHECK: sksl.eval %t[%[[AT]]]
shader.func @sample(%uv: vector<2xf32>, %level: f32) -> vector<4xf32> {
  %t = shader.address_of @t : <!Image, handle>
  %0 = shader.load %t : <!Image, handle>
  %zero = shader.constant 0.0 : f32
  %exact = shader.sample %0[%uv] lod(%zero : f32) : <<f32, d2>>, vector<2xf32> -> vector<4xf32>
  %1 = shader.sample %0[%uv] lod(%level : f32) : <<f32, d2>>, vector<2xf32> -> vector<4xf32>
  %2 = shader.sample %0[%uv] bias(%level : f32) : <<f32, d2>>, vector<2xf32> -> vector<4xf32>
  shader.return %exact : vector<4xf32>
}

// CHECK-LABEL: @fetch_from_either
// CHECK: shader.if
// CHECK: shader.constant dense<5.000000e-01>
// CHECK: sksl.eval
// CHECK: shader.if
// CHECK: sksl.eval
// CHECK-NOT: shader.if
shader.func @fetch_from_either(%xy: vector<2xsi32>, %n: si32) -> vector<4xf32> {
  %pair = shader.address_of @pair : <!shader.array<2 x !Image>, handle>
  %t = shader.element %pair[%n : si32] : <!shader.array<2 x !Image>, handle>
  %0 = shader.load %t : <!Image, handle>
  %1 = shader.image_of %0 : <<f32, d2>>
  %2 = shader.image_load %1[%xy] : <f32, d2>, vector<2xsi32> -> vector<4xf32>
  shader.return %2 : vector<4xf32>
}
