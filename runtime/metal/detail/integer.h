//===- integer.h - Integer and relational functions -------------*- C++ -*-===//
//
// Built from the macros of math.h. Results that do not fit wrap.
//
//===----------------------------------------------------------------------===//

namespace __metal {
template <class T>
struct make_unsigned {
  using type = __make_unsigned(T);
};
template <class T, int N>
struct make_unsigned<vector<T, N>> {
  using type = vector<__make_unsigned(T), N>;
};
template <class T>
using unsigned_of = typename make_unsigned<T>::type;

template <class T>
constexpr int width = 8 * sizeof(T);
template <class T>
T least(T a, T b) {
  return b < a ? b : a;
}
template <class T>
T most(T a, T b) {
  return a < b ? b : a;
}
/// Extends with zeros.
template <class T>
ulong bits(T x) {
  return ulong(x) & (~0ul >> (64 - width<T>));
}
template <class T>
T saturate(__int128 x) {
  __int128 high = T(-1) < 0 ? bits(T(-1)) >> 1 : bits(T(-1));
  return T(least(most(x, T(-1) < 0 ? -high - 1 : 0), high));
}
template <class T>
T high_product(T x, T y) {
  return T((unsigned __int128)x * (unsigned __int128)y >> width<T>);
}
template <class T>
T extract(T x, uint offset, uint count) {
  return count ? T(T(bits(x) << (width<T> - offset - count)) >>
                   (width<T> - count))
               : T(0);
}
template <class T>
T insert(T x, T y, uint offset, uint count) {
  ulong mask = count ? ~0ul >> (64 - count) << offset : 0;
  return T((bits(x) & ~mask) | (bits(y) << offset & mask));
}
template <class T>
T rotate(T x, int n) {
  return n ? T(bits(x) << n | bits(x) >> (width<T> - n)) : x;
}
} // namespace __metal

#define __METAL_INTEGERS(F, ...)                                               \
  __METAL_SIZES(F, char, __VA_ARGS__)                                          \
  __METAL_SIZES(F, uchar, __VA_ARGS__)                                         \
  __METAL_SIZES(F, short, __VA_ARGS__)                                         \
  __METAL_SIZES(F, ushort, __VA_ARGS__)                                        \
  __METAL_SIZES(F, int, __VA_ARGS__)                                           \
  __METAL_SIZES(F, uint, __VA_ARGS__)                                          \
  __METAL_SIZES(F, long, __VA_ARGS__)                                          \
  __METAL_SIZES(F, ulong, __VA_ARGS__)

#define __METAL_BIT_FIELDS(T, N, V, B, I, ...)                                 \
  inline V extract_bits(V a, uint offset, uint count) __METAL_LONG(T) {        \
    __METAL_LANES(V, T, N, __METAL_X(T), __metal::extract(x, offset, count));  \
  }                                                                            \
  inline V insert_bits(V a, V b, uint offset, uint count) __METAL_LONG(T) {    \
    __METAL_LANES(V, T, N, __METAL_XY(T),                                      \
                  __metal::insert(x, y, offset, count));                       \
  }
#define __METAL_ABSDIFF(T, N, V, B, I, ...)                                    \
  inline __metal::unsigned_of<V> absdiff(V a, V b) __METAL_LONG(T) {           \
    return __metal::unsigned_of<V>(max(a, b)) -                                \
           __metal::unsigned_of<V>(min(a, b));                                 \
  }
#define __METAL_SELECT(T, N, V, B, I, ...)                                     \
  inline V select(V a, V b, B c) {                                             \
    __METAL_LANES(V, T, N, __METAL_XY(T), __METAL_LANE(bool, c) ? y : x);      \
  }
#define __METAL_REDUCE(T, N, V, B, I, ...)                                     \
  inline bool any(V a) {                                                       \
    for (int i = 0; i < N; ++i)                                                \
      if (__METAL_LANE(T, a))                                                  \
        return true;                                                           \
    return false;                                                              \
  }                                                                            \
  inline bool all(V a) { return !any(!a); }
/// The type of the lane x.
#define __METAL_T __metal::bare<decltype(x)>

