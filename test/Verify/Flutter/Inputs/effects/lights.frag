// Structs, with arrays of them and in them.
#version 460 core
#include <flutter/runtime_effect.glsl>

struct Light {
  vec3 color;
  vec2 place;
  float reach;
  bool isOn;
};
struct Scene {
  Light lights[3];
  vec3 ambient;
  float bands[2];
};
uniform vec2 uSize;
uniform Scene uScene;
uniform Light uCursor;
out vec4 fragColor;

vec3 shine(Light light, vec2 uv) {
  vec2 d = uv - light.place;
  return light.isOn ? light.color * light.reach / (1.0 + dot(d, d)) : vec3(0);
}

void main() {
  vec2 uv = FlutterFragCoord() / uSize;
  vec3 color = uScene.ambient + shine(uCursor, uv);
  for (int i = 0; i < 3; ++i)
    color += shine(uScene.lights[i], uv);
  fragColor = vec4(color, uScene.bands[uv.x < 0.5 ? 0 : 1]);
}
