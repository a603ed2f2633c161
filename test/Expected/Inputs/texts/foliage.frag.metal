// Metal Shading Language 2.3 for macOS
#include <metal_stdlib>
using namespace metal;

constant float cutoff_tmp [[function_constant(0)]];
constant float cutoff = is_function_constant_defined(cutoff_tmp) ? cutoff_tmp : 0.5f;

struct main0_out {
    float4 color [[color(0)]];
};

struct main0_in {
    float2 uv [[user(locn0)]];
    float4 lightSpace [[user(locn1)]];
};

fragment main0_out main0(
    main0_in in [[stage_in]],
    bool gl_FrontFacing [[front_facing]],
    texture2d<float> leaves [[texture(0)]],
    sampler leavesSmplr [[sampler(0)]],
    depth2d<float> shadow [[texture(1)]],
    sampler shadowSmplr [[sampler(1)]])
{
    main0_out out = {};
    float4 leaf = leaves.sample(leavesSmplr, in.uv);
    if (leaf.w < cutoff) {
        discard_fragment();
    }
    float4 _0 = in.lightSpace;
    _0.z = in.lightSpace.w;
    float lit = shadow.sample_compare(shadowSmplr, _0.xy / in.lightSpace.w, in.lightSpace.z / in.lightSpace.w);
    out.color = float4(leaf.xyz * (gl_FrontFacing ? lit : 0.5f * lit), 1.0f);
    return out;
}
