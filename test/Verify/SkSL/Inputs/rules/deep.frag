// Statements and expressions far past Skia's parse depth.
#version 460 core
out vec4 color;
uniform float x;
#define TWICE(M, body) M(M(body))
#define TEST(body) if (sum < 40.0 + p.x) { sum += 1.0; body }
#define LOOP(body) for (int i = 0; i < 2; i++) { sum += weights[i]; body if (sum > p.y) break; }
#define CASE(body) switch (int(sum) % 5) { case 0: sum += 1.0; default: { body } }
#define LEVELS(body) TEST(LOOP(CASE(TEST(body))))
#define WAVE(value) (x + 0.5 * (1.0 - abs(value)))
#define WAVES(value) TWICE(WAVE, TWICE(WAVE, TWICE(WAVE, value)))
#define TEN(term) term term term term term term term term term term
float descend(vec2 p, inout float weights[2]) {
  float sum = 0.0;
  for (int outer = 0; outer < 2; outer++) {
    LEVELS(LEVELS(LEVELS(LEVELS(LEVELS(
      weights[outer] = fract(WAVES(p.x * 0.01) * 0.0 + weights[outer] + 0.25);
      if (p.x > 6.0) return sum + WAVES(WAVES(p.y));
      if (p.y > 6.0) continue;
      sum += weights[int(p.x) % 2];
    )))))
  }
  return sum;
}
void main() {
  float weights[2] = {0.25, 0.5}, n = gl_FragCoord.x + 8.0 * gl_FragCoord.y, step = 0.0;
  color.x = descend(gl_FragCoord.xy, weights);
  color.y = weights[0] TEN(TEN(+ abs(x)));
  color.z = WAVES(WAVES(WAVES(WAVES(WAVES(x)))));
  TEN(if (n < ++step) color.w = step; else if (n < 11.0) color.w = 1.0; else if (n == step) color.w = 2.0; else
      if (n < step * 3.0) color.w = -step; else if (n < step * 5.0) color.w = n; else) color.w = 99.0;
}
