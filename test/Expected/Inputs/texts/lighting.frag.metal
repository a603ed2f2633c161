// Metal Shading Language 2.3 for macOS
#include <metal_stdlib>
using namespace metal;

struct Light {
    float3 position;
    float radius;
    float3 color;
};

struct Material {
    float shininess;
};

static inline float3 shade(Light light, float3 base, float3 n, float3 toEye, thread float3 &position, constant Material &material) {
    float3 toLight = light.position - position;
    float falloff = max(1.0f - length(toLight) / light.radius, 0.0f);
    float3 l = normalize(toLight);
    float highlight = powr(max(dot(n, normalize(l + toEye)), 0.0f), material.shininess);
    return light.color * falloff * (base * max(dot(n, l), 0.0f) + highlight);
}

struct main0_out {
    float4 color [[color(0)]];
};

struct main0_in {
    float3 position [[user(locn0)]];
    float3 normal [[user(locn1)]];
    float2 uv [[user(locn2)]];
};

struct Light_1 {
    packed_float3 position;
    float radius;
    float3 color;
};

struct Scene {
    packed_float3 eye;
    int lightCount;
    array<Light_1, 8> lights;
};

fragment main0_out main0(
    main0_in in [[stage_in]],
    constant Material &material [[buffer(0)]],
    texture2d<float> albedo [[texture(0)]],
    sampler albedoSmplr [[sampler(0)]],
    constant Scene &scene [[buffer(1)]])
{
    main0_out out = {};
    float4 base = albedo.sample(albedoSmplr, in.uv);
    float3 toEye = normalize(float3(scene.eye) - in.position);
    float3 sum = base.xyz * 0.05f;
    Light param;
    for (int i = 0; i < scene.lightCount; i++) {
        param.position = float3(scene.lights[i].position);
        param.radius = scene.lights[i].radius;
        param.color = scene.lights[i].color;
        sum += shade(param, base.xyz, normalize(in.normal), toEye, in.position, material);
    }
    out.color = float4(sum, base.w);
    return out;
}
