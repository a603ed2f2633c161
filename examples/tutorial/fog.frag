#version 450

layout(set = 0, binding = 0) uniform Fog {
  vec3 tint;
  float density;
} fog;
layout(location = 0) in float depth;
layout(location = 0) out vec3 color;

void main() {
  color = vec3(1.0);
  if (depth > 0.0)
    color = fog.tint * exp(-fog.density * depth);
}
