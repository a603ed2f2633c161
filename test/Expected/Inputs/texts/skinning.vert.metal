// Metal Shading Language 2.3 for macOS
#include <metal_stdlib>
using namespace metal;

static inline float3x3 inverse(float3x3 m) {
    float3 _0 = cross(m[1], m[2]);
    return transpose(float3x3(_0, cross(m[2], m[0]), cross(m[0], m[1]))) * (1.0f / dot(m[0], _0));
}

struct main0_out {
    float3 worldNormal [[user(locn0)]];
    float4 gl_Position [[position]];
};

struct main0_in {
    float3 position [[attribute(0)]];
    float3 normal [[attribute(1)]];
    uint4 joints [[attribute(2)]];
    float4 weights [[attribute(3)]];
};

struct Skeleton {
    float4x4 bones[1];
};

struct Camera {
    float4x4 viewProjection;
};

vertex main0_out main0(
    main0_in in [[stage_in]],
    const device Skeleton &skeleton [[buffer(0)]],
    constant Camera &camera [[buffer(1)]])
{
    main0_out out = {};
    float4x4 skin = float4x4(float4(0.0f), float4(0.0f), float4(0.0f), float4(0.0f));
    for (int i = 0; i < 4; i++) {
        float4x4 _1 = transpose(skeleton.bones[in.joints[i]]) * in.weights[i];
        skin = float4x4(skin[0] + _1[0], skin[1] + _1[1], skin[2] + _1[2], skin[3] + _1[3]);
    }
    out.worldNormal = in.normal * inverse(float3x3(skin[0].xyz, skin[1].xyz, skin[2].xyz));
    out.gl_Position = camera.viewProjection * (skin * float4(in.position, 1.0f));
    return out;
}
