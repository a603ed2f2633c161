#version 450
#extension GL_EXT_shader_explicit_arithmetic_types : require
layout(local_size_x = 32) in;
layout(binding = 0) buffer A { float16_t a[1024]; };
layout(binding = 1) buffer B { float16_t b[1024]; };
layout(binding = 2) buffer C { float16_t c[1024]; };
void main() {
  for (uint i = gl_LocalInvocationIndex; i < 256; i += 32) {
    uint row = gl_WorkGroupID.y * 16 + i / 16, column = gl_WorkGroupID.x * 16 + i % 16;
    float16_t sum = c[row * 32 + column];
    for (uint k = 0; k < 32; ++k)
      sum += a[row * 32 + k] * b[k * 32 + column];
    c[row * 32 + column] = sum;
  }
}
