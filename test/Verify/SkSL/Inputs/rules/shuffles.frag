// Variables that are rearranged in place, which Skia would do copy by copy.
#version 460 core
out vec4 color;
struct Pair {
  float a, b;
};
vec2 shared_place;
vec2 flip(vec2 p) { return vec2(p.y, p.x); }
vec2 flipShared() { return vec2(shared_place.y, shared_place.x); }
float same(float a) { return a; }
float weigh(vec2 v) { return v.x + 16.0 * v.y; }
void main() {
  vec2 p = gl_FragCoord.xy;
  vec2 a = p, b = p, c = p, d = p;
  a = vec2(a.y, a.x);
  b = flip(b);
  c = vec2(same(c.y), same(c.x));
  d = vec2(d.y * 1.0, d.x + 0.0);
  shared_place = p;
  shared_place = flipShared();
  color.x = weigh(a) + 3.0 * weigh(b) + 7.0 * weigh(c) + 11.0 * weigh(d);
  vec3 e = vec3(p, 5.0), f = e;
  e = vec3(1.0, e.xy);
  f.yz = f.xy;
  f = true ? vec3(2.0, f.xy) : e;
  color.y = weigh(e.yz) + 3.0 * weigh(f.yz) + 7.0 * weigh(shared_place);
  mat2 m = mat2(p, 3.0, 4.0);
  m = mat2(m[1], m[0]);
  color.z = weigh(m[1]);
  Pair s = Pair(p.x, p.y);
  s = Pair(s.b, s.a);
  color.w = weigh(vec2(s.a, s.b));
}
