// RUN: shader-opt %s --shader-to-spirv-pipeline | shader-translate --export-spirv -o %t
// RUN: spirv-val --target-env vulkan1.2 %t
// RUN: spirv-dis %t | FileCheck %s

// CHECK: OpCapability GroupNonUniform
// CHECK: OpEntryPoint GLCompute
// CHECK: LocalSize 8 4 1
// CHECK-NOT: BuiltIn WorkgroupSize

!In = !shader.struct<"In" {
  "num_workgroups" : vector<3xui32> io<builtin = num_workgroups>,
  "workgroup_size" : vector<3xui32> io<builtin = workgroup_size>,
  "workgroup_id" : vector<3xui32> io<builtin = workgroup_id>,
  "local_invocation_id" : vector<3xui32> io<builtin = local_invocation_id>,
  "global_invocation_id" : vector<3xui32> io<builtin = global_invocation_id>,
  "local_invocation_index" : ui32 io<builtin = local_invocation_index>,
  "subgroup_size" : ui32 io<builtin = subgroup_size>,
  "num_subgroups" : ui32 io<builtin = num_subgroups>,
  "subgroup_id" : ui32 io<builtin = subgroup_id>,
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
  "warps_per_sm" : ui32 io<builtin = warps_per_sm>,
  "sm_count" : ui32 io<builtin = sm_count>,
  "warp_id" : ui32 io<builtin = warp_id>,
  "sm_id" : ui32 io<builtin = sm_id>}>

shader.entry_point "main" @main <compute, workgroup_size = array<i32: 8, 4>>
shader.func @main(%in: !In) {
  shader.return
}
