// RUN: shader-opt %s --shader-to-spirv-pipeline | shader-translate --export-spirv -o %t
// RUN: spirv-val --target-env spv1.3 %t
// RUN: spirv-dis %t | FileCheck %s

// CHECK: OpCapability Kernel
// CHECK: OpMemoryModel Physical64 OpenCL
// CHECK: OpEntryPoint Kernel
// CHECK: BuiltIn WorkgroupSize

shader.entry_point "main" @main <kernel, workgroup_size = array<i32: 64>>
shader.func @main(
    %data: !shader.ptr<f32, cross_workgroup> {shader.name = "data"},
    %num_workgroups: vector<3xui64> {shader.io = #shader.io<builtin = num_workgroups>},
    %workgroup_size: vector<3xui64> {shader.io = #shader.io<builtin = workgroup_size>},
    %workgroup_id: vector<3xui64> {shader.io = #shader.io<builtin = workgroup_id>},
    %local_invocation_id: vector<3xui64> {shader.io = #shader.io<builtin = local_invocation_id>},
    %global_invocation_id: vector<3xui64> {shader.io = #shader.io<builtin = global_invocation_id>},
    %local_invocation_index: ui64 {shader.io = #shader.io<builtin = local_invocation_index>},
    %work_dim: ui32 {shader.io = #shader.io<builtin = work_dim>},
    %global_size: vector<3xui64> {shader.io = #shader.io<builtin = global_size>},
    %enqueued_workgroup_size: vector<3xui64> {shader.io = #shader.io<builtin = enqueued_workgroup_size>},
    %global_offset: vector<3xui64> {shader.io = #shader.io<builtin = global_offset>},
    %global_linear_id: ui64 {shader.io = #shader.io<builtin = global_linear_id>},
    %subgroup_size: ui32 {shader.io = #shader.io<builtin = subgroup_size>},
    %subgroup_max_size: ui32 {shader.io = #shader.io<builtin = subgroup_max_size>},
    %num_subgroups: ui32 {shader.io = #shader.io<builtin = num_subgroups>},
    %num_enqueued_subgroups: ui32 {shader.io = #shader.io<builtin = num_enqueued_subgroups>},
    %subgroup_id: ui32 {shader.io = #shader.io<builtin = subgroup_id>},
    %subgroup_local_invocation_id: ui32 {shader.io = #shader.io<builtin = subgroup_local_invocation_id>},
    %subgroup_eq_mask: vector<4xui32> {shader.io = #shader.io<builtin = subgroup_eq_mask>},
    %subgroup_ge_mask: vector<4xui32> {shader.io = #shader.io<builtin = subgroup_ge_mask>},
    %subgroup_gt_mask: vector<4xui32> {shader.io = #shader.io<builtin = subgroup_gt_mask>},
    %subgroup_le_mask: vector<4xui32> {shader.io = #shader.io<builtin = subgroup_le_mask>},
    %subgroup_lt_mask: vector<4xui32> {shader.io = #shader.io<builtin = subgroup_lt_mask>}) {
  %item = shader.offset %data[%global_linear_id : ui64] stride 0 : <f32, cross_workgroup>
  %x = shader.load %item : <f32, cross_workgroup>
  %root = shader.intrinsic sqrt(%x) : (f32) -> f32
  shader.store %item, %root : <f32, cross_workgroup>
  shader.return
}
