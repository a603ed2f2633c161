#version 450

#ifndef SPIRV_CROSS_CONSTANT_ID_0
#define SPIRV_CROSS_CONSTANT_ID_0 0.5
#endif
const float cutoff = SPIRV_CROSS_CONSTANT_ID_0;

layout(binding = 0) uniform sampler2D leaves;
layout(binding = 1) uniform sampler2DShadow shadow;
layout(location = 0) in vec2 uv;
layout(location = 1) in vec4 lightSpace;
layout(location = 0) out vec4 color;

void main() {
    vec4 leaf = texture(leaves, uv);
    if (leaf.w < cutoff) {
        discard;
    }
    vec4 _0 = lightSpace;
    _0.z = lightSpace.w;
    float lit = texture(shadow, vec3(_0.xy / lightSpace.w, lightSpace.z / lightSpace.w));
    color = vec4(leaf.xyz * (gl_FrontFacing ? lit : 0.5 * lit), 1.0);
}
