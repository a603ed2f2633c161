#version 450
layout(local_size_x = 64) in;
layout(binding = 0) buffer A { float a; };
layout(binding = 1) buffer Count { uint count; };
layout(binding = 2) buffer X { float x[]; };
layout(binding = 3) buffer Y { float y[]; };

void main() {
  uint i = gl_GlobalInvocationID.x;
  if (i < count)
    y[i] += a * x[i];
}
