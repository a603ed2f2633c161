//===- language.h - Keywords, scalars and traits ----------------*- C++ -*-===//
//
// Maps Metal's address spaces to OpenCL's, and holds the targets of the
// verifier's source rewrites.
//
//===----------------------------------------------------------------------===//

#include "host.h"

#pragma OPENCL EXTENSION cl_khr_fp16 : enable
#pragma OPENCL EXTENSION __cl_clang_bitfields : enable
#pragma OPENCL EXTENSION __cl_clang_variadic_functions : enable

// The spaces must be disjoint and all lie inside __generic, because implicit
// copy constructors take a __generic reference. That rules out __constant.
#define thread __private
#define device __local
#define constant const __global
#define threadgroup __attribute__((address_space(3)))
#define object_data __attribute__((address_space(4)))
#define ray_data __attribute__((address_space(5)))
// A temporary has no address space and matches every overload; the attribute
// breaks the tie.
#define __thread_method __private __attribute__((enable_if(true, "")))
// Class types cannot be copied from volatile objects, while Metal's vectors
// can. The verifier keeps the qualifier on scalars, under another spelling.
#define volatile

// Names that OpenCL reserves and Metal does not.
#define global __id_global
#define local __id_local
#define generic __id_generic
#define pipe __id_pipe
#define read_only __id_read_only
#define write_only __id_write_only
#define read_write __id_read_write
#define vec_step __id_vec_step
#define sampler_t __id_sampler_t
#define event_t __id_event_t
#define queue_t __id_queue_t
#define atomic_int __id_atomic_int
#define atomic_uint __id_atomic_uint
#define atomic_ulong __id_atomic_ulong
#define atomic_float __id_atomic_float

using uchar = unsigned char;
using ushort = unsigned short;
using uint = unsigned int;
using ulong = unsigned long;
struct bfloat;
using int8_t = signed char;
using int16_t = short;
using int32_t = int;
using int64_t = long;
using uint8_t = uchar;
using uint16_t = ushort;
using uint32_t = uint;
using uint64_t = ulong;
using size_t = ulong;
using ptrdiff_t = long;
using uintptr_t = ulong;
using intptr_t = long;

#define METAL_CONST_ARG(name)
#define offsetof(type, member) __builtin_offsetof(type, member)

/// Makes a call an error unless `test` holds of its constant arguments.
#define __METAL_REQUIRE(test, text)                                            \
  __attribute__((diagnose_if(!(test), text, "error")))

/// Makes a call an error unless `argument` is a constant expression.
#define __METAL_CONSTANT(argument)                                             \
  __attribute__((enable_if(argument == argument, "")))

