// RUN: shader-opt %s --convert-spirv-to-shader | FileCheck %s

!Color = !spirv.image<f32, Dim2D, NoDepth, NonArrayed, SingleSampled, NeedSampler, Unknown>
!Depth = !spirv.image<f32, Dim2D, IsDepth, NonArrayed, SingleSampled, NeedSampler, Unknown>
!Store = !spirv.image<ui32, Dim1D, NoDepth, NonArrayed, SingleSampled, NoSampler, R32ui>
!Pair = !spirv.sampled_image<!Color>

// CHECK-LABEL: @projective(
// CHECK-NEXT:    %[[XY:.*]] = shader.swizzle %arg1 [0, 1]
// CHECK-NEXT:    %[[Q:.*]] = shader.extract %arg1[2]
// CHECK-NEXT:    %[[QQ:.*]] = shader.construct %[[Q]]
// CHECK-NEXT:    %[[UV:.*]] = shader.div %[[XY]], %[[QQ]]
// CHECK-NEXT:    %[[REF:.*]] = shader.div %arg2, %[[Q]]
// CHECK-NEXT:    shader.sample %arg0[%[[UV]]] reference(%[[REF]] : f32) lod(%arg2 : f32)
spirv.func @projective(%pair: !Pair, %at: vector<4xf32>, %x: f32) "None" {
  %0 = spirv_ext.instruction "OpImageSampleProjDrefExplicitLod"(%pair, %at, %x, %x) [2]
      : (!Pair, vector<4xf32>, f32, f32) -> f32
  spirv.Return
}

// CHECK-LABEL: @four_offsets(
// CHECK:         %[[FIRST:.*]] = shader.extract %arg3[0]
// CHECK-NEXT:    %[[TEXELS:.*]] = shader.gather %arg0[%arg1] component(%arg2 : si32) offset(%[[FIRST]]
// CHECK-NEXT:    %[[X:.*]] = shader.extract %[[TEXELS]][3]
// CHECK-COUNT-3: shader.gather
// CHECK:         shader.construct %[[X]], {{.*}} -> vector<4xf32>
spirv.func @four_offsets(%pair: !Pair, %uv: vector<2xf32>, %c: si32,
                         %offsets: !spirv.array<4 x vector<2xsi32>>) "None" {
  %0 = spirv_ext.instruction "OpImageGather"(%pair, %uv, %c, %offsets) [32]
      : (!Pair, vector<2xf32>, si32, !spirv.array<4 x vector<2xsi32>>) -> vector<4xf32>
  spirv.Return
}

// CHECK-LABEL: @narrow_texels(
// CHECK-NEXT:    %[[ALL:.*]] = shader.image_load %arg0[%arg1] {{.*}} -> vector<4xui32>
// CHECK-NEXT:    %[[X:.*]] = shader.extract %[[ALL]][0]
// CHECK-NEXT:    %[[REST:.*]] = shader.constant dense<0> : vector<3xui32>
// CHECK-NEXT:    %[[WIDE:.*]] = shader.construct %[[X]], %[[REST]]
// CHECK-NEXT:    shader.image_store %arg0[%arg1], %[[WIDE]]
spirv.func @narrow_texels(%image: !Store, %i: si32) "None" {
  %0 = spirv_ext.instruction "OpImageRead"(%image, %i) : (!Store, si32) -> ui32
  spirv_ext.instruction "OpImageWrite"(%image, %i, %0) : (!Store, si32, ui32) -> ()
  spirv.Return
}

// CHECK-LABEL: @sparse(
// CHECK-NEXT:    %[[TEXEL:.*]], %[[CODE:.*]] = shader.sample {{.*}} -> vector<4xf32>, ui32
// CHECK-NEXT:    shader.construct %[[CODE]], %[[TEXEL]]
spirv.func @sparse(%pair: !Pair, %uv: vector<2xf32>) "None" {
  %0 = spirv_ext.instruction "OpImageSparseSampleImplicitLod"(%pair, %uv)
      : (!Pair, vector<2xf32>) -> !spirv.struct<(ui32, vector<4xf32>)>
  spirv.Return
}

// CHECK-LABEL: @pair_keeps_its_image_type(
// CHECK-NEXT:    shader.combine %arg0, %arg1 : <<f32, d2>>
spirv.func @pair_keeps_its_image_type(%image: !Color, %sampler: !spirv.struct<sampler, ()>) "None" {
  %0 = spirv_ext.instruction "OpSampledImage"(%image, %sampler)
      : (!Color, !spirv.struct<sampler, ()>) -> !spirv.sampled_image<!Depth>
  spirv.Return
}
