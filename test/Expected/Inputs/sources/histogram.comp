#version 450
layout(local_size_x = 8, local_size_y = 8) in;
layout(binding = 0, rgba8) uniform readonly image2D picture;
layout(binding = 1) buffer Totals { uint totals[64]; };
shared uint bins[64];

void main() {
  bins[gl_LocalInvocationIndex] = 0;
  barrier();
  ivec2 pixel = ivec2(gl_GlobalInvocationID.xy);
  if (all(lessThan(pixel, imageSize(picture))))
    atomicAdd(bins[uint(imageLoad(picture, pixel).g * 63)], 1);
  barrier();
  atomicAdd(totals[gl_LocalInvocationIndex], bins[gl_LocalInvocationIndex]);
}
