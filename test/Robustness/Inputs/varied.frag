#version 450

struct Light {
  vec3 direction;
  float power;
};

layout(constant_id = 0) const int kLights = 2;
layout(binding = 0, row_major) uniform Scene {
  mat3 turn;
  Light lights[4];
} scene;
layout(binding = 1) buffer Counts {
  uint total;
  int each[];
} counts;
layout(binding = 2) uniform sampler2DShadow shadow;
layout(binding = 3, rgba8) uniform image2D canvas;
layout(location = 0) in vec3 normal;
layout(location = 1) flat in int kind;
layout(location = 0) out vec4 color;

const float kWeights[3] = float[](0.25, 0.5, 0.25);

void shade(Light light, inout float sum) {
  sum += max(dot(scene.turn * normal, light.direction), 0.0) * light.power;
}

void main() {
  float sum = 0.0;
  for (int i = 0; i < kLights; ++i) {
    switch (kind + i) {
    case 0:
      continue;
    case 1:
      sum += texture(shadow, normal);
    default:
      shade(scene.lights[i], sum);
    }
    if (sum > 4.0 && counts.each[i] >> 1 != 0)
      break;
  }
  if (atomicAdd(counts.total, 1u) > uint(counts.each.length()))
    discard;
  color = imageLoad(canvas, ivec2(gl_FragCoord.xy)).bgra * kWeights[kind % 3] + sum;
}
