// RUN: shader-opt %s --shader-to-spirv-pipeline | shader-translate --export-spirv -o %t
// RUN: spirv-val --target-env vulkan1.2 %t
// RUN: spirv-dis %t | FileCheck %s

// CHECK-DAG: OpCapability ClipDistance
// CHECK-DAG: OpCapability CullDistance
// CHECK-DAG: OpCapability DrawParameters
// CHECK-DAG: OpCapability ShaderViewportIndexLayer
// CHECK-DAG: OpExtension "SPV_EXT_shader_viewport_index_layer"
// CHECK: OpEntryPoint Vertex

!In = !shader.struct<"In" {
  "subgroup_size" : ui32 io<builtin = subgroup_size>,
  "subgroup_local_invocation_id" : ui32 io<builtin = subgroup_local_invocation_id>,
  "vertex_index" : ui32 io<builtin = vertex_index>,
  "instance_index" : ui32 io<builtin = instance_index>,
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
  "base_vertex" : ui32 io<builtin = base_vertex>,
  "base_instance" : ui32 io<builtin = base_instance>,
  "draw_index" : ui32 io<builtin = draw_index>,
  "device_index" : ui32 io<builtin = device_index>,
  "view_index" : ui32 io<builtin = view_index>,
  "warps_per_sm" : ui32 io<builtin = warps_per_sm>,
  "sm_count" : ui32 io<builtin = sm_count>,
  "warp_id" : ui32 io<builtin = warp_id>,
  "sm_id" : ui32 io<builtin = sm_id>}>
!Out = !shader.struct<"Out" {
  "position" : vector<4xf32> io<builtin = position>,
  "point_size" : f32 io<builtin = point_size>,
  "clip_distance" : !shader.array<1 x f32> io<builtin = clip_distance>,
  "cull_distance" : !shader.array<1 x f32> io<builtin = cull_distance>,
  "layer" : ui32 io<builtin = layer>,
  "viewport_index" : ui32 io<builtin = viewport_index>,
  "primitive_shading_rate" : ui32 io<builtin = primitive_shading_rate>,
  "viewport_mask" : !shader.array<1 x ui32> io<builtin = viewport_mask>}>

shader.entry_point "main" @main <vertex>
shader.func @main(%in: !In) -> !Out {
  %out = shader.constant zero : !Out
  shader.return %out : !Out
}
