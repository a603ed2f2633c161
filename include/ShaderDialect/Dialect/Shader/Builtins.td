//===- Builtins.td - The table of builtin variables -----------------------===//
//
// One row says which stages read and write a builtin, its type, its Metal
// attribute and what SPIR-V asks for it. The `Builtin` enum, `getBuiltinInfo`
// and the table in the docs are generated from it.
//
//===----------------------------------------------------------------------===//

#ifndef SHADERDIALECT_DIALECT_SHADER_BUILTINS_TD
#define SHADERDIALECT_DIALECT_SHADER_BUILTINS_TD

include "mlir/IR/EnumAttr.td"

// Sets of stages; the bits are those of `getStageBit`.
defvar None = 0;
defvar Vertex = 0x1;
defvar TessControl = 0x2;
defvar TessEval = 0x4;
defvar Geometry = 0x8;
defvar Fragment = 0x10;
defvar Compute = 0x20;
defvar Kernel = 0x40;
defvar RayGeneration = 0x80;
defvar Intersection = 0x100;
defvar AnyHit = 0x200;
defvar ClosestHit = 0x400;
defvar Miss = 0x800;
defvar Callable = 0x1000;
defvar Task = 0x2000;
defvar Mesh = 0x4000;

defvar All = 0x7fff;
defvar Vulkan = !xor(All, Kernel);
defvar Tessellation = !or(TessControl, TessEval);
defvar ReadsVertices = !or(Tessellation, Geometry);
defvar WritesVertices = !or(Vertex, ReadsVertices, Mesh);
defvar LastBeforeRaster = !or(Vertex, TessEval, Geometry, Mesh);
defvar Graphics = !or(WritesVertices, Fragment);
defvar Workgroups = !or(Compute, Kernel, Task, Mesh);
defvar Hit = !or(AnyHit, ClosestHit);
defvar HasObject = !or(Hit, Intersection);
defvar HasRay = !or(HasObject, Miss);
defvar Ray = !or(HasRay, RayGeneration, Callable);

// A type is `u` (a 32-bit integer of either sign), `z` (the same, but 64 bits
// wide in a kernel with 64-bit addresses), `f` or `b`; then a vector size; then
// `xC` for a matrix of C columns; then `[N]` or `[]` for an array.
//
// `capability` is the one that Vulkan asks for where the stage's own does not
// cover the builtin, and brings its extension with it.
class BuiltinRow<int number, string keyword, string type, int readers,
                 int writers, string metal = "", string capability = "">
    : I32EnumCase<NAME, number, keyword> {
  bits<32> Number = number;
  string Type = type;
  bits<16> Readers = readers;
  bits<16> Writers = writers;
  string Metal = metal;
  string Capability = capability;
}

