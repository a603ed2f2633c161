// Code that never runs, in which Skia would fold its way into an error.
#version 460 core
out vec4 color;
uniform float x;
const float infinity = 1.0 / 0.0;
float far = infinity;
float ratio(float a, float b) { return b > 0.0 ? a / b : 7.0; }
float at(int i) {
  float values[2] = {x, 2.0};
  return i < 2 ? values[i] : 4.0;
}
int whole(float a) { return a < 100.0 ? int(a) : 3; }
uint bits(int a) { return uint(a); }
void main() {
  color = vec4(ratio(x, 0.0), at(5) + at(0), whole(1e20), float(bits(-4) % 7u));
  if (gl_FragCoord.x < 0.0) {
    float none = 0.0;
    color.w /= none;
    color.xy /= vec2(x, 0.0);
    color.z = x / (x * 0.0) + x / 1e-40 + float(int(x) / 0 + int(x) % 0);
  }
  color.x += min(far, x) + max(-infinity, 1.0);
}
