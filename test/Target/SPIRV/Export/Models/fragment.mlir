// RUN: shader-opt %s --shader-to-spirv-pipeline | shader-translate --export-spirv -o %t
// RUN: spirv-val --target-env vulkan1.2 %t
// RUN: spirv-dis %t | FileCheck %s

// CHECK: OpCapability SampleRateShading
// CHECK: OpEntryPoint Fragment
// CHECK-DAG: OriginUpperLeft
// CHECK-DAG: DepthReplacing
// CHECK: OpDecorate %sample_id Flat

!In = !shader.struct<"In" {
  "clip_distance" : !shader.array<1 x f32> io<builtin = clip_distance>,
  "cull_distance" : !shader.array<1 x f32> io<builtin = cull_distance>,
  "primitive_id" : ui32 io<builtin = primitive_id>,
  "layer" : ui32 io<builtin = layer>,
  "viewport_index" : ui32 io<builtin = viewport_index>,
  "frag_coord" : vector<4xf32> io<builtin = frag_coord>,
  "point_coord" : vector<2xf32> io<builtin = point_coord>,
  "front_facing" : i1 io<builtin = front_facing>,
  "sample_id" : ui32 io<builtin = sample_id>,
  "sample_position" : vector<2xf32> io<builtin = sample_position>,
  "sample_mask" : !shader.array<1 x ui32> io<builtin = sample_mask>,
  "helper_invocation" : i1 io<builtin = helper_invocation>,
  "subgroup_size" : ui32 io<builtin = subgroup_size>,
  "subgroup_local_invocation_id" : ui32 io<builtin = subgroup_local_invocation_id>,
  "core_id" : ui32 io<builtin = core_id>,
  "core_count" : ui32 io<builtin = core_count>,
  "core_max_id" : ui32 io<builtin = core_max_id>,
  "core_warp_id" : ui32 io<builtin = core_warp_id>,
  "core_warp_max_id" : ui32 io<builtin = core_warp_max_id>,
  "subgroup_eq_mask" : vector<4xui32> io<builtin = subgroup_eq_mask>,
  "subgroup_ge_mask" : vector<4xui32> io<builtin = subgroup_ge_mask>,
  "subgroup_gt_mask" : vector<4xui32> io<builtin = subgroup_gt_mask>,
  "subgroup_le_mask" : vector<4xui32> io<builtin = subgroup_le_mask>,
  "subgroup_lt_mask" : vector<4xui32> io<builtin = subgroup_lt_mask>,
  "device_index" : ui32 io<builtin = device_index>,
  "view_index" : ui32 io<builtin = view_index>,
  "shading_rate" : ui32 io<builtin = shading_rate>,
  "bary_coord_no_persp_amd" : vector<2xf32> io<builtin = bary_coord_no_persp_amd>,
  "bary_coord_no_persp_centroid_amd" : vector<2xf32> io<builtin = bary_coord_no_persp_centroid_amd>,
  "bary_coord_no_persp_sample_amd" : vector<2xf32> io<builtin = bary_coord_no_persp_sample_amd>,
  "bary_coord_smooth_amd" : vector<2xf32> io<builtin = bary_coord_smooth_amd>,
  "bary_coord_smooth_centroid_amd" : vector<2xf32> io<builtin = bary_coord_smooth_centroid_amd>,
  "bary_coord_smooth_sample_amd" : vector<2xf32> io<builtin = bary_coord_smooth_sample_amd>,
  "bary_coord_pull_model_amd" : vector<3xf32> io<builtin = bary_coord_pull_model_amd>,
  "fully_covered" : i1 io<builtin = fully_covered>,
  "bary_coord" : vector<3xf32> io<builtin = bary_coord>,
  "bary_coord_no_persp" : vector<3xf32> io<builtin = bary_coord_no_persp>,
  "frag_size" : vector<2xui32> io<builtin = frag_size>,
  "frag_invocation_count" : ui32 io<builtin = frag_invocation_count>,
  "warps_per_sm" : ui32 io<builtin = warps_per_sm>,
  "sm_count" : ui32 io<builtin = sm_count>,
  "warp_id" : ui32 io<builtin = warp_id>,
  "sm_id" : ui32 io<builtin = sm_id>}>
!Out = !shader.struct<"Out" {
  "sample_mask" : !shader.array<1 x ui32> io<builtin = sample_mask>,
  "frag_depth" : f32 io<builtin = frag_depth>,
  "frag_stencil_ref" : ui32 io<builtin = frag_stencil_ref>}>

shader.entry_point "main" @main <fragment>
shader.func @main(%in: !In) -> !Out {
  %out = shader.constant zero : !Out
  shader.return %out : !Out
}
