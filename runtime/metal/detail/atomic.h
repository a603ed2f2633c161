//===- atomic.h - Atomics ---------------------------------------*- C++ -*-===//
//
// Threads take turns, so a load and then a store is one atomic operation.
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

  T __load() const {
    T value;
    __metal::__metal_atomic_load(size_t(this), &value, sizeof value);
    return value;
  }
  void __store(T value) {
    __metal::__metal_atomic_store(size_t(this), &value, sizeof value);
  }
};
using atomic_int = atomic<int>;
using atomic_uint = atomic<uint>;
using atomic_ulong = atomic<ulong>;
using atomic_bool = atomic<bool>;
using atomic_float = atomic<float>;

#define __METAL_RELAXED(order)                                                 \
  __METAL_CONSTANT(order)                                                      \
  __METAL_REQUIRE(order == memory_order_relaxed,                               \
                  "atomics take memory_order_relaxed only")

/// `expression` makes the new value from the old one, x, and the operand, y.
#define __METAL_UPDATE(space, T, name, expression)                             \
  inline T atomic_##name##_explicit(space atomic<T> *p, T y, memory_order o)   \
      __METAL_RELAXED(o) {                                                     \
    T x = p->__load();                                                         \
    p->__store(expression);                                                    \
    return x;                                                                  \
  }

#define __METAL_ATOMIC(space, T)                                               \
  inline T atomic_load_explicit(const space atomic<T> *p, memory_order o)      \
      __METAL_RELAXED(o) {                                                     \
    return p->__load();                                                        \
  }                                                                            \
  inline void atomic_store_explicit(space atomic<T> *p, T y, memory_order o)   \
      __METAL_RELAXED(o) {                                                     \
    p->__store(y);                                                             \
  }                                                                            \
  inline bool atomic_compare_exchange_weak_explicit(                           \
      space atomic<T> *p, thread T *expected, T y, memory_order o,             \
      memory_order failure) __METAL_RELAXED(o) __METAL_RELAXED(failure) {      \
    T x = p->__load();                                                         \
    bool succeeds = x == *expected && !__metal::__metal_fails_spuriously();    \
    if (succeeds)                                                              \
      p->__store(y);                                                           \
    *expected = x;                                                             \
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

inline void atomic_min_explicit(device atomic_ulong *p, ulong y, memory_order o)
    __METAL_RELAXED(o) {
  p->__store(min(p->__load(), y));
}
inline void atomic_max_explicit(device atomic_ulong *p, ulong y, memory_order o)
    __METAL_RELAXED(o) {
  p->__store(max(p->__load(), y));
}

} // namespace metal
