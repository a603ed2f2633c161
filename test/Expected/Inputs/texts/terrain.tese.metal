// Metal Shading Language 2.3 for macOS
#include <metal_stdlib>
using namespace metal;

struct main0_out {
    float2 uv [[user(locn0)]];
    float4 gl_Position [[position]];
};

struct main0_patchIn {
    float4 bounds [[attribute(0)]];
};

[[patch(quad, 4)]] vertex main0_out main0(
    texture2d<float> heights [[texture(0)]],
    sampler heightsSmplr [[sampler(0)]],
    main0_patchIn patchIn [[stage_in]],
    float2 tessCoord [[position_in_patch]])
{
    main0_out out = {};
    out.uv = mix(patchIn.bounds.xy, patchIn.bounds.zw, tessCoord);
    out.gl_Position = float4(out.uv, heights.sample(heightsSmplr, out.uv, level(0.0f)).x, 1.0f);
    return out;
}
