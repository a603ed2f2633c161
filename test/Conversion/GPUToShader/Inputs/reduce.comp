#version 450
layout(local_size_x = 64) in;
layout(binding = 0) buffer Values { float values[]; };
layout(binding = 1) buffer Sums { float sums[]; };

void main() {
  float sum = 0.0;
  for (uint i = 0; i < 64; ++i)
    sum += values[64 * gl_WorkGroupID.x + i];
  if (gl_LocalInvocationID.x == 0)
    sums[gl_WorkGroupID.x] = sum;
}
