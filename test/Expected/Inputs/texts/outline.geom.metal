// Metal Shading Language 3.0 for macOS
#include <metal_stdlib>
using namespace metal;

struct gl_PerVertex {
    float4 gl_Position;
    float gl_PointSize;
    array<float, 1> gl_ClipDistance;
    array<float, 1> gl_CullDistance;
};

struct spvPerVertex {
    float4 position [[position]];
};

static inline void spvEmitVertex(thread uint &vertexCount, thread gl_PerVertex &_0,
    thread mesh<spvPerVertex, void, 4, 3, topology::line> &spvMesh, thread uint &stripLength,
    thread uint &primitiveCount) {
    if (vertexCount >= 4u) {
        return;
    }
    spvPerVertex out = {};
    out.position = _0.gl_Position;
    spvMesh.set_vertex(vertexCount, out);
    vertexCount++;
    stripLength++;
    if (stripLength >= 2u) {
        uint _1 = vertexCount - 2u;
        uint _2 = primitiveCount * 2u;
        spvMesh.set_index(_2, uchar(_1));
        spvMesh.set_index(_2 + 1u, uchar(_1 + 1u));
        primitiveCount++;
    }
}

static inline int mod(int x, int y) {
    uint _3 = uint(x) - uint(y) * uint(x / y);
    int _4 = int(_3);
    return _4 != 0 && (_4 ^ y) < 0 ? int(_3 + uint(y)) : _4;
}

struct main0_in {
    float4 position;
};

[[mesh]] void main0(
    uint3 workgroup_id [[threadgroup_position_in_grid]],
    const device main0_in *spvIn [[buffer(22)]],
    constant uint *spvIndirectParams [[buffer(29)]],
    mesh<spvPerVertex, void, 4, 3, topology::line> spvMesh)
{
    array<uint, 3> corners;
    gl_PerVertex _5 = {};
    uint vertexCount = 0u;
    uint stripLength = 0u;
    uint primitiveCount = 0u;
    uint _6 = spvIndirectParams[2] + workgroup_id.y;
    uint _7 = workgroup_id.z * spvIndirectParams[0];
    if (spvIndirectParams[1] == 0u) {
        uint _8 = _6 * 3u;
        corners = array<uint, 3>{_7 + _8, _7 + (_8 + 1u), _7 + (_8 + 2u)};
    } else if (spvIndirectParams[1] == 1u) {
        uint _9 = _6 & 1u;
        corners = array<uint, 3>{_7 + _6, _7 + (_6 + 1u + _9), _7 + (_6 + 2u - _9)};
    } else {
        corners = array<uint, 3>{_7 + (_6 + 1u), _7 + (_6 + 2u), _7};
    }
    for (int i = 0; i < 4; i++) {
        _5.gl_Position = spvIn[corners[uint(mod(i, 3))]].position;
        spvEmitVertex(vertexCount, _5, spvMesh, stripLength, primitiveCount);
    }
    stripLength = 0u;
    spvMesh.set_primitive_count(primitiveCount);
}
