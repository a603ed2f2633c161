// A hue that divides by a chroma, which posterising makes zero.
#version 460 core
#include "toy.glsl"
uniform sampler2D iChannel0;
void mainImage(out vec4 o, vec2 f) {
  vec3 c = floor(texture(iChannel0, f / iResolution).rgb * 3.) / 2.;
  float hi = max(c.r, max(c.g, c.b)), k = hi - min(c.r, min(c.g, c.b));
  float h = hi == c.r ? (c.g - c.b) / k : hi == c.g ? 2. + (c.b - c.r) / k : 4. + (c.r - c.g) / k;
  o = vec4(hi - k * clamp(2. - abs(mod(h + iTime + vec3(5, 3, 1), 6.) - 2.), 0., 1.), 1);
}
