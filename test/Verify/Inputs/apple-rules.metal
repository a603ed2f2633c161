// Each case must be refused with its `expect` message, and pass once its `repair`
// is made. The cases share the two lines that every MSL file starts with.

//--- length-from-component
// expect: not a constant expression
// repair: `size.x` -> `width`
constant uint width = 8u;
constant uint3 size = uint3(width, 1u, 1u);
constant uint count = size.x;
void f() { array<float, count> a; }

//--- length-zero
// expect: length 0
// repair: `n / 4u` -> `n / 2u`
constant uint n = 2u;
void f() { array<float, n / 4u> a; }

//--- length-zero-in-c-array
// expect: zero size
// repair: `0` -> `1`
void f() { float a[0]; }

//--- fence-on-const
// expect: not marked const
// repair: `t.fence` -> `auto copy = t; copy.fence`
void f(const thread texture2d<float, access::read_write> &t) { t.fence(); }

//--- fence-in-device-memory
// expect: cannot initialize object parameter
// repair: `device` -> `thread`
struct Set { texture2d<float, access::read_write> t; };
void f(device Set &set) { set.t.fence(); }

//--- centroid-barycentrics
// expect: does not take ..centroid_perspective
// repair: `centroid` -> `center`
fragment void f(float3 b [[barycentric_coord, centroid_perspective]]) {}

//--- sample-barycentrics
// expect: does not take ..sample_no_perspective
// repair: `sample` -> `center`
struct I { float3 b [[sample_no_perspective, barycentric_coord]]; };
fragment void f(I i [[stage_in]]) {}

//--- query-as-field
// expect: cannot be a field
// repair: `struct S` -> `void f()`
struct S { raytracing::intersection_query<raytracing::instancing> q[2]; };

//--- query-in-array
// expect: only a C array
// repair: `array<raytracing::intersection_query<>, 2> q` -> `raytracing::intersection_query<> q[2]`
void f() { array<raytracing::intersection_query<>, 2> q; }

//--- implicit-level-in-kernel
// expect: :4: an implicit level of detail is not available in a kernel
// repair: `kernel` -> `fragment`
float4 g(texture2d<float> t, sampler s) {
  return t.sample(s, float2(0));
}
kernel void k(texture2d<float> t, sampler s) { g(t, s); }

//--- bias-in-vertex-function
// expect: implicit level of detail is not available in a vertex
// repair: `bias` -> `level`
vertex float4 v(texturecube<float> t, sampler s) { return t.sample(s, float3(1), bias(1)); }

//--- implicit-comparison-in-kernel
// expect: implicit level
// repair: `0.5` -> `0.5, level(0)`
kernel void k(depth2d<float> t, sampler s) { t.sample_compare(s, float2(0), 0.5); }

//--- implicit-level-where-there-are-levels
// expect: implicit level
// repair: `2d` -> `1d`
kernel void k(texture2d<float> t, sampler s) { t.sample(s, 0.5); }

//--- level-query-in-kernel
// expect: implicit level
// repair: `kernel` -> `fragment`
kernel void k(texture2d<float> t, sampler s) { t.calculate_clamped_lod(s, float2(0)); }

//--- simd-in-vertex-function
// expect: simd_sum is not available in a vertex
// repair: `vertex` -> `fragment`
template <class T> T total(T x) { return simd_sum(x); }
vertex float4 v() { return total<float4>(1); }

//--- quad-in-vertex-function
// expect: quad_broadcast is not available in a vertex
// repair: `vertex` -> `kernel`
vertex void v() { quad_broadcast(1, 0); }

//--- program-scope-matrix
// expect: global constructor for its matrix
// repair: `float2x2(1.0)` -> `{}`
constant float2x2 m = float2x2(1.0);

//--- program-scope-matrix-in-struct
// expect: global constructor for its matrix
// repair: `float2x2 m` -> `float2 m[2]`
struct S { float2x2 m; };
constant array<S, 1> table = {{{{float2(0), float2(1)}}}};

//--- program-scope-column
// expect: global constructor for its matrix
// repair: `float2x2(1.0)[0]` -> `float2(1, 0)`
constant float2 column = float2x2(1.0)[0];

//--- program-scope-call
// expect: global constructor for its call of 'select'
// repair: `select(1, 2, on)` -> `on ? as_type<int>(2u) : int(1.0)`
constant bool on [[function_constant(0)]];
constant int n = select(1, 2, on);

//--- mulhi
// expect: mulhi crashes
// repair: `uint f` -> `[[clang::optnone]] uint f`
uint f(uint a, uint b) { return mulhi(a, b); }

//--- matrix-negation
// expect: invalid argument type
// repair: `-m` -> `m * -1.0`
float2x2 f(float2x2 m) { return -m; }

//--- matrix-times-equals
// expect: no viable overloaded '\*='
// repair: `*= b` -> `= a * b`
void f(float2x2 a, float2x2 b) { a *= b; }

