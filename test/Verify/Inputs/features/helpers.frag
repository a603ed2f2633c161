#version 450
#extension GL_EXT_demote_to_helper_invocation : require
layout(binding = 0) buffer Marks { uint marks[]; };
layout(location = 0) in vec2 at;
layout(location = 0) out vec4 color;

void main() {
  uvec2 pixel = uvec2(gl_FragCoord.xy);
  if ((pixel.x + pixel.y) % 3 == 0)
    demote;
  marks[pixel.y * 8 + pixel.x] = 77;
  color = vec4(fwidth(at * at), interpolateAtOffset(at, vec2(0.25, -0.125)));
}
