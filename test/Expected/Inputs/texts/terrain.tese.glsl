#version 450

layout(quads, fractional_odd_spacing, ccw) in;

layout(binding = 0) uniform sampler2D heights;
layout(location = 0) out vec2 uv;
layout(location = 0) patch in vec4 bounds;

void main() {
    uv = mix(bounds.xy, bounds.zw, gl_TessCoord.xy);
    gl_Position = vec4(uv, textureLod(heights, uv, 0.0).x, 1.0);
}
