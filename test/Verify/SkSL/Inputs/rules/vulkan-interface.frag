// What Vulkan shaders have and Flutter's lack.
#version 460 core
layout(constant_id = 0) const int count = 2;
layout(constant_id = 1) const float gain = 1.5;
struct Light { vec3 color; bool on; mat2x3 shape; float weights[2]; };
layout(set = 1, binding = 0, row_major) uniform Scene {
  float unused;
  Light lights[count + 1];
  uvec2 cell;
  mat3 turn;
  float grid[2][3];
} scene;
layout(push_constant) uniform Push { int index; vec2 shift; };
layout(binding = 1) uniform samplerCube unusedSky;
layout(binding = 2) uniform texture2D layers[2];
layout(binding = 3) uniform sampler nearest;
layout(location = 1) in vec2 uv;
layout(location = 0) flat in int kind;
layout(location = 0) out vec3 color;
vec4 read(texture2D layer, vec2 at) { return texture(sampler2D(layer, nearest), at); }
void main() {
  ivec2 pixel = ivec2(gl_FragCoord.xy);
  vec2 at = fract(uv + shift) + gl_FragCoord.xy / 37.0;
  Light light = scene.lights[pixel.x % (count + 1)];
  color = scene.turn * light.color * gain + light.shape[pixel.y % 2] * light.weights[1];
  color += vec3(light.on, scene.cell.y, scene.grid[pixel.x % 2][pixel.y % 3]) + float(kind);
  color += read(layers[index & 1], at).rgb + read(layers[0], at.yx).rgb + gl_FragCoord.zwz;
  color += textureGather(sampler2D(layers[1], nearest), at + 0.013, 2).xyw;
}
