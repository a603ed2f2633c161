#version 450

layout(local_size_x = 8, local_size_y = 8, local_size_z = 1) in;

layout(binding = 0, rgba8) readonly uniform image2D picture;
layout(binding = 1, std430) buffer Totals {
    uint totals[64];
} _58;

shared uint bins[64];

void main() {
    bins[gl_LocalInvocationIndex] = 0u;
    memoryBarrierShared();
    barrier();
    ivec2 pixel = ivec2(gl_GlobalInvocationID.xy);
    if (all(lessThan(pixel, imageSize(picture)))) {
        atomicAdd(bins[uint(imageLoad(picture, pixel).y * 63.0)], 1u);
    }
    memoryBarrierShared();
    barrier();
    atomicAdd(_58.totals[gl_LocalInvocationIndex], bins[gl_LocalInvocationIndex]);
}
