// A lit, shadowed scene of signed distance fields.
#version 460 core
#include <flutter/runtime_effect.glsl>

out vec4 fragColor;
uniform vec2 uSize;
uniform float uTime;

struct Hit {
  float distance;
  int material;
};

const vec3 palette[3] = vec3[](vec3(0.75, 0.72, 0.68), vec3(0.9, 0.25, 0.15),
                               vec3(0.1, 0.45, 0.85));

Hit closer(Hit a, Hit b) { return a.distance < b.distance ? a : b; }

Hit scene(vec3 p) {
  vec3 centre = vec3(-0.9, 0.1 * sin(uTime), 0.0);
  Hit ball = Hit(length(p - centre) - 0.8, 1);
  vec3 q = p - vec3(1.0, -0.1, 0.0);
  Hit ring = Hit(length(vec2(length(q.xy) - 0.6, q.z)) - 0.22, 2);
  return closer(Hit(p.y + 0.95, 0), closer(ball, ring));
}

vec3 normalAt(vec3 p) {
  vec3 n;
  for (int axis = 0; axis < 3; axis++) {
    vec3 e = vec3(0.0);
    e[axis] = 0.02;
    n[axis] = scene(p + e).distance - scene(p - e).distance;
  }
  return normalize(n);
}

float shadow(vec3 p, vec3 light) {
  float lit = 1.0;
  for (float t = 0.1; t < 4.0;) {
    float d = scene(p + light * t).distance;
    lit = min(lit, 8.0 * d / t);
    t += clamp(d, 0.05, 0.3);
  }
  return clamp(lit, 0.0, 1.0);
}

void main() {
  vec2 uv = (2.0 * FlutterFragCoord() - uSize) / uSize.y;
  vec3 eye = vec3(0.0, 0.7, 4.0), ray = normalize(vec3(uv.x, -uv.y - 0.35, -2.0));
  vec3 sky = vec3(0.55, 0.7, 0.9), color = sky;
  float t = 0.0;
  int steps = 0;
  while (t < 20.0 && steps++ < 96) {
    Hit hit = scene(eye + ray * t);
    t += hit.distance;
    if (hit.distance < 0.001) {
      vec3 p = eye + ray * t, light = normalize(vec3(0.6, 0.8, 0.5));
      float diffuse = max(dot(normalAt(p), light), 0.0) * shadow(p, light);
      color = mix(palette[hit.material] * (0.2 + diffuse), sky, t * t / 400.0);
      break;
    }
  }
  fragColor = vec4(sqrt(color), 1.0);
}
