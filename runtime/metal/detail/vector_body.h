//===- vector_body.h - The vector class -------------------------*- C++ -*-===//
//
// vector.h includes this once for each size, which it gives as __METAL_N.
//
//===----------------------------------------------------------------------===//

#if __METAL_N >= 3
#define __METAL_Z(...) __VA_ARGS__
#else
#define __METAL_Z(...)
#endif
#if __METAL_N >= 4
#define __METAL_W(...) __VA_ARGS__
#else
#define __METAL_W(...)
#endif

// As clang's own vectors do, it may alias any type.
template <class T, class Unpacked>
struct __attribute__((may_alias))
vector<T, __METAL_N, Unpacked> : vector_operators<T, __METAL_N> {
  static_assert(is_scalar<T>, "a vector holds scalars");
  enum { __stored = __METAL_N == 3 && __is_void(Unpacked) ? 4 : __METAL_N };
  alignas(sizeof(T) * (__is_void(Unpacked) ? __stored : 1)) T __e[__stored];

  vector() = default;
  template <class S, enable_if_t<is_scalar<S>, int> = 0>
  constexpr vector(S s) : __e{T(s), T(s) __METAL_Z(, T(s)) __METAL_W(, T(s))} {
    if constexpr (is_bfloat<T> || is_bfloat<S>)
      check_components<T, S>();
  }
  template <class U>
  constexpr vector(vector<T, __METAL_N, U> v) : __e{} {
    __append(0, v);
  }
  template <class S, class U, enable_if_t<!__is_same(S, T), int> = 0>
  constexpr explicit vector(vector<S, __METAL_N, U> v) : __e{} {
    __append(0, v);
  }
  template <class... A, enable_if_t<(sizeof...(A) > 1) &&
                                        (lanes<bare<A>> + ...) == __METAL_N,
                                    int> = 0>
  constexpr vector(A... parts) : __e{} {
    static_assert(
        ((is_scalar<A> || __is_same(bare<decltype(lane(parts, 0))>, T)) && ...),
        "the vector parts of a vector constructor must have its component "
        "type");
    if constexpr (is_bfloat<T> || (is_bfloat<A> || ...))
      check_components<T, A...>();
    int at = 0;
    ((at = __append(at, parts)), ...);
  }

  // A component is in the generic space, which no pointer or reference of the
  // shader's can name. It is never a constant expression.
  typedef T __attribute__((may_alias)) __component;
  __component &operator[](size_t i) & { return __e[below(i, __METAL_N)]; }
  __component &operator[](stored_index i) & {
    __note_store(1 << i.value % 4);
    return __e[below(i.value, __METAL_N)];
  }
  const __component &operator[](size_t i) const & {
    return __e[below(i, __METAL_N)];
  }
  T operator[](size_t i) const && { return __e[below(i, __METAL_N)]; }
  __component &operator[](addressed_index i) & __METAL_ADDRESSED {
    return __e[i.value];
  }
  const __component &operator[](addressed_index i) const &__METAL_ADDRESSED {
    return __e[i.value];
  }

  using __v2 = vector<T, 2>;
  using __v3 = vector<T, 3>;
  using __v4 = vector<T, 4>;
  __METAL_SWIZZLE1(x, r, 0)
  __METAL_SWIZZLE1(y, g, 1)
  __METAL_Z(__METAL_SWIZZLE1(z, b, 2))
  __METAL_W(__METAL_SWIZZLE1(w, a, 3))

  /// A packed vector is stored by its components. Optimised code is only
  /// counted.
  void __note_store(unsigned mask) {
#ifndef __OPTIMIZE__
    if (__is_void(Unpacked))
      __metal_store_components(handle(this), __METAL_N, sizeof(T), mask);
#endif
  }
  template <class A>
  constexpr int __append(int at, A part) {
    for (int i = 0; i < lanes<bare<A>>; ++i)
      __e[at++] = T(lane(part, i));
    return at;
  }
  template <class... I>
  auto __gather(I... indices) const __METAL_NAMED {
    if constexpr (sizeof...(I) == 1) {
      return T(__e[(indices + ...)]);
    } else {
      vector<T, sizeof...(I)> result{};
      int at = 0;
      ((result.__e[at++] = __e[indices]), ...);
      return result;
    }
  }
  template <class R, int... I>
  R __scatter(R v) __METAL_NAMED {
    static_assert(((1 << I) + ...) == ((1 << I) | ...),
                  "assignment to a swizzle that repeats a component");
    __note_store(((1 << I) | ...));
    int at = 0;
    ((__e[I] = lane(v, at++)), ...);
    return v;
  }
};

#undef __METAL_Z
#undef __METAL_W
#undef __METAL_N
