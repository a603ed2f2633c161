// Each case must pass at the versions that head it, and be refused at those
// before, down to 1.2.

//--- macOS 2.1, iOS 2.1
float f(float x) { return max3(x, x, x); }

//--- macOS 2.3, iOS 2.3
ulong f(ulong x) { return popcount(x); }

//--- macOS 2.3, iOS 2.3
long2 f(long2 x) { return min(x, x); }

//--- macOS 2.3, iOS 2.3
ulong f(ulong x) { return extract_bits(x, 0, 8); }

//--- macOS 3.1, iOS 3.1
void f(device bfloat *p) {}

//--- macOS 2.0, iOS 1.2
void f() { array<int, 2> a; }

//--- macOS 2.0, iOS 2.0
void f(array<sampler, 2> a) {}

//--- macOS 4.0, iOS 4.0
constant array<int, 2> a = {1, 2};
constant int b = a[1];

//--- macOS 2.1, iOS 2.1
float f(packed_float3 v) { return v[0] + v.y; }

//--- macOS 2.1, iOS 2.1
void f(device packed_float3 &v) { v.y = 0; }

//--- macOS 2.0, iOS 2.0
float2x2 f() { return float2x2(1, 2, 3, 4); }

//--- macOS 2.3, iOS 2.3
float2x2 f(float2x2 m) { return m / 2; }

//--- macOS 3.0, iOS 3.0
kernel void k() { threadgroup half2x3 m[4]; }

//--- macOS 3.0, iOS 3.0
struct Bone { float4x4 m; };
struct Limb { Bone bones[2]; };
kernel void k() { threadgroup Limb limb; }

//--- macOS 1.2, iOS 1.2
struct Bone { device float4x4 *m; };
kernel void k(threadgroup float4x4 &m [[threadgroup(0)]]) { threadgroup Bone bone; }

//--- macOS 3.2, iOS 3.2
#pragma METAL fp math_mode(safe)

//--- macOS 3.2, iOS 3.2
void f() { os_log_default.log("hello"); }

//--- macOS 2.4, iOS 2.4
void f(device atomic<int> *p) {}

//--- macOS 2.4, iOS 2.4
void f(device atomic_ulong *p) { atomic_max_explicit(p, 1, memory_order_relaxed); }

//--- macOS 3.0, iOS 3.0
void f(device atomic_float *p) {}

//--- macOS 3.0, iOS 3.0
void f(device atomic<float> *p) {}

//--- macOS 3.2, iOS 3.2
void f() { atomic_thread_fence(mem_flags::mem_device, memory_order_seq_cst); }

//--- macOS 3.2, iOS 3.2
void f(coherent device int *p) {}

//--- macOS 3.2, iOS 3.2
void f(texture2d<float, access::write, memory_coherence_device> t) {}

//--- macOS 3.1, iOS 3.1
void f(texture2d<uint, access::read_write> t) { t.atomic_fetch_add(uint2(0), 1); }

//--- macOS 4.0, iOS 4.0
void f(texturecube<uint, access::read_write> t) { t.atomic_fetch_add(uint2(0), 0, 1); }

//--- macOS 4.0, iOS 4.0
void f(texturecube_array<int, access::read_write> t) { t.atomic_load(uint2(0), 0, 0); }

//--- macOS 3.1, iOS 3.1
void f(texture2d<ulong, access::read> t) {}

//--- macOS 2.0, iOS 1.2
void f() { simdgroup_barrier(mem_flags::mem_none); }

//--- macOS 2.0, iOS 2.0
int f(int x) { return quad_shuffle_xor(x, 1); }

//--- macOS 2.0, iOS 2.2
int f(int x) { return simd_shuffle(x, 1); }

//--- macOS 2.1, iOS 2.2
bool f() { return simd_is_first(); }

//--- macOS 2.1, iOS 2.3
int f(int x) { return quad_sum(x); }

