//===- vector.h - Vectors ---------------------------------------*- C++ -*-===//
//
// Vectors are classes and swizzles are properties, so a swizzle reads as a true
// rvalue: template deduction works on it, and no pointer or mutable reference
// can bind to it.
//
//===----------------------------------------------------------------------===//

namespace __metal {

/// `Unpacked` is void, or for a packed vector the one that it converts to.
template <class T, int N, class Unpacked = void>
struct vector;
template <class T, int N>
using packed = vector<T, N, vector<T, N>>;

/// The number of components; too many for what is neither scalar nor vector.
template <class T>
constexpr int lanes = is_scalar<T> ? 1 : 100;
template <class T, int N, class U>
constexpr int lanes<vector<T, N, U>> = N;

template <class T>
constexpr T lane(T scalar, int) {
  return scalar;
}
template <class T, int N, class U>
constexpr T lane(vector<T, N, U> v, int i) {
  return v.__e[i];
}

template <class To, class... From>
constexpr void check_components() {
  static_assert(!(((is_bfloat<To> && is_float<From>) ||
                   (is_bfloat<From> && __is_same(To, half))) ||
                  ...),
                "a conversion to bfloat, or from it to half, must be explicit");
}

/// What the verifier makes of the index in `a[i] = x`, so that a vector can
/// tell a store from a load.
struct stored_index {
  size_t value;
  constexpr operator size_t() const { return value; }
};

/// The same for `&a[i]`.
struct addressed_index {
  size_t value;
  constexpr operator size_t() const { return value; }
};

/// Keeps C++ from multiplying two `ushort` components as `int`s.
template <class T>
constexpr T promoted(T component) {
  return component;
}
constexpr unsigned promoted(unsigned short component) { return component; }

/// A function body that returns the `R` whose component i is `expression`.
#define __METAL_MAP(R, expression)                                             \
  R result{};                                                                  \
  for (int i = 0; i < N; ++i)                                                  \
    result.__e[i] = expression;                                                \
  return result

#define __METAL_ARITHMETIC(op)                                                 \
  friend constexpr V operator op(V a, V b) {                                   \
    __METAL_MAP(V, promoted(a.__e[i]) op b.__e[i]);                            \
  }                                                                            \
  friend constexpr V &operator op## = (V & a, V b) { return a = a op b; }      \
  friend constexpr P &operator op## = (P & a, V b) { return a = a op b; }      \
  template <class S, class = if_truncating<S>>                                 \
  friend V operator op(V, S) = delete;                                         \
  template <class S, class = if_truncating<S>>                                 \
  friend V operator op(S, V) = delete;

#define __METAL_SHIFT(op)                                                      \
  template <class S,                                                           \
            class = enable_if_t<lanes<bare<S>> == 1 || lanes<bare<S>> == N>>   \
  friend constexpr V operator op(V a, S b) {                                   \
    __METAL_MAP(V, a.__e[i] op(lane(b, i) & (8 * sizeof(T) - 1)));             \
  }                                                                            \
  template <class S>                                                           \
  friend constexpr V &operator op## = (V & a, S b) {                           \
    return a = a op b;                                                         \
  }

#define __METAL_RELATION(op)                                                   \
  friend constexpr B operator op(V a, V b) {                                   \
    __METAL_MAP(B, a.__e[i] op b.__e[i]);                                      \
  }

/// Friends that are no templates, so that scalars and packed vectors convert
/// and nothing else does.
template <class T, int N>
struct vector_operators {
  using V = vector<T, N>;
  using P = packed<T, N>;
  using B = vector<bool, N>;
  template <class S>
  using if_truncating = enable_if_t<is_float<S> && !is_float<T>>;

  __METAL_ARITHMETIC(+)
  __METAL_ARITHMETIC(-)
  __METAL_ARITHMETIC(*)
  __METAL_ARITHMETIC(/)
  __METAL_ARITHMETIC(%)
  __METAL_ARITHMETIC(&)
  __METAL_ARITHMETIC(|)
  __METAL_ARITHMETIC(^)
  __METAL_SHIFT(<<)
  __METAL_SHIFT(>>)
  __METAL_RELATION(==)
  __METAL_RELATION(!=)
  __METAL_RELATION(<)
  __METAL_RELATION(<=)
  __METAL_RELATION(>)
  __METAL_RELATION(>=)
  __METAL_RELATION(&&)
  __METAL_RELATION(||)

  friend constexpr V operator+(V a) { return a; }
  friend constexpr V operator-(V a) { __METAL_MAP(V, -a.__e[i]); }
  friend constexpr V operator~(V a) { __METAL_MAP(V, ~a.__e[i]); }
  friend constexpr B operator!(V a) { __METAL_MAP(B, !a.__e[i]); }
  friend constexpr V &operator++(V &a) { return a += T(1); }
  friend constexpr V &operator--(V &a) { return a -= T(1); }
  friend constexpr V operator++(V &a, int) {
    V old = a;
    ++a;
    return old;
  }
  friend constexpr V operator--(V &a, int) {
    V old = a;
    --a;
    return old;
  }
};

