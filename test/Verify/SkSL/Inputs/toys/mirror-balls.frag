// Rays that bounce between spheres, each bounce magnifying the last one's error.
#version 460 core
#include "toy.glsl"
void mainImage(out vec4 o, vec2 f) {
  vec3 p = vec3(.1 * iMouse.xy, -3), d = normalize(vec3(f / iResolution - .5, .9)), tint = vec3(1);
  for (int bounce = 0; bounce < 7; bounce++) {
    float best = 1e9;
    vec3 centre;
    for (float a = 0.; a < 6.28; a += 2.094) {
      vec3 c = vec3(cos(a + iTime), sin(a + iTime), 0) * .9, q = p - c;
      float b = dot(q, d), t = -b - sqrt(b * b - dot(q, q) + .58);
      if (t > 1e-3 && t < best) best = t, centre = c;
    }
    if (best > 1e8) break;
    d = reflect(d, normalize((p += best * d) - centre));
    tint *= .8 + .2 * centre;
  }
  o = vec4(tint * (.5 + .5 * d), 1);
}
