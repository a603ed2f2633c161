#version 450

layout(triangles) in;
layout(line_strip, max_vertices = 4) out;

int _mod(int x, int y) {
    int _0 = x - y * (x / y);
    return _0 != 0 && (_0 ^ y) < 0 ? _0 + y : _0;
}

void main() {
    for (int i = 0; i < 4; i++) {
        gl_Position = gl_in[_mod(i, 3)].gl_Position;
        EmitVertex();
    }
    EndPrimitive();
}
