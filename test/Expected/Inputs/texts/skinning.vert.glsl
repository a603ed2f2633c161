#version 450

layout(binding = 1, std430) buffer Skeleton {
    layout(row_major) readonly mat4 bones[];
} _37;

layout(binding = 0, std140) uniform Camera {
    mat4 viewProjection;
} _92;

layout(location = 3) in vec4 weights;
layout(location = 2) in uvec4 joints;
layout(location = 0) out vec3 worldNormal;
layout(location = 1) in vec3 normal;
layout(location = 0) in vec3 position;

void main() {
    mat4 skin = mat4(vec4(0.0), vec4(0.0), vec4(0.0), vec4(0.0));
    for (int i = 0; i < 4; i++) {
        mat4 _0 = _37.bones[joints[i]] * weights[i];
        skin = mat4(skin[0] + _0[0], skin[1] + _0[1], skin[2] + _0[2], skin[3] + _0[3]);
    }
    worldNormal = normal * inverse(mat3(skin[0].xyz, skin[1].xyz, skin[2].xyz));
    gl_Position = _92.viewProjection * (skin * vec4(position, 1.0));
}
