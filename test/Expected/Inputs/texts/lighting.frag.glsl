#version 450

struct Material {
    float shininess;
};

struct Light {
    vec3 position;
    float radius;
    vec3 color;
};

struct Light_1 {
    vec3 position;
    float radius;
    vec3 color;
};

uniform Material material;
layout(binding = 0) uniform sampler2D albedo;
layout(binding = 0, std140) uniform Scene {
    vec3 eye;
    int lightCount;
    Light lights[8];
} scene;

layout(location = 0) in vec3 position;
layout(location = 2) in vec2 uv;
layout(location = 1) in vec3 normal;
layout(location = 0) out vec4 color;

vec3 shade(Light_1 light, vec3 base, vec3 n, vec3 toEye) {
    vec3 toLight = light.position - position;
    float falloff = max(1.0 - length(toLight) / light.radius, 0.0);
    vec3 l = normalize(toLight);
    float highlight = pow(max(dot(n, normalize(l + toEye)), 0.0), material.shininess);
    return light.color * falloff * (base * max(dot(n, l), 0.0) + highlight);
}

void main() {
    vec4 base = texture(albedo, uv);
    vec3 toEye = normalize(scene.eye - position);
    vec3 sum = base.xyz * 0.05;
    Light_1 param;
    for (int i = 0; i < scene.lightCount; i++) {
        param.position = scene.lights[i].position;
        param.radius = scene.lights[i].radius;
        param.color = scene.lights[i].color;
        sum += shade(param, base.xyz, normalize(normal), toEye);
    }
    color = vec4(sum, base.w);
}
