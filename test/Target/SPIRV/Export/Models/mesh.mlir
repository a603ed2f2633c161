// RUN: shader-opt %s --shader-to-spirv-pipeline | shader-translate --export-spirv -o %t
// RUN: spirv-val --target-env vulkan1.2 %t
// RUN: spirv-dis %t | FileCheck %s

// CHECK-COUNT-3: OpEntryPoint MeshEXT
// CHECK: OpMemberDecorate %Primitive 0 PerPrimitive
// CHECK: OpSetMeshOutputsEXT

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
  "draw_index" : ui32 io<builtin = draw_index>,
  "device_index" : ui32 io<builtin = device_index>,
  "view_index" : ui32 io<builtin = view_index>,
  "warps_per_sm" : ui32 io<builtin = warps_per_sm>,
  "sm_count" : ui32 io<builtin = sm_count>,
  "warp_id" : ui32 io<builtin = warp_id>,
  "sm_id" : ui32 io<builtin = sm_id>}>
!Vertex = !shader.struct<"Vertex" {
  "position" : vector<4xf32> io<builtin = position>,
  "point_size" : f32 io<builtin = point_size>,
  "clip_distance" : !shader.array<1 x f32> io<builtin = clip_distance>,
  "cull_distance" : !shader.array<1 x f32> io<builtin = cull_distance>}>
!Primitive = !shader.struct<"Primitive" {
  "primitive_id" : ui32 io<builtin = primitive_id>,
  "layer" : ui32 io<builtin = layer>,
  "viewport_index" : ui32 io<builtin = viewport_index>,
  "primitive_shading_rate" : ui32 io<builtin = primitive_shading_rate>,
  "cull_primitive" : i1 io<builtin = cull_primitive>}>
!Vertices = !shader.array<3 x !Vertex>
!Primitives = !shader.array<1 x !Primitive>
!Points = !shader.array<1 x ui32>
!Lines = !shader.array<1 x vector<2xui32>>
!Triangles = !shader.array<1 x vector<3xui32>>

shader.interface output @vertices : !Vertices
shader.interface output @primitives : !Primitives

shader.func @fill() {
  %one = shader.constant 1 : ui32
  %three = shader.constant 3 : ui32
  shader.intrinsic set_mesh_outputs(%three, %one) : (ui32, ui32) -> ()
  %no_vertices = shader.constant zero : !Vertices
  %vertices = shader.address_of @vertices : <!Vertices, output>
  shader.store %vertices, %no_vertices : <!Vertices, output>
  %no_primitives = shader.constant zero : !Primitives
  %primitives = shader.address_of @primitives : <!Primitives, output>
  shader.store %primitives, %no_primitives : <!Primitives, output>
  shader.return
}

shader.interface output @points : !Points io<builtin = primitive_point_indices>
shader.entry_point "point" @point <mesh, modes = [output_points],
    workgroup_size = array<i32: 1>, output_vertices = 3, output_primitives = 1>
shader.func @point(%in: !In) {
  shader.call @fill() : () -> ()
  %zero = shader.constant zero : !Points
  %indices = shader.address_of @points : <!Points, output>
  shader.store %indices, %zero : <!Points, output>
  shader.return
}

shader.interface output @lines : !Lines io<builtin = primitive_line_indices>
shader.entry_point "line" @line <mesh, modes = [output_lines],
    workgroup_size = array<i32: 1>, output_vertices = 3, output_primitives = 1>
shader.func @line(%in: !In) {
  shader.call @fill() : () -> ()
  %zero = shader.constant zero : !Lines
  %indices = shader.address_of @lines : <!Lines, output>
  shader.store %indices, %zero : <!Lines, output>
  shader.return
}

shader.interface output @triangles : !Triangles io<builtin = primitive_triangle_indices>
shader.entry_point "triangle" @triangle <mesh, modes = [output_triangles],
    workgroup_size = array<i32: 1>, output_vertices = 3, output_primitives = 1>
shader.func @triangle(%in: !In) {
  shader.call @fill() : () -> ()
  %zero = shader.constant zero : !Triangles
  %indices = shader.address_of @triangles : <!Triangles, output>
  shader.store %indices, %zero : <!Triangles, output>
  shader.return
}
