//===- bfloat.h - The upper half of a float ---------------------*- C++ -*-===//
//
// A class, since clang's own type converts implicitly where Metal's does not:
// from float and half, and to half.
//
//===----------------------------------------------------------------------===//

#define __METAL_BFLOAT_OPERATOR(R, op)                                         \
  friend constexpr R operator op(bfloat a, bfloat b) {                         \
    return R(float(a) op float(b));                                            \
  }

struct __attribute__((may_alias)) bfloat {
  ushort __bits;

  bfloat() = default;
  template <class S,
            metal::enable_if_t<__metal::is_scalar<S> && !__metal::is_bfloat<S>,
                               int> = 0>
  constexpr explicit bfloat(S s) : __bits(__round(float(s))) {}
  template <class S,
            metal::enable_if_t<__is_same(__metal::bare<S>, float), int> = 0>
  constexpr operator S() const {
    return __builtin_bit_cast(float, uint(__bits) << 16);
  }
  template <class S, metal::enable_if_t<__is_same(__metal::bare<S>, half) ||
                                            __is_integral(S),
                                        long> = 0>
  constexpr explicit operator S() const {
    return S(__builtin_bit_cast(float, uint(__bits) << 16));
  }

  friend constexpr bfloat operator-(bfloat a) { return bfloat(-float(a)); }
  __METAL_BFLOAT_OPERATOR(bfloat, +)
  __METAL_BFLOAT_OPERATOR(bfloat, -)
  __METAL_BFLOAT_OPERATOR(bfloat, *)
  __METAL_BFLOAT_OPERATOR(bfloat, /)
  __METAL_BFLOAT_OPERATOR(bool, ==)
  __METAL_BFLOAT_OPERATOR(bool, !=)
  __METAL_BFLOAT_OPERATOR(bool, <)
  __METAL_BFLOAT_OPERATOR(bool, <=)
  __METAL_BFLOAT_OPERATOR(bool, >)
  __METAL_BFLOAT_OPERATOR(bool, >=)

  /// To the nearest, and at a tie to even.
  static constexpr ushort __round(float x) {
    uint bits = __builtin_bit_cast(uint, x);
    return x != x ? bits >> 16 | 0x40
                  : (bits + 0x7fff + (bits >> 16 & 1)) >> 16;
  }
};