/// For what all swizzles call; marking each would slow every check.
#define __METAL_NAMED                                                          \
  __METAL_SINCE_IF(!__is_void(Unpacked), 2.1, 2.1,                             \
                   "a named component of a packed vector")

#define __METAL_ADDRESSED                                                      \
  __METAL_REQUIRE(!__is_void(Unpacked), "a vector's component has no address")

// Every swizzle of one to four components. A macro cannot expand inside itself,
// hence one for each position; vector_body.h defines __METAL_Z and __METAL_W to
// keep or drop those components.
#define __METAL_PROPERTY(R, xyzw, rgba, ...)                                   \
  R __get_##xyzw() const { return __gather(__VA_ARGS__); }                     \
  R __put_##xyzw(R v) & { return __scatter<R, __VA_ARGS__>(v); }               \
  __declspec(property(get = __get_##xyzw, put = __put_##xyzw)) R xyzw, rgba;
#define __METAL_SWIZZLE4(p, q, ...) __METAL_PROPERTY(__v4, p, q, __VA_ARGS__)
#define __METAL_SWIZZLE3(p, q, ...)                                            \
  __METAL_PROPERTY(__v3, p, q, __VA_ARGS__)                                    \
  __METAL_SWIZZLE4(p##x, q##r, __VA_ARGS__, 0)                                 \
  __METAL_SWIZZLE4(p##y, q##g, __VA_ARGS__, 1)                                 \
  __METAL_Z(__METAL_SWIZZLE4(p##z, q##b, __VA_ARGS__, 2))                      \
  __METAL_W(__METAL_SWIZZLE4(p##w, q##a, __VA_ARGS__, 3))
#define __METAL_SWIZZLE2(p, q, ...)                                            \
  __METAL_PROPERTY(__v2, p, q, __VA_ARGS__)                                    \
  __METAL_SWIZZLE3(p##x, q##r, __VA_ARGS__, 0)                                 \
  __METAL_SWIZZLE3(p##y, q##g, __VA_ARGS__, 1)                                 \
  __METAL_Z(__METAL_SWIZZLE3(p##z, q##b, __VA_ARGS__, 2))                      \
  __METAL_W(__METAL_SWIZZLE3(p##w, q##a, __VA_ARGS__, 3))
#define __METAL_SWIZZLE1(p, q, ...)                                            \
  __METAL_PROPERTY(T, p, q, __VA_ARGS__)                                       \
  __METAL_SWIZZLE2(p##x, q##r, __VA_ARGS__, 0)                                 \
  __METAL_SWIZZLE2(p##y, q##g, __VA_ARGS__, 1)                                 \
  __METAL_Z(__METAL_SWIZZLE2(p##z, q##b, __VA_ARGS__, 2))                      \
  __METAL_W(__METAL_SWIZZLE2(p##w, q##a, __VA_ARGS__, 3))

#define __METAL_N 2
#include "vector_body.h"
#define __METAL_N 3
#include "vector_body.h"
#define __METAL_N 4
#include "vector_body.h"

} // namespace __metal

namespace metal {
template <class T, int N>
using vec = __metal::vector<T, N>;
template <class T, int N>
using packed_vec = __metal::packed<T, N>;
template <class T, int N>
struct is_integral<vec<T, N>> : is_integral<T> {};
template <class T, int N>
struct is_signed<vec<T, N>> : is_signed<T> {};
template <class T, int N>
struct is_floating_point<vec<T, N>> : is_floating_point<T> {};
} // namespace metal

#define __METAL_VECTOR(T, N)                                                   \
  using T##N = __metal::vector<T, N>;                                          \
  using packed_##T##N = __metal::packed<T, N>;                                 \
  static_assert(sizeof(T##N) == (N == 3 ? 4 : N) * sizeof(T));                 \
  static_assert(alignof(T##N) == sizeof(T##N));                                \
  static_assert(sizeof(packed_##T##N) == N * sizeof(T));                       \
  static_assert(alignof(packed_##T##N) == sizeof(T))
#define __METAL_VECTORS(T)                                                     \
  __METAL_VECTOR(T, 2);                                                        \
  __METAL_VECTOR(T, 3);                                                        \
  __METAL_VECTOR(T, 4)
__METAL_VECTORS(bool);
__METAL_VECTORS(char);
__METAL_VECTORS(uchar);
__METAL_VECTORS(short);
__METAL_VECTORS(ushort);
__METAL_VECTORS(int);
__METAL_VECTORS(uint);
__METAL_VECTORS(long);
__METAL_VECTORS(ulong);
__METAL_VECTORS(half);
__METAL_VECTORS(bfloat);
__METAL_VECTORS(float);

template <class To, class From>
constexpr To as_type(From from) {
  static_assert(sizeof(To) == sizeof(From),
                "as_type needs two types of the same size");
  static_assert(__metal::lanes<__metal::bare<To>> <= 4 &&
                    __metal::lanes<__metal::bare<From>> <= 4,
                "as_type works on scalars and vectors");
  return __builtin_bit_cast(To, from);
}
