#version 450
layout(local_size_x = 4, local_size_y = 2) in;
layout(binding = 0, rg16f) uniform image2D plane;
layout(binding = 1, rgba8i) uniform writeonly iimageCube sky;
layout(binding = 2, r32ui) uniform uimage2D counts;
layout(binding = 3, r32f) uniform imageBuffer texels;

void main() {
  ivec2 at = ivec2(gl_GlobalInvocationID.xy);
  if (gl_WorkGroupID.z != 0)
    return;
  imageStore(plane, at, imageLoad(plane, at).yxzw);
  imageStore(sky, ivec3(at, 4), ivec4(at, imageSize(plane)));
  imageAtomicAdd(counts, at / 2, at.x);
  imageAtomicCompSwap(counts, at + ivec2(0, 4), 1u, 9u);
  imageStore(texels, at.x + 16 * at.y, vec4(at.y));
}
