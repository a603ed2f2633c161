//===- math.h - Floating-point functions ------------------------*- C++ -*-===//
//
// Each function is a set of plain overloads, not a template, so that mixed
// arguments such as max(1, 2.0f) are ambiguous, as in Metal.
//
//===----------------------------------------------------------------------===//

// These call F(scalar, lanes, type, its bool type, its int type, arguments...)
// for each type of a family.
#define __METAL_WIDE(F, T, ...)                                                \
  F(T, 2, T##2, bool2, int2, __VA_ARGS__)                                      \
  F(T, 3, T##3, bool3, int3, __VA_ARGS__)                                      \
  F(T, 4, T##4, bool4, int4, __VA_ARGS__)
#define __METAL_SIZES(F, T, ...)                                               \
  F(T, 1, T, bool, int, __VA_ARGS__) __METAL_WIDE(F, T, __VA_ARGS__)
#define __METAL_FLOAT_ONLY(F, ...) __METAL_SIZES(F, float, __VA_ARGS__)
#define __METAL_FLOATS(F, ...)                                                 \
  __METAL_SIZES(F, float, __VA_ARGS__)                                         \
  __METAL_SIZES(F, half, __VA_ARGS__)

// Scalars and vectors share one body, which treats a value as an array of lanes
// and calls the lanes of its arguments x, y and z.
#define __METAL_LANE(T, value) (((thread T *)&value)[i])
#define __METAL_LANES(R, T, N, statements, expression)                         \
  R result{};                                                                  \
  for (int i = 0; i < N; ++i) {                                                \
    statements;                                                                \
    __METAL_LANE(T, result) = expression;                                      \
  }                                                                            \
  return result
#define __METAL_X(T) T x = __METAL_LANE(T, a)
#define __METAL_XY(T) __METAL_X(T), y = __METAL_LANE(T, b)
#define __METAL_XYZ(T) __METAL_XY(T), z = __METAL_LANE(T, c)
#define __METAL_LONG(T)                                                        \
  __METAL_SINCE_IF(sizeof(T) == 8, 2.3, 2.3, "a function of 64-bit integers")
#define __METAL_F1(T, N, V, B, I, name, expression)                            \
  inline V name(V a) __METAL_LONG(T) {                                         \
    __METAL_LANES(V, T, N, __METAL_X(T), expression);                          \
  }
#define __METAL_F2(T, N, V, B, I, name, expression)                            \
  inline V name(V a, V b) __METAL_LONG(T) {                                    \
    __METAL_LANES(V, T, N, __METAL_XY(T), expression);                         \
  }
#define __METAL_F3(T, N, V, B, I, name, expression)                            \
  inline V name(V a, V b, V c) __METAL_LONG(T) {                               \
    __METAL_LANES(V, T, N, __METAL_XYZ(T), expression);                        \
  }
#define __METAL_TEST1(T, N, V, B, I, name, expression)                         \
  inline B name(V a) { __METAL_LANES(B, bool, N, __METAL_X(T), expression); }
#define __METAL_TEST2(T, N, V, B, I, name, expression)                         \
  inline B name(V a, V b) {                                                    \
    __METAL_LANES(B, bool, N, __METAL_XY(T), expression);                      \
  }

namespace __metal {
inline float clamp(float x, float low, float high) {
  return __builtin_fminf(__builtin_fmaxf(x, low), high);
}
inline float hermite(float t) { return t * t * (3 - 2 * t); }
inline float fract(float x, bool is_half) {
  float below_one = is_half ? 0x1.ffcp-1f : 0x1.fffffep-1f;
  float fraction = x - __builtin_floorf(x);
  return fraction > below_one ? below_one : fraction;
}
inline float fraction_of(float x, float whole) {
  return __builtin_copysignf(__builtin_isinf(x) ? 0.0f : x - whole, x);
}
} // namespace __metal

#define __METAL_SPLIT(T, N, V, B, I, ...)                                      \
  inline V modf(V a, thread V &whole) {                                        \
    __METAL_LANES(V, T, N, __METAL_X(T),                                       \
                  __metal::fraction_of(x, __METAL_LANE(T, whole) =             \
                                              __builtin_truncf(x)));           \
  }                                                                            \
  inline V frexp(V a, thread I &e) {                                           \
    __METAL_LANES(V, T, N, __METAL_X(T),                                       \
                  __builtin_frexpf(x, (int *)&__METAL_LANE(int, e)));          \
  }                                                                            \
  inline V ldexp(V a, I e) {                                                   \
    __METAL_LANES(V, T, N, __METAL_X(T),                                       \
                  __builtin_ldexpf(x, __METAL_LANE(int, e)));                  \
  }                                                                            \
  inline V sincos(V a, thread V &cosine) {                                     \
    cosine = cos(a);                                                           \
    return sin(a);                                                             \
  }

#define __METAL_LENGTHS(T, N, V, B, I, ...)                                    \
  inline T length(V a) { return __builtin_sqrtf(::metal::dot(a, a)); }         \
  inline T distance(V a, V b) { return length(a - b); }                        \
  inline V normalize(V a) { return a / length(a); }

/// The functions that also exist, for float only, in fast:: and precise::.
#define __METAL_MATH(EACH)                                                     \
  EACH(__METAL_F1, sin, __builtin_sinf(x))                                     \
  EACH(__METAL_F1, cos, __builtin_cosf(x))                                     \
  EACH(__METAL_F1, tan, __builtin_sinf(x) / __builtin_cosf(x))                 \
  EACH(__METAL_F1, sinpi, __builtin_sinf(M_PI_F *x))                           \
  EACH(__METAL_F1, cospi, __builtin_cosf(M_PI_F *x))                           \
  EACH(__METAL_F1, tanpi, __builtin_tanf(M_PI_F *x))                           \
  EACH(__METAL_F1, asin, __builtin_asinf(x))                                   \
  EACH(__METAL_F1, acos, __builtin_acosf(x))                                   \
  EACH(__METAL_F1, atan, __builtin_atanf(x))                                   \
  EACH(__METAL_F2, atan2, __builtin_atan2f(x, y))                              \
  EACH(__METAL_F1, sinh, __builtin_sinhf(x))                                   \
  EACH(__METAL_F1, cosh, __builtin_coshf(x))                                   \
  EACH(__METAL_F1, tanh, __builtin_tanhf(x))                                   \
  EACH(__METAL_F1, asinh, __builtin_asinhf(x))                                 \
  EACH(__METAL_F1, acosh, __builtin_acoshf(x))                                 \
  EACH(__METAL_F1, atanh, __builtin_atanhf(x))                                 \
  EACH(__METAL_F1, exp, __builtin_expf(x))                                     \
  EACH(__METAL_F1, exp2, __builtin_exp2f(x))                                   \
  EACH(__METAL_F1, exp10, __builtin_exp10f(x))                                 \
  EACH(__METAL_F1, log, __builtin_logf(x))                                     \
  EACH(__METAL_F1, log2, __builtin_log2f(x))                                   \
  EACH(__METAL_F1, log10, __builtin_log10f(x))                                 \
  EACH(__METAL_F2, pow, __builtin_powf(x, y))                                  \
  EACH(__METAL_F2, powr, x < 0 ? NAN : __builtin_powf(x, y))                   \
  EACH(__METAL_F1, sqrt, __builtin_sqrtf(x))                                   \
  EACH(__METAL_F1, rsqrt, 1 / __builtin_sqrtf(x))                              \
  EACH(__METAL_F1, ceil, __builtin_ceilf(x))                                   \
  EACH(__METAL_F1, floor, __builtin_floorf(x))                                 \
  EACH(__METAL_F1, trunc, __builtin_truncf(x))                                 \
  EACH(__METAL_F1, rint, __builtin_roundevenf(x))                              \
  EACH(__METAL_F1, round, __builtin_roundf(x))                                 \
  EACH(__METAL_F1, fract, __metal::fract(x, sizeof x == 2))                    \
  EACH(__METAL_F1, abs, __builtin_fabsf(x))                                    \
  EACH(__METAL_F1, fabs, __builtin_fabsf(x))                                   \
  EACH(__METAL_F1, saturate, __metal::clamp(x, 0, 1))                          \
  EACH(__METAL_F2, copysign, __builtin_copysignf(x, y))                        \
  EACH(__METAL_F2, divide, x / y)                                              \
  EACH(__METAL_F2, fdim, __builtin_fdimf(x, y))                                \
  EACH(__METAL_F2, fmod, __builtin_fmodf(x, y))                                \
  EACH(__METAL_F2, fmin, __builtin_fminf(x, y))                                \
  EACH(__METAL_F2, fmax, __builtin_fmaxf(x, y))                                \
  EACH(__METAL_F2, min, __builtin_fminf(x, y))                                 \
  EACH(__METAL_F2, max, __builtin_fmaxf(x, y))                                 \
  EACH(__METAL_F3, min3, __builtin_fminf(__builtin_fminf(x, y), z))            \
  EACH(__METAL_F3, max3, __builtin_fmaxf(__builtin_fmaxf(x, y), z))            \
  EACH(__METAL_F3, median3,                                                    \
       __metal::clamp(z, __builtin_fminf(x, y), __builtin_fmaxf(x, y)))        \
  EACH(__METAL_F3, clamp, __metal::clamp(x, y, z))                             \
  EACH(__METAL_F3, fma, __builtin_fmaf(x, y, z))                               \
  EACH(__METAL_SPLIT)

#define __METAL_GEOMETRY(T, N, V, B, I, ...)                                   \
  inline T dot(V a, V b) {                                                     \
    T sum = a.__e[0] * b.__e[0];                                               \
    for (int i = 1; i < N; ++i)                                                \
      sum += a.__e[i] * b.__e[i];                                              \
    return sum;                                                                \
  }                                                                            \
  inline T length_squared(V a) { return dot(a, a); }                           \
  inline T distance_squared(V a, V b) { return length_squared(a - b); }        \
  inline V faceforward(V n, V i, V reference) {                                \
    return dot(reference, i) < 0 ? +n : -n;                                    \
  }                                                                            \
  inline V reflect(V i, V n) { return i - 2 * dot(n, i) * n; }                 \
  inline V refract(V i, V n, T eta) {                                          \
    T d = dot(n, i), k = 1 - eta * eta * (1 - d * d);                          \
    return k < 0 ? V(0) : eta * i - T(eta * d + __builtin_sqrtf(k)) * n;       \
  }                                                                            \
  __METAL_LENGTHS(T, N, V, B, I)

#define __METAL_PACK(format, N, Stored, low, scale)                            \
  inline uint pack_float_to_##format(float##N v) {                             \
    return as_type<uint>(Stored##N(rint(clamp(v, low, 1.0f) * scale)));        \
  }                                                                            \
  inline uint pack_half_to_##format(half##N v) {                               \
    return pack_float_to_##format(float##N(v));                                \
  }                                                                            \
  inline float##N unpack_##format##_to_float(uint p) {                         \
    return max(float##N(as_type<Stored##N>(p)) / scale, low);                  \
  }                                                                            \
  inline half##N unpack_##format##_to_half(uint p) {                           \
    return half##N(unpack_##format##_to_float(p));                             \
  }

namespace metal {
__METAL_WIDE(__METAL_GEOMETRY, float)
__METAL_WIDE(__METAL_GEOMETRY, half)
__METAL_MATH(__METAL_FLOATS)

namespace fast {
__METAL_MATH(__METAL_FLOAT_ONLY)
__METAL_WIDE(__METAL_LENGTHS, float)
} // namespace fast
namespace precise {
__METAL_MATH(__METAL_FLOAT_ONLY)
__METAL_WIDE(__METAL_LENGTHS, float)
} // namespace precise

inline float3 cross(float3 a, float3 b) {
  return a.yzx * b.zxy - a.zxy * b.yzx;
}
inline half3 cross(half3 a, half3 b) { return a.yzx * b.zxy - a.zxy * b.yzx; }

__METAL_FLOATS(__METAL_F1, sign,
               x > 0    ? 1.0f
               : x < 0  ? -1.0f
               : x == 0 ? float(x)
                        : 0.0f)
__METAL_FLOATS(__METAL_F2, step, y < x ? 0 : 1)
__METAL_FLOATS(__METAL_F3, mix, x + (y - x) * z)
__METAL_FLOATS(__METAL_F3, smoothstep,
               __metal::hermite(__metal::clamp((z - x) / (y - x), 0, 1)))
__METAL_FLOATS(__METAL_TEST1, isnan, x != x)
__METAL_FLOATS(__METAL_TEST1, isinf, __builtin_isinf(float(x)))
__METAL_FLOATS(__METAL_TEST1, isfinite, __builtin_isfinite(float(x)))
__METAL_FLOATS(__METAL_TEST1, isnormal, __builtin_isnormal(x))
__METAL_FLOATS(__METAL_TEST1, signbit, __builtin_signbit(float(x)))
__METAL_FLOATS(__METAL_TEST2, isordered, x == x && y == y)
__METAL_FLOATS(__METAL_TEST2, isunordered, x != x || y != y)

__METAL_PACK(unorm4x8, 4, uchar, 0.0f, 255.0f)
__METAL_PACK(snorm4x8, 4, char, -1.0f, 127.0f)
__METAL_PACK(unorm2x16, 2, ushort, 0.0f, 65535.0f)
__METAL_PACK(snorm2x16, 2, short, -1.0f, 32767.0f)
} // namespace metal
