// Metal Shading Language 2.3 for macOS
#include <metal_stdlib>
using namespace metal;

struct Totals {
    array<uint, 64> totals;
};

kernel void main0(
    uint gl_LocalInvocationIndex [[thread_index_in_threadgroup]],
    uint3 gl_GlobalInvocationID [[thread_position_in_grid]],
    texture2d<float> picture [[texture(0)]],
    device Totals &totals [[buffer(0)]])
{
    threadgroup array<uint, 64> bins;
    bins[gl_LocalInvocationIndex] = 0u;
    threadgroup_barrier(mem_flags::mem_threadgroup);
    int2 pixel = int2(gl_GlobalInvocationID.xy);
    if (all(pixel < int2(picture.get_width(), picture.get_height()))) {
        atomic_fetch_add_explicit(reinterpret_cast<threadgroup atomic_uint *>(&bins[uint(picture.read(uint2(pixel)).y * 63.0f)]), 1u, memory_order_relaxed);
    }
    threadgroup_barrier(mem_flags::mem_threadgroup);
    atomic_fetch_add_explicit(reinterpret_cast<device atomic_uint *>(&totals.totals[gl_LocalInvocationIndex]),
        bins[gl_LocalInvocationIndex], memory_order_relaxed);
}
