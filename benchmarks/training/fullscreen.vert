#version 450
layout(location = 0) out vec2 uv;
out gl_PerVertex { vec4 gl_Position; float gl_PointSize; };

void main() {
  uv = vec2(gl_VertexIndex & 1, gl_VertexIndex >> 1) * 2.0;
  gl_PointSize = 1.0;
  gl_Position = vec4(uv * 2.0 - 1.0, 0.0, 1.0);
}
