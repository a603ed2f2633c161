#version 450
layout(location = 0) in vec2 uv;
layout(location = 1) in vec4 lightSpace;
layout(location = 0) out vec4 color;
layout(binding = 0) uniform sampler2D leaves;
layout(binding = 1) uniform sampler2DShadow shadow;
layout(constant_id = 0) const float cutoff = 0.5;

void main() {
  vec4 leaf = texture(leaves, uv);
  if (leaf.a < cutoff)
    discard;
  float lit = textureProj(shadow, lightSpace);
  color = vec4(leaf.rgb * (gl_FrontFacing ? lit : 0.5 * lit), 1);
}