namespace metal {
__METAL_INTEGERS(__METAL_F1, abs, x < 0 ? 0 - ulong(x) : x)
__METAL_INTEGERS(__METAL_F1, popcount, __builtin_popcountl(__metal::bits(x)))
__METAL_INTEGERS(__METAL_F1, clz,
                 (x ? __builtin_clzl(__metal::bits(x)) : 64) - 64 +
                     8 * sizeof x)
__METAL_INTEGERS(__METAL_F1, ctz, x ? __builtin_ctzl(x) : 8 * sizeof x)
__METAL_INTEGERS(__METAL_F1, reverse_bits,
                 __builtin_bitreverse64(x) >> (64 - 8 * sizeof x))
__METAL_INTEGERS(__METAL_F2, min, y < x ? y : x)
__METAL_INTEGERS(__METAL_F2, max, x < y ? y : x)
__METAL_INTEGERS(__METAL_F2, addsat,
                 __metal::saturate<__METAL_T>(__int128(x) + y))
__METAL_INTEGERS(__METAL_F2, subsat,
                 __metal::saturate<__METAL_T>(__int128(x) - y))
__METAL_INTEGERS(__METAL_F2, hadd, (__int128(x) + y) >> 1)
__METAL_INTEGERS(__METAL_F2, rhadd, (__int128(x) + y + 1) >> 1)
__METAL_INTEGERS(__METAL_F2, mulhi, __metal::high_product(x, y))
__METAL_INTEGERS(__METAL_F2, rotate, __metal::rotate(x, y % (8 * sizeof x)))
__METAL_INTEGERS(__METAL_F3, clamp, __metal::least(__metal::most(x, y), z))
__METAL_INTEGERS(__METAL_F3, min3, __metal::least(__metal::least(x, y), z))
__METAL_INTEGERS(__METAL_F3, max3, __metal::most(__metal::most(x, y), z))
__METAL_INTEGERS(__METAL_F3, median3, clamp(z, min(x, y), max(x, y)))
__METAL_INTEGERS(__METAL_F3, madsat,
                 __metal::saturate<__METAL_T>(__int128(x) * y + z))
__METAL_INTEGERS(__METAL_BIT_FIELDS)
__METAL_INTEGERS(__METAL_ABSDIFF)

__METAL_FLOATS(__METAL_SELECT)
__METAL_INTEGERS(__METAL_SELECT)
__METAL_SIZES(__METAL_SELECT, bool)
__METAL_SIZES(__METAL_REDUCE, bool)

template <class T>
struct numeric_limits {
  static constexpr T max() {
    if constexpr (__metal::is_float<T>)
      return sizeof(T) == 2 ? HALF_MAX : FLT_MAX;
    else
      return T(~0ul >> (64 - __metal::width<T> + __is_signed(T)));
  }
  static constexpr T lowest() {
    return __metal::is_float<T> ? T(-max())
           : __is_signed(T)     ? T(-max() - 1)
                                : T(0);
  }
  static constexpr T min() {
    return __metal::is_float<T> ? T(sizeof(T) == 2 ? 0x1p-14f : FLT_MIN)
                                : lowest();
  }
  static constexpr T infinity() {
    return __metal::is_float<T> ? T(INFINITY) : T(0);
  }
};
} // namespace metal

namespace __metal {
/// The type in which sums and products of `T` wrap, as the hardware's do.
template <class T, bool = metal::is_integral<T>::value>
struct wrapping {
  using type = T;
};
template <class T>
struct wrapping<T, true> {
  using type = conditional_t<lanes<T> == 1, ulong,
                             vector<ulong, lanes<T> == 1 ? 2 : lanes<T>>>;
};
template <class T>
using wrapping_of = typename wrapping<T>::type;
template <class T>
T add(T a, T b) {
  return T(wrapping_of<T>(a) + wrapping_of<T>(b));
}
template <class T>
T subtract(T a, T b) {
  return T(wrapping_of<T>(a) - wrapping_of<T>(b));
}
template <class T>
T multiply(T a, T b) {
  return T(wrapping_of<T>(a) * wrapping_of<T>(b));
}
} // namespace __metal
