// A pendulum over three magnets, coloured by where it comes to rest.
#version 460 core
#include "toy.glsl"
void mainImage(out vec4 o, vec2 f) {
  vec2 p = (2. * f - iResolution) / iResolution.y * 1.5, v = vec2(0);
  vec3 pull;
  for (int i = 0; i < 100; i++) {
    vec2 a = -.4 * p - .35 * v;
    for (int m = 0; m < 3; m++) {
      vec2 d = sin(float(m) * 2.094 + iTime + vec2(0, 1.571)) - p;
      a += d * (pull[m] = pow(dot(d, d) + .12, -1.5));
    }
    p += .12 * (v += .12 * a);
  }
  o = vec4(pull / (pull.x + pull.y + pull.z), 1);
}