def Position : BuiltinRow<0, "position", "f4", ReadsVertices, WritesVertices, "position">;
def PointSize : BuiltinRow<1, "point_size", "f", ReadsVertices, WritesVertices, "point_size">;
def ClipDistance : BuiltinRow<3, "clip_distance", "f[]", !or(ReadsVertices, Fragment), WritesVertices, "clip_distance", capability = "ClipDistance">;
def CullDistance : BuiltinRow<4, "cull_distance", "f[]", !or(ReadsVertices, Fragment), WritesVertices, capability = "CullDistance">;
def InstanceId : BuiltinRow<6, "instance_id", "u", HasObject, None>;
def PrimitiveId : BuiltinRow<7, "primitive_id", "u", !or(ReadsVertices, Fragment, HasObject), !or(Geometry, Mesh), "primitive_id", capability = "Geometry">;
def InvocationId : BuiltinRow<8, "invocation_id", "u", !or(TessControl, Geometry), None>;
def Layer : BuiltinRow<9, "layer", "u", Fragment, LastBeforeRaster, "render_target_array_index", capability = "Geometry">;
def ViewportIndex : BuiltinRow<10, "viewport_index", "u", Fragment, LastBeforeRaster, "viewport_array_index", capability = "MultiViewport">;
def TessLevelOuter : BuiltinRow<11, "tess_level_outer", "f[4]", TessEval, TessControl>;
def TessLevelInner : BuiltinRow<12, "tess_level_inner", "f[2]", TessEval, TessControl>;
def TessCoord : BuiltinRow<13, "tess_coord", "f3", TessEval, None, "position_in_patch">;
def PatchVertices : BuiltinRow<14, "patch_vertices", "u", Tessellation, None>;
def FragCoord : BuiltinRow<15, "frag_coord", "f4", Fragment, None, "position">;
def PointCoord : BuiltinRow<16, "point_coord", "f2", Fragment, None, "point_coord">;
def FrontFacing : BuiltinRow<17, "front_facing", "b", Fragment, None, "front_facing">;
def SampleId : BuiltinRow<18, "sample_id", "u", Fragment, None, "sample_id", capability = "SampleRateShading">;
def SamplePosition : BuiltinRow<19, "sample_position", "f2", Fragment, None, capability = "SampleRateShading">;
def SampleMask : BuiltinRow<20, "sample_mask", "u[]", Fragment, Fragment, "sample_mask">;
def FragDepth : BuiltinRow<22, "frag_depth", "f", None, Fragment, "depth">;
def HelperInvocation : BuiltinRow<23, "helper_invocation", "b", Fragment, None>;
def NumWorkgroups : BuiltinRow<24, "num_workgroups", "z3", Workgroups, None, "threadgroups_per_grid">;
def WorkgroupSize : BuiltinRow<25, "workgroup_size", "z3", Workgroups, None, "threads_per_threadgroup">;
def WorkgroupId : BuiltinRow<26, "workgroup_id", "z3", Workgroups, None, "threadgroup_position_in_grid">;
def LocalInvocationId : BuiltinRow<27, "local_invocation_id", "z3", Workgroups, None, "thread_position_in_threadgroup">;
def GlobalInvocationId : BuiltinRow<28, "global_invocation_id", "z3", Workgroups, None, "thread_position_in_grid">;
def LocalInvocationIndex : BuiltinRow<29, "local_invocation_index", "z", Workgroups, None, "thread_index_in_threadgroup">;
def WorkDim : BuiltinRow<30, "work_dim", "u", Kernel, None>;
def GlobalSize : BuiltinRow<31, "global_size", "z3", Kernel, None, "threads_per_grid">;
def EnqueuedWorkgroupSize : BuiltinRow<32, "enqueued_workgroup_size", "z3", Kernel, None>;
def GlobalOffset : BuiltinRow<33, "global_offset", "z3", Kernel, None>;
def GlobalLinearId : BuiltinRow<34, "global_linear_id", "z", Kernel, None>;
def SubgroupSize : BuiltinRow<36, "subgroup_size", "u", All, None, "threads_per_simdgroup", capability = "GroupNonUniform">;
def SubgroupMaxSize : BuiltinRow<37, "subgroup_max_size", "u", Kernel, None>;
def NumSubgroups : BuiltinRow<38, "num_subgroups", "u", Workgroups, None, "simdgroups_per_threadgroup", capability = "GroupNonUniform">;
def NumEnqueuedSubgroups : BuiltinRow<39, "num_enqueued_subgroups", "u", Kernel, None>;
def SubgroupId : BuiltinRow<40, "subgroup_id", "u", Workgroups, None, "simdgroup_index_in_threadgroup", capability = "GroupNonUniform">;
def SubgroupLocalInvocationId : BuiltinRow<41, "subgroup_local_invocation_id", "u", All, None, "thread_index_in_simdgroup", capability = "GroupNonUniform">;
def VertexIndex : BuiltinRow<42, "vertex_index", "u", Vertex, None, "vertex_id">;
def InstanceIndex : BuiltinRow<43, "instance_index", "u", Vertex, None, "instance_id">;
def CoreId : BuiltinRow<4160, "core_id", "u", Vulkan, None, capability = "CoreBuiltinsARM">;
def CoreCount : BuiltinRow<4161, "core_count", "u", Vulkan, None, capability = "CoreBuiltinsARM">;
def CoreMaxId : BuiltinRow<4162, "core_max_id", "u", Vulkan, None, capability = "CoreBuiltinsARM">;
def CoreWarpId : BuiltinRow<4163, "core_warp_id", "u", Vulkan, None, capability = "CoreBuiltinsARM">;
def CoreWarpMaxId : BuiltinRow<4164, "core_warp_max_id", "u", Vulkan, None, capability = "CoreBuiltinsARM">;
def SubgroupEqMask : BuiltinRow<4416, "subgroup_eq_mask", "u4", All, None, capability = "GroupNonUniformBallot">;
def SubgroupGeMask : BuiltinRow<4417, "subgroup_ge_mask", "u4", All, None, capability = "GroupNonUniformBallot">;
def SubgroupGtMask : BuiltinRow<4418, "subgroup_gt_mask", "u4", All, None, capability = "GroupNonUniformBallot">;
def SubgroupLeMask : BuiltinRow<4419, "subgroup_le_mask", "u4", All, None, capability = "GroupNonUniformBallot">;
def SubgroupLtMask : BuiltinRow<4420, "subgroup_lt_mask", "u4", All, None, capability = "GroupNonUniformBallot">;
def BaseVertex : BuiltinRow<4424, "base_vertex", "u", Vertex, None, "base_vertex", capability = "DrawParameters">;
def BaseInstance : BuiltinRow<4425, "base_instance", "u", Vertex, None, "base_instance", capability = "DrawParameters">;
def DrawIndex : BuiltinRow<4426, "draw_index", "u", !or(Vertex, Task, Mesh), None, capability = "DrawParameters">;
def PrimitiveShadingRate : BuiltinRow<4432, "primitive_shading_rate", "u", None, !or(Vertex, Geometry, Mesh), capability = "FragmentShadingRateKHR">;
def DeviceIndex : BuiltinRow<4438, "device_index", "u", Vulkan, None, capability = "DeviceGroup">;
def ViewIndex : BuiltinRow<4440, "view_index", "u", !or(Graphics, Task), None, capability = "MultiView">;
def ShadingRate : BuiltinRow<4444, "shading_rate", "u", Fragment, None, capability = "FragmentShadingRateKHR">;
def BaryCoordNoPerspAMD : BuiltinRow<4992, "bary_coord_no_persp_amd", "f2", Fragment, None>;
def BaryCoordNoPerspCentroidAMD : BuiltinRow<4993, "bary_coord_no_persp_centroid_amd", "f2", Fragment, None>;
def BaryCoordNoPerspSampleAMD : BuiltinRow<4994, "bary_coord_no_persp_sample_amd", "f2", Fragment, None>;
def BaryCoordSmoothAMD : BuiltinRow<4995, "bary_coord_smooth_amd", "f2", Fragment, None>;
def BaryCoordSmoothCentroidAMD : BuiltinRow<4996, "bary_coord_smooth_centroid_amd", "f2", Fragment, None>;
def BaryCoordSmoothSampleAMD : BuiltinRow<4997, "bary_coord_smooth_sample_amd", "f2", Fragment, None>;
def BaryCoordPullModelAMD : BuiltinRow<4998, "bary_coord_pull_model_amd", "f3", Fragment, None>;
def FragStencilRef : BuiltinRow<5014, "frag_stencil_ref", "u", None, Fragment, "stencil", capability = "StencilExportEXT">;
def ViewportMask : BuiltinRow<5253, "viewport_mask", "u[]", None, !or(Vertex, TessEval, Geometry), capability = "ShaderViewportMaskNV">;
def FullyCovered : BuiltinRow<5264, "fully_covered", "b", Fragment, None, capability = "FragmentFullyCoveredEXT">;
def BaryCoord : BuiltinRow<5286, "bary_coord", "f3", Fragment, None, "barycentric_coord", capability = "FragmentBarycentricKHR">;
def BaryCoordNoPersp : BuiltinRow<5287, "bary_coord_no_persp", "f3", Fragment, None, "barycentric_coord", capability = "FragmentBarycentricKHR">;
def FragSize : BuiltinRow<5292, "frag_size", "u2", Fragment, None, capability = "FragmentDensityEXT">;
def FragInvocationCount : BuiltinRow<5293, "frag_invocation_count", "u", Fragment, None, capability = "FragmentDensityEXT">;
def PrimitivePointIndices : BuiltinRow<5294, "primitive_point_indices", "u[]", None, Mesh>;
def PrimitiveLineIndices : BuiltinRow<5295, "primitive_line_indices", "u2[]", None, Mesh>;
def PrimitiveTriangleIndices : BuiltinRow<5296, "primitive_triangle_indices", "u3[]", None, Mesh>;
def CullPrimitive : BuiltinRow<5299, "cull_primitive", "b", None, Mesh, "primitive_culled">;
def LaunchId : BuiltinRow<5319, "launch_id", "u3", Ray, None>;
def LaunchSize : BuiltinRow<5320, "launch_size", "u3", Ray, None>;
def WorldRayOrigin : BuiltinRow<5321, "world_ray_origin", "f3", HasRay, None>;
def WorldRayDirection : BuiltinRow<5322, "world_ray_direction", "f3", HasRay, None>;
def ObjectRayOrigin : BuiltinRow<5323, "object_ray_origin", "f3", HasObject, None>;
def ObjectRayDirection : BuiltinRow<5324, "object_ray_direction", "f3", HasObject, None>;
def RayTmin : BuiltinRow<5325, "ray_tmin", "f", HasRay, None>;
def RayTmax : BuiltinRow<5326, "ray_tmax", "f", HasRay, None>;
def InstanceCustomIndex : BuiltinRow<5327, "instance_custom_index", "u", HasObject, None>;
def ObjectToWorld : BuiltinRow<5330, "object_to_world", "f3x4", HasObject, None>;
def WorldToObject : BuiltinRow<5331, "world_to_object", "f3x4", HasObject, None>;
def HitKind : BuiltinRow<5333, "hit_kind", "u", Hit, None>;
def CurrentRayTime : BuiltinRow<5334, "current_ray_time", "f", HasRay, None, capability = "RayTracingMotionBlurNV">;
def HitTriangleVertexPositions : BuiltinRow<5335, "hit_triangle_vertex_positions", "f3[3]", Hit, None, capability = "RayTracingPositionFetchKHR">;
def IncomingRayFlags : BuiltinRow<5351, "incoming_ray_flags", "u", HasRay, None>;
def RayGeometryIndex : BuiltinRow<5352, "ray_geometry_index", "u", HasObject, None>;
def WarpsPerSM : BuiltinRow<5374, "warps_per_sm", "u", Vulkan, None, capability = "ShaderSMBuiltinsNV">;
def SMCount : BuiltinRow<5375, "sm_count", "u", Vulkan, None, capability = "ShaderSMBuiltinsNV">;
def WarpId : BuiltinRow<5376, "warp_id", "u", Vulkan, None, capability = "ShaderSMBuiltinsNV">;
def SMId : BuiltinRow<5377, "sm_id", "u", Vulkan, None, capability = "ShaderSMBuiltinsNV">;
def CullMask : BuiltinRow<6021, "cull_mask", "u", HasRay, None, capability = "RayCullMaskKHR">;

#endif // SHADERDIALECT_DIALECT_SHADER_BUILTINS_TD
