// RUN: shader-opt %s | shader-opt | FileCheck %s
// RUN: shader-opt %s --mlir-print-op-generic | shader-opt | FileCheck %s
// RUN: shader-opt %s --emit-bytecode | shader-opt | FileCheck %s

// CHECK-LABEL: shader.func @sampling(
shader.func @sampling(%image: !shader.image<f32, d2>, %sampler: !shader.sampler, %uv: vector<2xf32>, %x: f32, %step: vector<2xsi32>, %i: si32) {
  // CHECK: shader.combine %{{.*}}, %{{.*}} : <<f32, d2>>
  %pair = shader.combine %image, %sampler : <<f32, d2>>
  // CHECK: shader.image_of %{{.*}} : <<f32, d2>>
  %0 = shader.image_of %pair : <<f32, d2>>
  // CHECK: shader.sample %{{.*}}[%{{.*}}] bias(%{{.*}} : f32) offset(%{{.*}} : vector<2xsi32>) : <<f32, d2>>, vector<2xf32> -> vector<4xf32>
  %1 = shader.sample %pair[%uv] bias(%x : f32) offset(%step : vector<2xsi32>) : <<f32, d2>>, vector<2xf32> -> vector<4xf32>
  // CHECK: shader.sample %{{.*}}[%{{.*}}] reference(%{{.*}} : f32) lod(%{{.*}} : f32) : <<f32, d2>>, vector<2xf32> -> f32
  %2 = shader.sample %pair[%uv] reference(%x : f32) lod(%x : f32) : <<f32, d2>>, vector<2xf32> -> f32
  // CHECK: shader.sample %{{.*}}[%{{.*}}] dx(%{{.*}} : vector<2xf32>) dy(%{{.*}} : vector<2xf32>) min_lod(%{{.*}} : f32) : <<f32, d2>>, vector<2xf32> -> vector<4xf32>, si32
  %3, %code = shader.sample %pair[%uv] dx(%uv : vector<2xf32>) dy(%uv : vector<2xf32>) min_lod(%x : f32) : <<f32, d2>>, vector<2xf32> -> vector<4xf32>, si32
  // CHECK: shader.gather %{{.*}}[%{{.*}}] component(%{{.*}} : si32) : <<f32, d2>>, vector<2xf32> -> vector<4xf32>
  %4 = shader.gather %pair[%uv] component(%i : si32) : <<f32, d2>>, vector<2xf32> -> vector<4xf32>
  // CHECK: shader.gather %{{.*}}[%{{.*}}] reference(%{{.*}} : f32) : <<f32, d2>>, vector<2xf32> -> vector<4xf32>
  %5 = shader.gather %pair[%uv] reference(%x : f32) : <<f32, d2>>, vector<2xf32> -> vector<4xf32>
  shader.return
}

// CHECK-LABEL: shader.func @texels(
shader.func @texels(%place: !shader.ptr<!shader.image<ui32, d2, flags = storage>, handle>, %samples: !shader.image<f32, d2, flags = multisampled>, %xy: vector<2xsi32>, %i: si32) {
  // CHECK: shader.load %{{.*}} : <!shader.image<ui32, d2, flags = storage>, handle>
  %image = shader.load %place : <!shader.image<ui32, d2, flags = storage>, handle>
  // CHECK: shader.image_load %{{.*}}[%{{.*}}] : <ui32, d2, flags = storage>, vector<2xsi32> -> vector<4xui32>
  %0 = shader.image_load %image[%xy] : <ui32, d2, flags = storage>, vector<2xsi32> -> vector<4xui32>
  // CHECK: shader.image_load %{{.*}}[%{{.*}}] sample(%{{.*}} : si32) : <f32, d2, flags = multisampled>, vector<2xsi32> -> vector<4xf32>
  %1 = shader.image_load %samples[%xy] sample(%i : si32) : <f32, d2, flags = multisampled>, vector<2xsi32> -> vector<4xf32>
  // CHECK: shader.image_store %{{.*}}[%{{.*}}], %{{.*}} lod(%{{.*}} : si32) : <ui32, d2, flags = storage>, vector<2xsi32>, vector<4xui32>
  shader.image_store %image[%xy], %0 lod(%i : si32) : <ui32, d2, flags = storage>, vector<2xsi32>, vector<4xui32>
  // CHECK: shader.texel_pointer %{{.*}}[%{{.*}}] : <!shader.image<ui32, d2, flags = storage>, handle>, vector<2xsi32> -> <ui32, image>
  %2 = shader.texel_pointer %place[%xy] : <!shader.image<ui32, d2, flags = storage>, handle>, vector<2xsi32> -> <ui32, image>
  shader.return
}
