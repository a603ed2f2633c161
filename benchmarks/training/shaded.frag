#version 450
layout(constant_id = 0) const int kMode = 0;
layout(constant_id = 1) const bool kCutsOut = false;
layout(location = 0) in vec3 worldNormal;
layout(location = 1) in vec3 toEye;
layout(location = 2) in vec2 texel;
layout(location = 3) flat in int instance;
struct Lamp { vec4 place; vec3 color; float reach; };
layout(binding = 0) uniform Scene { Lamp lamps[4]; mat4 toShadow; int count; } scene;
layout(binding = 1) uniform sampler2D albedo;
layout(binding = 2) uniform sampler2DArray shadows;
layout(binding = 3) uniform samplerCube sky;
layout(location = 0) out vec4 color;

float shade(vec3 light, vec3 normal, float gloss) {
  float facing = dot(light, normal);
  if (facing <= 0.0 || gloss > 64.0)
    return 0.0;
  return facing + pow(max(dot(reflect(-light, normal), normalize(toEye)), 0.0), gloss);
}

void main() {
  vec4 base = texture(albedo, texel);
  if (kCutsOut && base.a < 0.5)
    discard;
  vec2 step = 1.0 / vec2(textureSize(shadows, 0).xy);
  vec3 sum = textureLod(sky, worldNormal, 4.0).rgb;
  for (int i = 0; i < scene.count; ++i) {
    vec3 light = scene.lamps[i].place.xyz - toEye;
    float lit = texture(shadows, vec3(texel + step, instance + i)).r > 0.5 ? 1.0 : 0.2;
    sum += scene.lamps[i].color * lit * shade(normalize(light), worldNormal, 16.0);
  }
  switch (kMode) {
  case 1: color.rgb = worldNormal; break;
  default: color.rgb = mix(base.rgb, sum, clamp(length(toEye), 0.0, 1.0)); break;
  }
  color.a = 1.0;
}
