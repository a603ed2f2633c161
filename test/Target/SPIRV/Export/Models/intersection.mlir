// RUN: shader-opt %s --shader-to-spirv-pipeline | shader-translate --export-spirv -o %t
// RUN: spirv-val --target-env vulkan1.2 %t
// RUN: spirv-dis %t | FileCheck %s

// CHECK: OpEntryPoint Intersection
// CHECK: OpDecorate %ray_tmax Volatile
// CHECK: OpReportIntersection

!In = !shader.struct<"In" {
  "instance_id" : ui32 io<builtin = instance_id>,
  "primitive_id" : ui32 io<builtin = primitive_id>,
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
  "launch_id" : vector<3xui32> io<builtin = launch_id>,
  "launch_size" : vector<3xui32> io<builtin = launch_size>,
  "world_ray_origin" : vector<3xf32> io<builtin = world_ray_origin>,
  "world_ray_direction" : vector<3xf32> io<builtin = world_ray_direction>,
  "object_ray_origin" : vector<3xf32> io<builtin = object_ray_origin>,
  "object_ray_direction" : vector<3xf32> io<builtin = object_ray_direction>,
  "ray_tmin" : f32 io<builtin = ray_tmin>,
  "ray_tmax" : f32 io<builtin = ray_tmax>,
  "instance_custom_index" : ui32 io<builtin = instance_custom_index>,
  "object_to_world" : !shader.matrix<4 x vector<3xf32>> io<builtin = object_to_world>,
  "world_to_object" : !shader.matrix<4 x vector<3xf32>> io<builtin = world_to_object>,
  "current_ray_time" : f32 io<builtin = current_ray_time>,
  "incoming_ray_flags" : ui32 io<builtin = incoming_ray_flags>,
  "ray_geometry_index" : ui32 io<builtin = ray_geometry_index>,
  "warps_per_sm" : ui32 io<builtin = warps_per_sm>,
  "sm_count" : ui32 io<builtin = sm_count>,
  "warp_id" : ui32 io<builtin = warp_id>,
  "sm_id" : ui32 io<builtin = sm_id>,
  "cull_mask" : ui32 io<builtin = cull_mask>}>

shader.entry_point "main" @main <intersection>
shader.func @main(%in: !In) {
  %t = shader.constant 1.0 : f32
  %kind = shader.constant 0 : ui32
  %taken = shader.intrinsic report_intersection(%t, %kind) : (f32, ui32) -> i1
  shader.return
}
