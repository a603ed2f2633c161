#version 450
layout(location = 0) in vec3 position;
layout(location = 1) in vec3 normal;
layout(location = 2) in vec2 uv;
layout(location = 3) in vec4 joints;
layout(location = 4) in vec4 weights;
layout(binding = 0) uniform Camera {
  mat4 projection, view;
  vec3 eye;
  float time;
} camera;
layout(std430, binding = 1) readonly buffer Skeleton { mat4 bones[]; };
layout(push_constant) uniform Object { mat4 model; vec3 tint; } object;
layout(location = 0) out vec3 worldNormal;
layout(location = 1) out vec3 toEye;
layout(location = 2) out vec2 texel;
layout(location = 3) flat out int instance;

void main() {
  mat4 skin = weights.x * bones[int(joints.x)] + weights.y * bones[int(joints.y)];
  vec4 world = object.model * skin * vec4(position, 1.0);
  world.xyz += normal * sin(camera.time);
  worldNormal = normalize(transpose(inverse(mat3(object.model))) * normal);
  toEye = camera.eye - world.xyz;
  texel = uv;
  texel.t = 1.0 - texel.t;
  instance = gl_InstanceIndex;
  gl_Position = camera.projection * camera.view * world;
}
