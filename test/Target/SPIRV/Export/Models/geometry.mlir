// RUN: shader-opt %s --shader-to-spirv-pipeline | shader-translate --export-spirv -o %t
// RUN: spirv-val --target-env vulkan1.2 %t
// RUN: spirv-dis %t | FileCheck %s

// CHECK: OpCapability GeometryPointSize
// CHECK: OpEntryPoint Geometry
// CHECK: Invocations 1
// CHECK: OpEmitVertex

!Vertex = !shader.struct<"Vertex" {
  "position" : vector<4xf32> io<builtin = position>,
  "point_size" : f32 io<builtin = point_size>,
  "clip_distance" : !shader.array<1 x f32> io<builtin = clip_distance>,
  "cull_distance" : !shader.array<1 x f32> io<builtin = cull_distance>}>
!In = !shader.struct<"In" {
  "vertices" : !shader.array<2 x !Vertex>,
  "primitive_id" : ui32 io<builtin = primitive_id>,
  "invocation_id" : ui32 io<builtin = invocation_id>,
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
  "warps_per_sm" : ui32 io<builtin = warps_per_sm>,
  "sm_count" : ui32 io<builtin = sm_count>,
  "warp_id" : ui32 io<builtin = warp_id>,
  "sm_id" : ui32 io<builtin = sm_id>}>
!Out = !shader.struct<"Out" {
  "position" : vector<4xf32> io<builtin = position>,
  "point_size" : f32 io<builtin = point_size>,
  "clip_distance" : !shader.array<1 x f32> io<builtin = clip_distance>,
  "cull_distance" : !shader.array<1 x f32> io<builtin = cull_distance>,
  "primitive_id" : ui32 io<builtin = primitive_id>,
  "layer" : ui32 io<builtin = layer>,
  "viewport_index" : ui32 io<builtin = viewport_index>,
  "primitive_shading_rate" : ui32 io<builtin = primitive_shading_rate>,
  "viewport_mask" : !shader.array<1 x ui32> io<builtin = viewport_mask>}>

shader.interface output @out : !Out

shader.entry_point "main" @main <geometry, modes = [input_lines, output_points], output_vertices = 1>
shader.func @main(%in: !In) {
  %zero = shader.constant zero : !Out
  %out = shader.address_of @out : <!Out, output>
  shader.store %out, %zero : <!Out, output>
  shader.intrinsic emit_vertex() : () -> ()
  shader.intrinsic end_primitive() : () -> ()
  shader.return
}