// These mark a call with a warning, which the verifier judges by the language
// version and the stage. So one precompiled header serves them all.
#define __METAL_SINCE_IF(test, macOS, iOS, what)                               \
  __attribute__((                                                              \
      diagnose_if(test, "since " #macOS " " #iOS " " what, "warning")))
#define __METAL_SINCE(macOS, iOS, what) __METAL_SINCE_IF(true, macOS, iOS, what)
#define __METAL_IN_FRAGMENT(what)                                              \
  __attribute__((diagnose_if(true, "fragment " what, "warning")))

namespace metal {
template <bool B, class T = void>
struct enable_if {};
template <class T>
struct enable_if<true, T> {
  using type = T;
};
template <bool B, class T = void>
using enable_if_t = typename enable_if<B, T>::type;

template <bool B, class T, class F>
struct conditional {
  using type = F;
};
template <class T, class F>
struct conditional<true, T, F> {
  using type = T;
};
template <bool B, class T, class F>
using conditional_t = typename conditional<B, T, F>::type;

template <bool B>
struct bool_constant {
  static constexpr bool value = B;
};
template <class A, class B>
struct is_same : bool_constant<__is_same(A, B)> {};
template <class A, class B>
constexpr bool is_same_v = __is_same(A, B);
template <class T>
struct is_integral : bool_constant<__is_integral(T)> {};
template <class T>
struct is_signed : bool_constant<__is_signed(T)> {};
template <class T>
struct is_floating_point : bool_constant<__is_floating_point(T)> {};
template <class T>
T declval();
} // namespace metal

namespace __metal {
using metal::conditional_t;
using metal::enable_if_t;

template <class T>
struct strip_space {
  using type = T;
};
#define __METAL_STRIP(space)                                                   \
  template <class T>                                                           \
  struct strip_space<space T> {                                                \
    using type = T;                                                            \
  }
__METAL_STRIP(thread);
__METAL_STRIP(device);
__METAL_STRIP(threadgroup);
__METAL_STRIP(object_data);
__METAL_STRIP(__global);
__METAL_STRIP(__generic);

/// `T` without qualifiers and address space.
template <class T>
using bare = typename strip_space<__remove_cv(T)>::type;
template <class T>
constexpr bool is_float = __is_same(bare<T>, float) || __is_same(bare<T>, half);
template <class T>
constexpr bool is_bfloat = __is_same(bare<T>, bfloat);
template <class T>
constexpr bool is_scalar = is_float<T> || is_bfloat<T> || __is_integral(T) ||
                           (__is_enum(T) && !__is_scoped_enum(T));

inline void trap(const __constant char *what) {
  __metal_trap((const char *)(size_t)what, (const char *)(size_t)"", 0);
}

/// Clang's own check lets a reference lie one past the end. Optimised code is
/// only counted.
constexpr size_t below(size_t index, size_t length) {
#ifndef __OPTIMIZE__
  if (index >= length)
    trap("an index is out of range");
#endif
  return index;
}

/// `rvalue(), x` copies x, and unlike a call it lets x be void.
struct rvalue {};
template <class T>
constexpr T operator,(rvalue, T value) {
  return value;
}

template <class T>
threadgroup T &as_threadgroup(__generic T &object) {
  return *(threadgroup T *)(size_t)&object;
}

/// Lets `const thread T &` take a temporary or a vector's component.
template <class T>
struct binder {
  static const thread T &bind(const __generic T &temporary) {
    return *(const thread T *)&temporary;
  }
};
template <class T>
struct binder<__generic T &> : binder<T> {};
template <class T>
struct binder<T &> {
  static constexpr const T &bind(const T &object) { return object; }
};
#define __METAL_BIND(...)                                                      \
  ::__metal::binder<decltype(__VA_ARGS__)>::bind(__VA_ARGS__)

template <class T>
bare<T> function_constant(unsigned index) {
  bare<T> value{};
  __metal_function_constant(index, &value, sizeof value);
  return value;
}
} // namespace __metal

/// Defines an operator[] whose result stays in the address space of the object.
/// OpenCL has no spare qualifier for threadgroup methods, so they are the
/// generic fallback.
#define __METAL_SUBSCRIPT(E, data, n)                                          \
  constexpr thread E &operator[](size_t i) thread & {                          \
    return data[__metal::below(i, n)];                                         \
  }                                                                            \
  constexpr const thread E &operator[](size_t i) const thread & {              \
    return data[__metal::below(i, n)];                                         \
  }                                                                            \
  constexpr device E &operator[](size_t i) device & {                          \
    return data[__metal::below(i, n)];                                         \
  }                                                                            \
  constexpr const device E &operator[](size_t i) const device & {              \
    return data[__metal::below(i, n)];                                         \
  }                                                                            \
  constexpr constant E &operator[](size_t i) constant & {                      \
    return data[__metal::below(i, n)];                                         \
  }                                                                            \
  threadgroup E &operator[](size_t i) & {                                      \
    return ::__metal::as_threadgroup(data[__metal::below(i, n)]);              \
  }                                                                            \
  const threadgroup E &operator[](size_t i) const & {                          \
    return ::__metal::as_threadgroup(data[__metal::below(i, n)]);              \
  }                                                                            \
  constexpr E operator[](size_t i) const && {                                  \
    return data[__metal::below(i, n)];                                         \
  }

namespace metal {
template <class T, size_t N>
struct array {
  static_assert(N > 0, "an array cannot have length 0");
  T __elements[N];

  constexpr size_t size() const { return N; }
  __METAL_SUBSCRIPT(T, __elements, N)
};

struct os_log {
  template <class... A>
  void log(const __constant char *, A...) const {}
};
constant os_log os_log_default = {};
} // namespace metal