//--- offset-too-high
// expect: outside -8 to 7
// repair: `8` -> `7`
float4 f(texture2d<float> t, sampler s) { return t.gather(s, float2(0), int2(0, 8)); }

//--- offset-too-low
// expect: outside -8 to 7
// repair: `-9` -> `-8`
float4 f(texture3d<float> t, sampler s) { return t.sample(s, float3(0), level(0), int3(-9)); }

//--- offset-of-comparison
// expect: outside -8 to 7
// repair: `int2(20, 0)` -> `int2(by, 0)`
float4 f(depth2d<float> t, sampler s, int by) { return t.gather_compare(s, float2(0), 1, int2(20, 0)); }

//--- macro-as-local
// expect: 'MAXBFLOAT' is a macro
// repair: `MAXBFLOAT` -> `MAXIMUM`
float f() { float MAXBFLOAT = 1; return M_SQRT2_F * FLT_DIG; }

//--- macro-as-parameter
// expect: 'METAL_FUNC' is a macro
// repair: `METAL_FUNC` -> `METALLIC`
void f(thread float &METAL_FUNC) {}

//--- macro-as-member
// expect: 'assert' is a macro
// repair: `assert` -> `complex`
struct S { array<int, 2> assert; };

//--- global-type-as-struct
// expect: already declares 'complex'
// repair: `struct complex { float re, im; }` -> `struct S { float complex; }`
struct complex { float re, im; };

//--- global-type-as-function
// expect: already declares 'quad'
// repair: `quad(float x)` -> `f(float quad)`
void quad(float x) {}

//--- global-type-as-constant
// expect: already declares 'vector_int2'
// repair: `vector_int2` -> `vector_int`
constant int vector_int2 = 0;

//--- library-type-as-constant
// expect: ambiguous with metal::extents
// repair: `return extents` -> `return ::extents`
constant int extents = 0;
int f() { return extents; }

//--- library-type-as-function
// expect: ambiguous with metal::plus
// repair: `void f() { plus(); }` -> `void f(int plus) {}`
void plus() {}
void f() { plus(); }

//--- library-function-as-struct
// expect: ambiguous with metal::bezier
// repair: `bezier b` -> `float bezier`
struct bezier { float t; };
void f() { bezier b; }

//--- library-function-as-function
// expect: ambiguous with metal::hermite
// repair: `float hermite` -> `template <class = void> float hermite`
float hermite(float t) { return t; }
float f() { return hermite(1); }

//--- payload-methods
// expect: const-qualified
// repair: `const object_data Row &row` -> `object_data Row &row`
struct Row {
  int cells[2];
  threadgroup int &operator[](size_t i) threadgroup { return cells[i]; }
  object_data int &operator[](size_t i) object_data { return cells[i]; }
};
void f(const object_data Row &row) { row.cells[0] = 1; }

//--- template-constraint
// expect: no matching function
// repair: `float2 v` -> `float3 v`
template <class T, uint N> enable_if_t<N != 2> g(vec<T, N>) {}
void f(float2 v) { g(v); }

//--- bfloat-matrices
// expect: no matching function
// repair: `device half` -> `device bfloat`
static_assert(sizeof(simdgroup_float8x8::storage_type) == 256, "");
void f(device half *p, simdgroup_bfloat8x8 m) { simdgroup_store(m, p); }

//--- constexpr-matrix
// expect: constexpr variable
// repair: `constexpr` -> `const`
void f() { constexpr float2x2 m = float2x2(1.0); }

//--- constexpr-component
// expect: constant expression
// repair: `int(v.x)` -> `1`
void f() { constexpr float2 v = float2(1, 2); array<int, int(v.x)> a; }

//--- address-of-indexed-component
// expect: component has no address
// repair: `float4` -> `packed_float4`
struct S { float4 v[2]; };
void f(device S &s) { device float *p = (device float *)&s.v[1][0]; }

//--- computed-gather-component
// expect: no matching member function
// repair: `, c)` -> `, component::z)`
float4 f(texture2d<float> t, sampler s, component c) { return t.gather(s, float2(0), int2(0), c); }

//--- computed-memory-order
// expect: no matching function
// repair: `p, o)` -> `p, memory_order_relaxed)`
uint f(device atomic_uint *p, memory_order o) { return atomic_load_explicit(p, o); }

//--- texture-in-threadgroup-memory
// expect: 'texture2d' cannot be in threadgroup memory
// repair: `threadgroup` -> `constant`
uint f(threadgroup texture2d<float> &t) { return t.get_width(); }

//--- query-in-device-memory
// expect: 'intersection_query' cannot be in device memory
// repair: `device` -> `thread`
bool f(device raytracing::intersection_query<> &q) { return q.next(); }

//--- array-reference-without-space
// expect: needs an explicit address space
// repair: `(array` -> `(thread array`
void f(array<vec<int, 2>, 2> &a) {}

//--- no-comparison-on-macos
// expect: exists only on iOS
// repair: `none` -> `less`
constexpr sampler s(compare_func::none);
