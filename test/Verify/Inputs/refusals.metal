// Each case must be refused with its `expect` message, and pass once its `repair`
// is made. The cases share the two lines that every MSL file starts with.

//--- address-of-component
// expect: component has no address
// repair: `&v[1]` -> `(device float *)&v`
void f(device float4 &v) { device float *p = &v[1]; }

//--- ambiguous-half-float
// expect: ambiguous
// repair: `1.0` -> `1.0h`
half f(half x) { return max(x, 1.0); }

//--- ambiguous-int-float
// expect: ambiguous
// repair: `1)` -> `1.0)`
float f(float x) { return max(x, 1); }

//--- ambiguous-int-uint
// expect: ambiguous
// repair: `1)` -> `1u)`
uint f(uint x) { return min(x, 1); }

//--- ambiguous-scalar-length
// expect: ambiguous
// repair: `length` -> `abs`
float f(float x) { return length(x); }

//--- array-assignment
// expect: not assignable
// repair: `a = b` -> `a[0] = b[0]`
void f() { float a[2]; float b[2]; a = b; }

//--- as-type-size
// expect: same size
// repair: `half h` -> `half2 h`
uint f(half h) { return as_type<uint>(h); }

//--- atomic-memory-order
// expect: relaxed only
// repair: `seq_cst` -> `relaxed`
void f(device atomic_uint *p) { atomic_store_explicit(p, 1u, memory_order_seq_cst); }

//--- atomic-on-plain-integer
// expect: no matching function
// repair: `device uint` -> `device atomic_uint`
void f(device uint *p) { atomic_fetch_add_explicit(p, 1u, memory_order_relaxed); }

//--- buffer-by-value
// expect: not valid for
// repair: `int a` -> `constant int &a`
kernel void k(int a [[buffer(0)]]) {}

//--- buffer-index-range
// expect: out of range
// repair: `31` -> `30`
kernel void k(device int *a [[buffer(31)]]) {}

//--- cast-between-spaces
// expect: address space
// repair: `device` -> `thread`
void f(device int *p) { thread int *q = (thread int *)p; }

//--- const-program-scope
// expect: constant address space
// repair: `const` -> `constant`
const float x = 1;

//--- depth-with-early-tests
// expect: excludes
// repair: `[[early_fragment_tests]] ` -> ``
struct O { float d [[depth(any)]]; };
[[early_fragment_tests]] fragment O f() { return {}; }

//--- derivative-in-kernel
// expect: not available
// repair: `kernel` -> `fragment`
float g(float x) { return dfdx(x); }
kernel void k() { g(1); }

//--- derived-class
// expect: derived
// repair: ` : A` -> ``
struct A {};
struct B : A {};

//--- device-local-variable
// expect: address space
// repair: `device` -> `thread`
void f() { device float x; }

//--- device-to-constant
// expect: cannot initialize
// repair: `constant` -> `const device`
void f(device float *p) { constant float *q = p; }

//--- device-to-thread
// expect: no matching function
// repair: `thread` -> `device`
void g(thread float &x);
void f(device float *p) { g(p[0]); }

//--- double
// expect: double
// repair: `double` -> `float`
double f();

//--- duplicate-buffer
// expect: twice
// repair: `b [[buffer(0)` -> `b [[buffer(1)`
kernel void k(device int *a [[buffer(0)]], device int *b [[buffer(0)]]) {}

//--- duplicate-color
// expect: twice
// repair: `b [[color(0)` -> `b [[color(1)`
struct O { float4 a [[color(0)]]; float4 b [[color(0)]]; };
fragment O f() { return {}; }

//--- duplicate-function-constant
// expect: twice
// repair: `b [[function_constant(0)` -> `b [[function_constant(1)`
constant int a [[function_constant(0)]];
constant int b [[function_constant(0)]];

//--- duplicate-user
// expect: twice
// repair: `b [[user(x)` -> `b [[user(y)`
struct I { float a [[user(x)]]; float b [[user(x)]]; };
fragment void f(I i [[stage_in]]) {}

//--- float-remainder-operator
// expect: invalid operands
// repair: `a % a` -> `fmod(a, a)`
float2 f(float2 a) { return a % a; }

//--- function-constant-as-array-size
// expect: not a constant expression
// repair: `[[function_constant(0)]]` -> `= 2`
constant int n [[function_constant(0)]];
void f() { float a[n]; }

