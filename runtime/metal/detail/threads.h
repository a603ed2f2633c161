//===- threads.h - Where threads meet ---------------------------*- C++ -*-===//
//
// Barriers, SIMD-group and quad functions, and derivatives. SIMD-groups have 8
// lanes, as lavapipe's subgroups do, or 32 beside SIMD-group matrices. `Lanes`
// is the most that a group may have.
//
//===----------------------------------------------------------------------===//

namespace __metal {

/// The values that the active lanes of a group pass to one call.
template <class T, int Lanes>
struct exchange {
  T value[Lanes + 1];
  uint active;
  int width, self;

  explicit exchange(T mine)
      : width(__metal_width(Lanes)), self(__metal_lane(width)) {
    static_assert(
        lanes<T> <= 4 && !__is_same(bare<decltype(lane(mine, 0))>, bool) &&
            !is_bfloat<decltype(lane(mine, 0))> && sizeof(lane(mine, 0)) < 8,
        "SIMD-group functions take numeric scalars and vectors "
        "narrower than 64 bits, other than of bfloat");
    active = __metal_exchange(width, &mine, sizeof mine, value);
  }
  T at(int index) const {
    return value[index >= 0 && index < width ? index : width];
  }
  int first() const { return __builtin_ctz(active); }
};

/// Returns `n`, which every active lane of the group must have passed.
template <int Lanes>
ushort uniform(ushort n) {
  exchange<ushort, Lanes> e(n);
  if (n != e.at(e.first()))
    trap("the mask or delta of a shuffle differs between lanes");
  return n;
}

template <class T>
struct unpack {
  using type = T;
};
template <class T, int N, class U>
struct unpack<vector<T, N, U>> {
  using type = vector<T, N>;
};
template <class T>
using value_of = typename unpack<bare<T>>::type;

} // namespace __metal

/// A function that returns the value of the lane `index`.
#define __METAL_PICK(Lanes, name, index, ...)                                  \
  template <class T>                                                           \
  __metal::value_of<T> name(T x, ##__VA_ARGS__) {                              \
    __metal::exchange<__metal::value_of<T>, Lanes> e(x);                       \
    return e.at(index);                                                        \
  }

/// A function that combines the active lanes below `end`, as a and b.
#define __METAL_FOLD(Lanes, name, start, end, expression)                      \
  template <class T>                                                           \
  __metal::value_of<T> name(T x) {                                             \
    __metal::exchange<__metal::value_of<T>, Lanes> e(x);                       \
    __metal::value_of<T> a = start;                                            \
    for (int i = 0; i < end; ++i)                                              \
      if (__metal::value_of<T> b = e.value[i]; e.active >> i & 1)              \
        a = expression;                                                        \
    return a;                                                                  \
  }

