#version 450
layout(local_size_x = 8, local_size_y = 8) in;
layout(binding = 0, rgba8) uniform readonly image2D source;
layout(binding = 1, rgba8) uniform writeonly image2D target;
layout(std430, binding = 2) buffer Totals { uint bright; vec4 sums[]; };
shared vec4 tile[64];
const float kWeights[3] = float[](0.25, 0.5, 0.25);

void main() {
  ivec2 at = ivec2(gl_GlobalInvocationID.xy);
  vec4 sum = vec4(0.0);
  for (int i = 0; i < 3; i++)
    sum += kWeights[i] * imageLoad(source, at + ivec2(i - 1, 0));
  tile[gl_LocalInvocationIndex] = sum;
  barrier();
  if (sum.r > 0.9)
    sums[atomicAdd(bright, 1u)] = tile[63u - gl_LocalInvocationIndex];
  imageStore(target, at, sum);
}
