#version 450

struct Wave {
  vec2 centre;
  float weights[2];
};

layout(constant_id = 0) const int kWaves = 2;
layout(binding = 0) uniform Scene {
  mat2x3 turn;
  Wave waves[2];
  uint seed;
} scene;
layout(binding = 1) uniform sampler2D images[2];
layout(location = 0) out vec4 color;

const float kTable[2][2] = {{1.0, 2.0}, {3.0, 4.0}};

float height(sampler2D image, Wave wave, int i) {
  if (wave.centre.x > 9.0)
    return 0.0;
  return texture(image, wave.centre).x * wave.weights[i] * kTable[i][1];
}

void main() {
  float sum = 0.0;
  for (int i = 0; i < kWaves; ++i) {
    switch ((scene.seed ^ uint(i)) % 3u) {
    default:
      continue;
    case 1u:
      sum += height(images[i], scene.waves[i], i);
    }
  }
  color = vec4(scene.turn * gl_FragCoord.xy, round(sum));
}
