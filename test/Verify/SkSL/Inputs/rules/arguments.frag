// Arguments that Skia would let a call change.
#version 460 core
out vec4 color;
uniform float x;
float state;
vec2 place;
// An early return keeps Skia from inlining.
float pair(float a, float b) {
  for (int i = 0; i < 2; i++)
    if (a > 1e6)
      return 0.0;
  return a * 10.0 + b;
}
float through(float a) { return pair(a + 1.0, 2.0); }
float exchange(float old) {
  state = 9.0;
  return old;
}
float move(float old) {
  place.x += exchange(1.0);
  return old;
}
void main() {
  float p = gl_FragCoord.x;
  int a = int(p), b = int(gl_FragCoord.y), c = a * 7 + b;
  color.x = pair(p + 1.0, pair(p * 3.0, 2.0)) + pair(p - 1.0, through(p));
  color.y = float(a ^ (p > 2.0 ? b ^ c : c)) + float(p > 4.0 ? a ^ (b ^ c) : 0);
  state = p + x;
  color.z = exchange(state);
  place = gl_FragCoord.xy;
  color.w = move(place.x);
}
