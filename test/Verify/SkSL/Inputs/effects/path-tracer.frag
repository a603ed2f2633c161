// Mirror spheres, with random state passed through every call.
#version 460 core
#include <flutter/runtime_effect.glsl>
out vec4 fragColor;
uniform vec2 uSize;
struct Ray { vec3 origin, direction; };
const vec4 spheres[2] = vec4[](vec4(-0.6, 0, 3, 0.8), vec4(0.9, 0.2, 3.5, 0.7));
float next(inout uint state) {
  state = state * 747796405u + 2891336453u;
  uint word = ((state >> ((state >> 28u) + 4u)) ^ state) * 277803737u;
  return float((word >> 22u) ^ word) / 4294967296.0;
}
bool intersect(Ray ray, vec4 sphere, inout float t) {
  vec3 to = ray.origin - sphere.xyz;
  float b = dot(to, ray.direction), h = b * b - dot(to, to) + sphere.w * sphere.w;
  if (h < 0.0 || -b - sqrt(h) < 0.01 || -b - sqrt(h) > t) return false;
  t = -b - sqrt(h);
  return true;
}
vec3 trace(Ray ray) {
  vec3 carried = vec3(1);
  for (int bounce = 0;; bounce++) {
    float t = 1e9;
    int hit = -1;
    for (int i = 0; i < 2; i++)
      if (intersect(ray, spheres[i], t)) hit = i;
    if (hit < 0 || bounce == 2) return carried * (0.7 + 0.3 * ray.direction);
    ray.origin += t * ray.direction;
    ray.direction = reflect(ray.direction, normalize(ray.origin - spheres[hit].xyz));
    carried[hit] *= 0.5;
  }
}
void main() {
  uint state = uint(FlutterFragCoord().x) * 1973u + uint(FlutterFragCoord().y) * 9277u | 1u;
  fragColor = vec4(0, 0, 0, 1);
  for (int s = 0; s < 2; s++) {
    vec2 p = (FlutterFragCoord() + vec2(next(state), next(state))) / uSize - 0.5;
    fragColor.rgb += 0.5 * trace(Ray(vec3(0), normalize(vec3(p, 1))));
  }
}
