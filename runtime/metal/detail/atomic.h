//===- atomic.h - Atomics ---------------------------------------*- C++ -*-===//
//
// Threads take turns, so a plain read and write is atomic.
//
//===----------------------------------------------------------------------===//

namespace metal {

enum memory_order { memory_order_relaxed, memory_order_seq_cst };

template <class T>
struct atomic {
  T __value;

  atomic() = default;
  atomic(const atomic &) = delete;
  atomic &operator=(const atomic &) = delete;

  T __exchange(T value) {
    T old = __value;
    __value = value;
    __metal::__metal_publish(size_t(this), sizeof(T));
    return old;
  }
};
using atomic_int = atomic<int>;
using atomic_uint = atomic<uint>;
using atomic_ulong = atomic<ulong>;
using atomic_bool = atomic<bool>;
using atomic_float = atomic<float>;

#define __METAL_RELAXED(order)                                                 \
  __METAL_REQUIRE(order == memory_order_relaxed,                               \
                  "atomics take memory_order_relaxed only")

/// `expression` makes the new value from the old one, x, and the operand, y.
#define __METAL_UPDATE(space, T, name, expression)                             \
  inline T atomic_##name##_explicit(space atomic<T> *p, T y, memory_order o)   \
      __METAL_RELAXED(o) {                                                     \
    T x = p->__value;                                                          \
    return p->__exchange(expression);                                          \
  }

#define __METAL_ATOMIC(space, T)                                               \
  inline T atomic_load_explicit(const space atomic<T> *p, memory_order o)      \
      __METAL_RELAXED(o) {                                                     \
    return p->__value;                                                         \
  }                                                                            \
  inline void atomic_store_explicit(space atomic<T> *p, T y, memory_order o)   \
      __METAL_RELAXED(o) {                                                     \
    p->__exchange(y);                                                          \
  }                                                                            \
  inline bool atomic_compare_exchange_weak_explicit(                           \
      space atomic<T> *p, thread T *expected, T y, memory_order o,             \
      memory_order failure) __METAL_RELAXED(o) __METAL_RELAXED(failure) {      \
    bool succeeds =                                                            \
        p->__value == *expected && !__metal::__metal_fails_spuriously();       \
    *expected = succeeds ? p->__exchange(y) : p->__value;                      \
    return succeeds;                                                           \
  }                                                                            \
  __METAL_UPDATE(space, T, exchange, y)

#define __METAL_ATOMIC_NUMBER(space, T)                                        \
  __METAL_ATOMIC(space, T)                                                     \
  __METAL_UPDATE(space, T, fetch_add, __metal::add(x, y))                      \
  __METAL_UPDATE(space, T, fetch_sub, __metal::subtract(x, y))

#define __METAL_ATOMIC_INTEGER(space, T)                                       \
  __METAL_ATOMIC_NUMBER(space, T)                                              \
  __METAL_UPDATE(space, T, fetch_and, (x & y))                                 \
  __METAL_UPDATE(space, T, fetch_or, (x | y))                                  \
  __METAL_UPDATE(space, T, fetch_xor, (x ^ y))                                 \
  __METAL_UPDATE(space, T, fetch_min, min(x, y))                               \
  __METAL_UPDATE(space, T, fetch_max, max(x, y))

__METAL_ATOMIC_INTEGER(device, int)
__METAL_ATOMIC_INTEGER(device, uint)
__METAL_ATOMIC_INTEGER(threadgroup, int)
__METAL_ATOMIC_INTEGER(threadgroup, uint)
__METAL_ATOMIC_NUMBER(device, float)
__METAL_ATOMIC(device, bool)
__METAL_ATOMIC(threadgroup, bool)

inline void atomic_min_explicit(device atomic_ulong *p, ulong y, memory_order) {
  p->__exchange(min(p->__value, y));
}
inline void atomic_max_explicit(device atomic_ulong *p, ulong y, memory_order) {
  p->__exchange(max(p->__value, y));
}

} // namespace metal
