// Metal Shading Language 2.3 for macOS
#include <metal_stdlib>
using namespace metal;

struct main0_out {
    float3 position [[user(locn0)]];
    float3 normal [[user(locn1)]];
    float2 uv [[user(locn2)]];
    float4 gl_Position [[position]];
};

struct main0_in {
    float3 meshPosition [[attribute(0)]];
    float3 meshNormal [[attribute(1)]];
    float2 meshUV [[attribute(2)]];
};

struct Transforms {
    float4x4 viewProjection;
    float4x4 model;
};

vertex main0_out main0(
    main0_in in [[stage_in]],
    constant Transforms &transforms [[buffer(0)]])
{
    main0_out out = {};
    float4 world = transforms.model * float4(in.meshPosition, 1.0f);
    out.position = world.xyz;
    out.normal = float3x3(transforms.model[0].xyz, transforms.model[1].xyz, transforms.model[2].xyz) * in.meshNormal;
    out.uv = in.meshUV;
    out.gl_Position = transforms.viewProjection * world;
    return out;
}