//--- macOS 2.0, iOS 2.2
kernel void k(uint i [[thread_index_in_simdgroup]]) {}

//--- macOS 2.2, iOS 2.2
fragment void f(uint i [[thread_index_in_simdgroup]]) {}

//--- macOS 2.3, iOS 2.3
void f(simdgroup_float8x8 m) {}

//--- macOS 1.2, iOS 2.0
void f(texturecube_array<float> t) {}

//--- macOS 1.2, iOS 2.0
float4 f(texturecube<float> t) { return t.read(uint2(0), 0); }

//--- macOS 2.1, iOS 2.3
void f(depth2d_ms_array<float> t) {}

//--- macOS 2.1, iOS 2.1
void f(texture_buffer<float> t) {}

//--- macOS 1.2, iOS 2.0
void f(texture2d<float, access::read_write> t) {}

//--- macOS 1.2, iOS 2.0
fragment void f(texture2d<float, access::write> t) {}

//--- macOS 2.0, iOS 2.2
struct Set { texture2d<float, access::write> t [[id(0)]]; };

//--- macOS 2.0, iOS 2.0
struct Set { texture2d<float> t [[id(0)]]; };

//--- macOS 2.0, iOS 1.2
bool f(texture2d<float> t) { return is_null_texture(t); }

//--- macOS 2.0, iOS 1.2
void f(texture2d<float> t) { texture2d<float> copy; copy = t; }

//--- macOS 1.2, iOS 1.2
void f(texture2d<float> t) { texture2d<float> copy = t; }

//--- macOS 1.2, iOS 2.3
constexpr sampler s(address::clamp_to_border);

//--- macOS 2.2, iOS 2.2
float4 f(texture2d<float> t, sampler s) { return t.sample(s, 0, min_lod_clamp(1)); }

//--- macOS 2.2, iOS 2.3
float f(texture2d<float> t, sampler s) { return t.calculate_unclamped_lod(s, 0); }

//--- macOS 2.3, iOS 2.2
bool f(texture2d<float> t) { return t.sparse_read(uint2(0)).resident(); }

//--- macOS 2.3, iOS 1.2
float f(depth2d<float> t, sampler s) { return t.sample_compare(s, 0, 1, bias(1)); }

//--- macOS 2.3, iOS 1.2
float f(depth2d<float> t, sampler s) { return t.sample_compare(s, 0, 1, gradient2d(0, 0)); }

//--- macOS 2.3, iOS 1.2
fragment void f(float4 last [[color(0)]]) {}

//--- macOS 1.2, iOS 2.0
struct O { float4 c [[color(0), index(1)]]; };

//--- macOS 1.2, iOS 2.1
struct O { uint layer [[render_target_array_index]]; };

//--- macOS 2.0, iOS 2.1
struct O { uint viewport [[viewport_array_index]]; };

//--- macOS 2.1, iOS 2.1
struct O { float4 p [[position, invariant]]; };

//--- macOS 2.2, iOS 2.2
vertex void v(uint view [[amplification_id]]) {}

//--- macOS 2.2, iOS 2.3
fragment void f(uint id [[primitive_id]]) {}

//--- macOS 2.3, iOS 2.0
fragment void f(uint mask [[sample_mask, post_depth_coverage]]) {}

//--- macOS 2.3, iOS 2.3
[[kernel]] void k() {}

//--- macOS 3.0, iOS 3.0
[[object]] void o() {}

//--- macOS 2.3, iOS 2.3
struct I { interpolant<float, interpolation::perspective> x; };

//--- macOS 4.0, iOS 4.0
struct I { vertex_value<float> x; };

//--- macOS 2.3, iOS 2.3
void f(raytracing::instance_acceleration_structure scene) {}

//--- macOS 2.4, iOS 2.4
void f() { raytracing::intersection_query<> q; }

//--- macOS 4.0, iOS 4.0
int f() { constexpr array<int, 2> a = {1, 2}; constexpr int first = a[0]; return first; }
