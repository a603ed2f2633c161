#version 450
layout(local_size_x = 4, local_size_y = 4) in;
layout(binding = 0) buffer A { float a[256]; };
layout(binding = 1) buffer B { float b[256]; };
layout(binding = 2) buffer C { float c[256]; };

void main() {
  uint row = gl_GlobalInvocationID.y, column = gl_GlobalInvocationID.x;
  float sum = 0.0;
  for (uint k = 0; k < 16; k += 1u)
    sum += a[16 * row + k] * b[16 * k + column];
  c[16 * row + column] = sum;
}