#define __METAL_GROUP(Lanes, p, Mask)                                          \
  struct p##_vote {                                                            \
    using vote_t = Mask;                                                       \
    vote_t __mask;                                                             \
    constexpr explicit p##_vote(vote_t mask = 0) : __mask(mask) {}             \
    constexpr explicit operator vote_t() const { return __mask; }              \
  };                                                                           \
  __METAL_PICK(Lanes, p##_broadcast, n, ushort n)                              \
  __METAL_PICK(Lanes, p##_broadcast_first, e.first())                          \
  __METAL_PICK(Lanes, p##_shuffle, n, ushort n)                                \
  __METAL_PICK(Lanes, p##_shuffle_xor, e.self ^ __metal::uniform<Lanes>(n),    \
               ushort n)                                                       \
  __METAL_PICK(Lanes, p##_shuffle_up, e.self - __metal::uniform<Lanes>(n),     \
               ushort n)                                                       \
  __METAL_PICK(Lanes, p##_shuffle_down, e.self + __metal::uniform<Lanes>(n),   \
               ushort n)                                                       \
  __METAL_PICK(Lanes, p##_shuffle_rotate_up, uint(e.self - n) % e.width,       \
               ushort n)                                                       \
  __METAL_PICK(Lanes, p##_shuffle_rotate_down, (e.self + n) % e.width,         \
               ushort n)                                                       \
  __METAL_FOLD(Lanes, p##_sum, 0, e.width, __metal::add(a, b))                 \
  __METAL_FOLD(Lanes, p##_product, 1, e.width, __metal::multiply(a, b))        \
  __METAL_FOLD(Lanes, p##_min, x, e.width, min(a, b))                          \
  __METAL_FOLD(Lanes, p##_max, x, e.width, max(a, b))                          \
  __METAL_FOLD(Lanes, p##_and, x, e.width, (a & b))                            \
  __METAL_FOLD(Lanes, p##_or, x, e.width, (a | b))                             \
  __METAL_FOLD(Lanes, p##_xor, 0, e.width, (a ^ b))                            \
  __METAL_FOLD(Lanes, p##_prefix_exclusive_sum, 0, e.self, __metal::add(a, b)) \
  __METAL_FOLD(Lanes, p##_prefix_inclusive_sum, 0, e.self + 1,                 \
               __metal::add(a, b))                                             \
  __METAL_FOLD(Lanes, p##_prefix_exclusive_product, 1, e.self,                 \
               __metal::multiply(a, b))                                        \
  __METAL_FOLD(Lanes, p##_prefix_inclusive_product, 1, e.self + 1,             \
               __metal::multiply(a, b))                                        \
  inline p##_vote p##_ballot(bool x) {                                         \
    return p##_vote(p##_or(                                                    \
        uint(x) << __metal::__metal_lane(__metal::__metal_width(Lanes))));     \
  }                                                                            \
  inline p##_vote p##_active_threads_mask() { return p##_ballot(true); }       \
  inline bool p##_any(bool x) { return p##_or(uint(x)); }                      \
  inline bool p##_all(bool x) { return p##_and(uint(x)); }                     \
  inline bool p##_is_first() { return p##_prefix_exclusive_sum(1u) == 0; }     \
  inline bool p##_is_helper_thread() { return __metal::__metal_is_helper(); }

// Fine derivatives; quad lanes are numbered left to right, then top to bottom.
#define __METAL_DERIVATIVES(T, N, V, B, I, ...)                                \
  inline V dfdx(V x) {                                                         \
    __metal::exchange<V, 4> e(x);                                              \
    return e.at(e.self | 1) - e.at(e.self & 2);                                \
  }                                                                            \
  inline V dfdy(V x) {                                                         \
    __metal::exchange<V, 4> e(x);                                              \
    return e.at(e.self | 2) - e.at(e.self & 1);                                \
  }                                                                            \
  inline V fwidth(V x) { return abs(dfdx(x)) + abs(dfdy(x)); }

namespace metal {

enum class mem_flags {
  mem_none = 0,
  mem_device = __metal::device_flag,
  mem_threadgroup = __metal::threadgroup_flag,
  mem_texture = __metal::texture_flag,
  mem_threadgroup_imageblock = __metal::imageblock_flag,
  mem_object_data = __metal::payload_flag
};
constexpr mem_flags operator|(mem_flags a, mem_flags b)
    __METAL_SINCE(1.2, 1.2, "combining mem_flags") {
  return mem_flags(int(a) | int(b));
}
enum thread_scope {
  thread_scope_thread,
  thread_scope_simdgroup,
  thread_scope_threadgroup,
  thread_scope_device
};

inline void threadgroup_barrier(mem_flags flags) {
  __metal::__metal_barrier(uint(flags), true);
}
inline void simdgroup_barrier(mem_flags flags) {
  __metal::__metal_barrier(uint(flags), false);
}
inline void atomic_thread_fence(mem_flags flags, memory_order order,
                                thread_scope scope = thread_scope_device) {
  if (order != memory_order_relaxed && scope != thread_scope_thread)
    __metal::__metal_fence(uint(flags), scope == thread_scope_device);
}

__METAL_GROUP(32, simd, ulong)
__METAL_GROUP(4, quad, ushort)
__METAL_FLOATS(__METAL_DERIVATIVES)

} // namespace metal
