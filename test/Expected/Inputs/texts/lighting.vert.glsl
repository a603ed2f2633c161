#version 450

layout(binding = 1, std140) uniform Transforms {
    mat4 viewProjection;
    mat4 model;
} transforms;

layout(location = 0) in vec3 meshPosition;
layout(location = 0) out vec3 position;
layout(location = 1) out vec3 normal;
layout(location = 1) in vec3 meshNormal;
layout(location = 2) out vec2 uv;
layout(location = 2) in vec2 meshUV;

void main() {
    vec4 world = transforms.model * vec4(meshPosition, 1.0);
    position = world.xyz;
    normal = mat3(transforms.model[0].xyz, transforms.model[1].xyz, transforms.model[2].xyz) * meshNormal;
    uv = meshUV;
    gl_Position = transforms.viewProjection * world;
}