//--- function-named-main
// expect: main
// repair: `main` -> `main0`
kernel void main() {}

//--- glsl-function
// expect: undeclared
// repair: `inversesqrt` -> `rsqrt`
float f(float x) { return inversesqrt(x); }

//--- goto
// expect: goto
// repair: `goto end; end:;` -> ``
void f() { goto end; end:; }

//--- implicit-half-to-float-vector
// expect: no viable conversion
// repair: `return v` -> `return float2(v)`
float2 f(half2 v) { return v; }

//--- implicit-int-to-float-vector
// expect: no viable conversion
// repair: `return v` -> `return float4(v)`
float4 f(int4 v) { return v; }

//--- implicit-signedness-vector
// expect: invalid operands
// repair: `+ b` -> `+ int2(b)`
int2 f(int2 a, uint2 b) { return a + b; }

//--- integer-matrix
// expect: float or half
// repair: `int` -> `float`
typedef matrix<int, 2, 2> M;
M m();
void f() { m(); }

//--- interpolated-integer
// expect: interpolation
// repair: `center_perspective` -> `flat`
struct I { int a [[center_perspective]]; };
fragment void f(I i [[stage_in]]) {}

//--- kernel-returns-value
// expect: cannot return
// repair: `int k() { return 0; }` -> `void k() {}`
kernel int k() { return 0; }

//--- keyword-as-name
// expect: is a keyword
// repair: `vertex` -> `global`
void f() { float vertex = 1; }

//--- layout-of-float3
// expect: layout
// repair: `float3` -> `packed_float3`
struct S { float3 a; float b; };
static_assert(offsetof(S, b) == 12 && sizeof(S) == 16, "layout");

//--- long-long
// expect: long long
// repair: `long long` -> `long`
long long f();

//--- matrix-column-wrong-space
// expect: no matching function
// repair: `device` -> `thread`
void g(thread float4 &v);
void f(device float4x4 &m) { g(m[0]); }

//--- matrix-shape
// expect: invalid operands
// repair: `float3 v` -> `float4 v`
float3 f(float4x3 m, float3 v) { return m * v; }

//--- mixed-grid-types
// expect: same number
// repair: `uint2` -> `uint3`
kernel void k(uint3 a [[thread_position_in_grid]], uint2 b [[threads_per_grid]]) {}

//--- mutable-program-scope
// expect: constant address space
// repair: `float` -> `constant float`
float x = 1;

//--- mutual-recursion
// expect: recursive
// repair: `{ f(); }` -> `{}`
void g();
void f() { g(); }
void g() { f(); }

//--- narrowing
// expect: narrowed
// repair: `{i}` -> `{uint(i)}`
struct S { uint a; };
S f(int i) { return S{i}; }

//--- overlapping-texture-array
// expect: twice
// repair: `(1)` -> `(2)`
kernel void k(array<texture2d<float>, 2> a [[texture(0)]], texture2d<float> b [[texture(1)]]) {}

//--- pointer-cast-without-space
// expect: explicit address space
// repair: `(int *)` -> `(device int *)`
int f(device uint *p) { return *(int *)p; }

//--- pointer-local-without-space
// expect: explicit address space
// repair: `{ int` -> `{ device int`
void f(device int *p) { int *q = p; }

//--- pointer-member-without-space
// expect: explicit address space
// repair: `float` -> `device float`
struct S { float *p; };

//--- pointer-parameter-without-space
// expect: explicit address space
// repair: `float *p` -> `thread float *p`
void f(float *p) {}

//--- recursion
// expect: recursive
// repair: `f(n - 1)` -> `n`
int f(int n) { return n ? f(n - 1) : 0; }

//--- reference-parameter-without-space
// expect: explicit address space
// repair: `const float4` -> `const thread float4`
void f(const float4 &v) {}

//--- reference-to-component
// expect: no matching function
// repair: `thread` -> `const thread`
void g(thread float &x);
void f(float4 v) { g(v.x); }

//--- reference-to-indexed-component
// expect: no matching function
// repair: `thread` -> `const thread`
void g(thread float &x);
void f(float4 v) { g(v[1]); }

//--- stage-in-array
// expect: not valid
// repair: `[2]` -> ``
struct I { float a[2]; };
fragment void f(I i [[stage_in]]) {}

//--- stage-in-matrix
// expect: not valid
// repair: `float4x4` -> `float4`
struct I { float4x4 m [[attribute(0)]]; };
vertex void v(I i [[stage_in]]) {}

