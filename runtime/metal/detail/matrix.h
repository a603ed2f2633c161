//===- matrix.h - Matrices --------------------------------------*- C++ -*-===//
//
// Column-major matrices of float and half. None can be made at compile time.
//
//===----------------------------------------------------------------------===//

namespace metal {

/// A function body that returns `a` with column i replaced by `expression`.
#define __METAL_COLUMNS(expression)                                            \
  for (int i = 0; i < C; ++i)                                                  \
    a.__c[i] = expression;                                                     \
  return a

template <class T, int C, int R = C>
struct matrix {
  static_assert(__metal::is_float<T>, "a matrix holds float or half");
  using __column = vec<T, R>;
  __column __c[C];

  matrix() = default;
  explicit matrix(T diagonal) : __c{} {
    for (int i = 0; i < C && i < R; ++i)
      __c[i].__e[i] = diagonal;
  }
  template <int K = C, enable_if_t<K == 2, int> = 0>
  matrix(__column a, __column b) : __c{a, b} {}
  template <int K = C, enable_if_t<K == 3, int> = 0>
  matrix(__column a, __column b, __column c) : __c{a, b, c} {}
  template <int K = C, enable_if_t<K == 4, int> = 0>
  matrix(__column a, __column b, __column c, __column d) : __c{a, b, c, d} {}
  template <class... S,
            enable_if_t<sizeof...(S) == C * R && (__metal::is_scalar<S> && ...),
                        int> = 0>
  matrix(S... s) __METAL_SINCE(2.0, 2.0, "a matrix made from scalars") : __c{} {
    int i = 0;
    ((__c[i / R].__e[i % R] = T(s), ++i), ...);
  }
  template <class U, enable_if_t<!__is_same(U, T), int> = 0>
  explicit matrix(matrix<U, C, R> m) : __c{} {
    for (int i = 0; i < C; ++i)
      __c[i] = __column(m.__c[i]);
  }

  __METAL_SUBSCRIPT(__column, __c, C)

  friend matrix operator+(matrix a, matrix b) {
    __METAL_COLUMNS(a.__c[i] + b.__c[i]);
  }
  friend matrix operator-(matrix a, matrix b) {
    __METAL_COLUMNS(a.__c[i] - b.__c[i]);
  }
  friend matrix operator*(matrix a, T s) { __METAL_COLUMNS(a.__c[i] * s); }
  friend matrix operator*(T s, matrix a) { return a * s; }
  friend matrix operator/(matrix a, T s)
      __METAL_SINCE(2.3, 2.3, "dividing a matrix by a scalar") {
    __METAL_COLUMNS(a.__c[i] / s);
  }
  friend __column operator*(matrix m, vec<T, C> v) {
    __column sum = m.__c[0] * v.__e[0];
    for (int i = 1; i < C; ++i)
      sum += m.__c[i] * v.__e[i];
    return sum;
  }
  friend vec<T, C> operator*(__column v, matrix m) {
    vec<T, C> sum{};
    for (int i = 0; i < C; ++i)
      for (int j = 0; j < R; ++j)
        sum.__e[i] += v.__e[j] * m.__c[i].__e[j];
    return sum;
  }
  template <int K>
  friend matrix<T, K, R> operator*(matrix a, matrix<T, K, C> b) {
    matrix<T, K, R> product{};
    for (int i = 0; i < K; ++i)
      product.__c[i] = a * b.__c[i];
    return product;
  }
  friend matrix &operator+=(matrix &a, matrix b) { return a = a + b; }
  friend matrix &operator-=(matrix &a, matrix b) { return a = a - b; }
  friend matrix &operator*=(matrix &a, T s) { return a = a * s; }
  friend __column &operator*=(__column &v, matrix m) { return v = v * m; }
};

template <class T, int C, int R>
matrix<T, R, C> transpose(matrix<T, C, R> m) {
  matrix<T, R, C> result{};
  for (int i = 0; i < C; ++i)
    for (int j = 0; j < R; ++j)
      result.__c[j].__e[i] = m.__c[i].__e[j];
  return result;
}

template <class T, int N>
T determinant(matrix<T, N, N> m) {
  if constexpr (N == 2) {
    return m[0][0] * m[1][1] - m[1][0] * m[0][1];
  } else {
    T sum = 0;
    for (int k = 0; k < N; ++k) {
      matrix<T, N - 1, N - 1> minor{};
      for (int i = 0; i < N - 1; ++i)
        for (int j = 0; j < N - 1; ++j)
          minor[i][j] = m[i + (i >= k)][j + 1];
      sum += (k % 2 ? -m[k][0] : m[k][0]) * determinant(minor);
    }
    return sum;
  }
}

#define __METAL_MATRIX(T, C, R)                                                \
  using T##C##x##R = matrix<T, C, R>;                                          \
  static_assert(sizeof(T##C##x##R) == C * sizeof(T##R))
#define __METAL_MATRICES(T, C)                                                 \
  __METAL_MATRIX(T, C, 2);                                                     \
  __METAL_MATRIX(T, C, 3);                                                     \
  __METAL_MATRIX(T, C, 4)
__METAL_MATRICES(float, 2);
__METAL_MATRICES(float, 3);
__METAL_MATRICES(float, 4);
__METAL_MATRICES(half, 2);
__METAL_MATRICES(half, 3);
__METAL_MATRICES(half, 4);

} // namespace metal
