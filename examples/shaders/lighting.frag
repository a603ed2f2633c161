#version 450
// A textured surface under a few point lights.

struct Light {
  vec3 position;
  float radius;
  vec3 color;
};

layout(set = 0, binding = 0) uniform Scene {
  vec3 eye;
  int lightCount;
  Light lights[8];
} scene;
layout(set = 1, binding = 0) uniform sampler2D albedo;
layout(push_constant) uniform Material { float shininess; } material;

layout(location = 0) in vec3 position;
layout(location = 1) in vec3 normal;
layout(location = 2) in vec2 uv;
layout(location = 0) out vec4 color;

vec3 shade(Light light, vec3 base, vec3 n, vec3 toEye) {
  vec3 toLight = light.position - position;
  float falloff = max(1.0 - length(toLight) / light.radius, 0.0);
  vec3 l = normalize(toLight);
  float highlight = pow(max(dot(n, normalize(l + toEye)), 0.0), material.shininess);
  return falloff * light.color * (base * max(dot(n, l), 0.0) + highlight);
}

void main() {
  vec4 base = texture(albedo, uv);
  vec3 toEye = normalize(scene.eye - position);
  vec3 sum = 0.05 * base.rgb;
  for (int i = 0; i < scene.lightCount; ++i)
    sum += shade(scene.lights[i], base.rgb, normalize(normal), toEye);
  color = vec4(sum, base.a);
}
