// An escape-time fractal with no escape, so that most orbits overflow.
#version 460 core
#include "toy.glsl"
void mainImage(out vec4 o, vec2 f) {
  vec2 c = 3. * f / iResolution - vec2(2.1, 1.9) + .05 * iMouse.xy, z = c;
  float inside = 0.;
  for (int i = 0; i < 30; i++) {
    z = abs(z);
    z = vec2(z.x * z.x - z.y * z.y, 2. * z.x * z.y) + c;
    if (dot(z, z) < 4.) inside++;
  }
  o = vec4(sqrt(inside / 30.), inside / 30., 1. / (1. + inside), 1);
}