//--- stage-in-packed
// expect: not valid
// repair: `packed_` -> ``
struct I { packed_float3 p [[attribute(0)]]; };
vertex void v(I i [[stage_in]]) {}

//--- stage-in-without-attribute
// expect: needs an attribute
// repair: `p;` -> `p [[attribute(0)]];`
struct I { float4 p; };
vertex void v(I i [[stage_in]]) {}

//--- static-local
// expect: constant address space
// repair: `static ` -> ``
void f() { static int x = 1; }

//--- swizzle-of-scalar
// expect: not a structure
// repair: `v.xx` -> `float2(v)`
float2 f(float v) { return v.xx; }

//--- swizzle-out-of-range
// expect: no member
// repair: `v.z` -> `v.y`
float f(float2 v) { return v.z; }

//--- swizzle-repeats-on-write
// expect: repeats
// repair: `xx` -> `xy`
void f(float4 v) { v.xx = float2(1); }

//--- texture-bare-lod
// expect: no matching member
// repair: `p.z` -> `level(p.z)`
float4 f(texture2d<float> t, sampler s, float3 p) { return t.sample(s, p.xy, p.z, int2(0)); }

//--- texture-compare-on-color
// expect: no member
// repair: `texture2d` -> `depth2d`
float f(texture2d<float> t, sampler s) { return t.sample_compare(s, float2(0), 1.0); }

//--- texture-missing-layer
// expect: no matching member
// repair: `(s, p)` -> `(s, p.xy, uint(p.z))`
float4 f(texture2d_array<float> t, sampler s, float3 p) { return t.sample(s, p); }

//--- texture-sample-not-allowed
// expect: access::sample
// repair: `::read` -> `::sample`
float4 f(texture2d<float, access::read> t, sampler s) { return t.sample(s, float2(0)); }

//--- texture-signed-coordinate
// expect: no matching member
// repair: `(p)` -> `(uint2(p))`
float4 f(texture2d<float> t, int2 p) { return t.read(p); }

//--- texture-write-not-allowed
// expect: not writable
// repair: `<float>` -> `<float, access::write>`
void f(texture2d<float> t) { t.write(float4(0), uint2(0)); }

//--- threadgroup-to-device
// expect: cannot initialize
// repair: `device` -> `threadgroup`
void f(threadgroup int *p) { device int *q = p; }

//--- threadgroup-variable-in-fragment
// expect: kernel function
// repair: `fragment` -> `kernel`
fragment void f() { threadgroup float x[4]; }

//--- uninitialised-constant
// expect: initializ
// repair: `x;` -> `x = 1;`
constant float x;

//--- unknown-attribute
// expect: unknown attribute
// repair: `global_id` -> `thread_position_in_grid`
kernel void k(uint i [[global_id]]) {}

//--- vector-condition
// expect: convertible to .bool
// repair: `(a < a)` -> `(all(a < a))`
int f(float2 a) { if (a < a) return 1; return 0; }

//--- vector-constructor-count
// expect: no matching constructor
// repair: `1.0` -> `1.0, 0.0`
float4 f(float2 v) { return float4(v, 1.0); }

//--- vector-constructor-mixed-parts
// expect: component type
// repair: `int2` -> `float2`
float4 f(int2 v) { return float4(v, 1.0, 0.0); }

//--- vector-truncation
// expect: no matching conversion
// repair: `(v);` -> `(v.xyz);`
float3 f(float4 v) { return float3(v); }

//--- vertex-without-position
// expect: position
// repair: `p;` -> `p [[position]];`
struct O { float4 p; };
vertex O v() { return {}; }

//--- write-swizzle-through-constant
// expect: const
// repair: `constant` -> `device`
void f(constant float4 &v) { v.xy = 1; }

//--- write-through-constant
// expect: read-only|not assignable
// repair: `constant` -> `device`
void f(constant float *p) { p[0] = 1; }

//--- wrong-builtin-type
// expect: not valid for
// repair: `int` -> `uint`
vertex void v(int i [[vertex_id]]) {}

//--- wrong-stage-attribute
// expect: not valid on a kernel
// repair: `kernel` -> `vertex`
kernel void k(uint i [[vertex_id]]) {}

//--- wrong-stage-output
// expect: not valid on a fragment output
// repair: `fragment` -> `vertex`
struct O { float4 p [[position]]; };
fragment O f() { return {}; }
