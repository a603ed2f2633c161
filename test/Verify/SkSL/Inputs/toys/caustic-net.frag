// Coordinates fed back through sines, and divided by them.
#version 460 core
#include "toy.glsl"
void mainImage(out vec4 o, vec2 f) {
  vec2 p = f / iResolution * 6. - 20., q = p;
  float c = 0.;
  for (float n = 1.; n <= 5.; n++) {
    float t = iTime * (1. - 3. / n);
    q = p + vec2(cos(t - q.x) + sin(t + q.y), sin(t - q.y) + cos(t + q.x));
    c += 1. / length(p / vec2(sin(q.x + t), cos(q.y + t)) * .04);
  }
  o = vec4(pow(abs(1.1 - c / 4.), 6.) + vec3(0, .3, .45), 1);
}
