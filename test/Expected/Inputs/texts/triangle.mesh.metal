// Metal Shading Language 3.0 for macOS
#include <metal_stdlib>
using namespace metal;

struct spvPerVertex {
    float corner [[user(locn0)]];
    float4 position [[position]];
};

struct gl_MeshPerVertexEXT {
    float4 gl_Position;
    float gl_PointSize;
    array<float, 1> gl_ClipDistance;
    array<float, 1> gl_CullDistance;
};

[[mesh]] void main0(
    uint gl_LocalInvocationIndex [[thread_index_in_threadgroup]],
    uint3 workgroup_size [[threads_per_threadgroup]],
    mesh<spvPerVertex, void, 3, 1, topology::triangle> spvMesh)
{
    threadgroup uint2 spvMeshSizes;
    threadgroup array<gl_MeshPerVertexEXT, 3> gl_MeshVerticesEXT;
    threadgroup array<float, 3> corner;
    threadgroup array<uint3, 1> gl_PrimitiveTriangleIndicesEXT;
    if (gl_LocalInvocationIndex == 0u) {
        spvMeshSizes = uint2(0u);
    }
    threadgroup_barrier(mem_flags::mem_threadgroup);
    uint i = gl_LocalInvocationIndex;
    if (gl_LocalInvocationIndex == 0u) {
        spvMeshSizes = uint2(3u, 1u);
    }
    gl_MeshVerticesEXT[i].gl_Position = float4(float(i & 1u), float(i >> 1), 0.0f, 1.0f);
    corner[i] = float(i);
    if (i == 0u) {
        gl_PrimitiveTriangleIndicesEXT[0] = uint3(0u, 1u, 2u);
    }
    threadgroup_barrier(mem_flags::mem_threadgroup);
    if (gl_LocalInvocationIndex == 0u) {
        spvMesh.set_primitive_count(spvMeshSizes.y);
    }
    uint2 _0 = spvMeshSizes;
    for (uint i_1 = gl_LocalInvocationIndex; i_1 < _0.x; i_1 += workgroup_size.x * workgroup_size.y * workgroup_size.z) {
        spvPerVertex out = {};
        out.corner = corner[i_1];
        out.position = gl_MeshVerticesEXT[i_1].gl_Position;
        spvMesh.set_vertex(i_1, out);
    }
    uint2 _1 = spvMeshSizes;
    for (uint i_2 = gl_LocalInvocationIndex; i_2 < _1.y; i_2 += workgroup_size.x * workgroup_size.y * workgroup_size.z) {
        uint3 _2 = gl_PrimitiveTriangleIndicesEXT[i_2];
        uint _3 = i_2 * 3u;
        spvMesh.set_index(_3, uchar(_2.x));
        spvMesh.set_index(_3 + 1u, uchar(_2.y));
        spvMesh.set_index(_3 + 2u, uchar(_2.z));
    }
}
