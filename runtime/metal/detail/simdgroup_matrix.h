//===- simdgroup_matrix.h - SIMD-group matrices -----------------*- C++ -*-===//
//
// Each of 32 lanes holds two elements, and itself loads and stores them, so the
// search for races sees each access.
//
//===----------------------------------------------------------------------===//

namespace metal {
template <class T, int C, int R = C>
struct simdgroup_matrix {
  static_assert(C == __metal::tile_size && R == __metal::tile_size,
                "a SIMD-group matrix is 8 by 8");
  static_assert(__metal::is_float<T> || __metal::is_bfloat<T>,
                "a SIMD-group matrix holds float, half or bfloat");
  /// Apple's has the size of the whole matrix, though a lane holds only a pair.
  using storage_type = T[C * R];
  using __pair = array<T, 2>;
  __pair __own;

  simdgroup_matrix() = default;
  explicit simdgroup_matrix(T diagonal) : __own{} {
    uint lane = __metal::__metal_lane(__metal::tile_lanes);
    for (uint i = 0; i < 2; ++i)
      if (__metal::tile_row(lane) == __metal::tile_column(lane) + i)
        __own.__elements[i] = diagonal;
  }
  thread __pair &thread_elements() thread & { return __own; }
  const thread __pair &thread_elements() const thread & { return __own; }
  __pair thread_elements() const && { return __own; }
};
using simdgroup_float8x8 = simdgroup_matrix<float, 8>;
using simdgroup_half8x8 = simdgroup_matrix<half, 8>;
using simdgroup_bfloat8x8 = simdgroup_matrix<bfloat, 8>;
} // namespace metal

namespace __metal {
/// Gives each lane's `mine`, and a spare, to `all`. Returns the caller's lane.
inline uint gather_tile(const void *mine, size_t size, void *all) {
  if (__metal_exchange(__metal_width(tile_lanes), mine, size, all) != ~0u)
    trap("fewer than 32 lanes share a SIMD-group matrix");
  return __metal_lane(tile_lanes);
}

/// The accesses have no type, as those of a GPU's instruction have none.
inline void move_tile(handle own, size_t size, handle memory, ulong stride,
                      ulong2 origin, bool transposed, bool stores) {
  ulong mine[3] = {memory + (origin.__e[1] * stride + origin.__e[0]) * size,
                   stride, transposed};
  ulong all[tile_lanes + 1][3];
  uint lane = gather_tile(mine, sizeof mine, all);
  if (mine[0] != all[0][0] || mine[1] != all[0][1] || mine[2] != all[0][2])
    trap("the place of a SIMD-group matrix differs between lanes");
  for (uint i = 0; i < 2; ++i, own += size) {
    ulong row = tile_row(lane), column = tile_column(lane) + i;
    handle place = mine[0] + size * (transposed ? column * stride + row
                                                : row * stride + column);
    __builtin_memcpy((void *)(stores ? place : own),
                     (const void *)(stores ? own : place), size);
  }
}

/// `mine` holds a lane's elements of the two factors, and then of the sum.
inline void multiply_tiles(thread float (&mine)[3][2]) {
  float all[tile_lanes + 1][3][2];
  uint lane = gather_tile(mine, sizeof mine, all);
  uint row = tile_row(lane), column = tile_column(lane);
  float first = mine[2][0], second = mine[2][1];
  for (uint k = 0; k < tile_size; ++k) {
    float factor = all[tile_lane(row, k)][0][k % 2];
    uint holder = tile_lane(k, column);
    first += factor * all[holder][1][0];
    second += factor * all[holder][1][1];
  }
  mine[2][0] = first;
  mine[2][1] = second;
}
} // namespace __metal

namespace metal {
template <class T, int C, int R = C, class U>
simdgroup_matrix<T, C, R> make_filled_simdgroup_matrix(U value) {
  simdgroup_matrix<T, C, R> filled;
  filled.__own = {T(value), T(value)};
  return filled;
}

template <class D, class A, class B, class C, int N>
void simdgroup_multiply_accumulate(thread simdgroup_matrix<D, N> &d,
                                   simdgroup_matrix<A, N> a,
                                   simdgroup_matrix<B, N> b,
                                   simdgroup_matrix<C, N> c) {
  float mine[3][2] = {{a.__own.__elements[0], a.__own.__elements[1]},
                      {b.__own.__elements[0], b.__own.__elements[1]},
                      {c.__own.__elements[0], c.__own.__elements[1]}};
  __metal::multiply_tiles(mine);
  d.__own = {D(mine[2][0]), D(mine[2][1])};
}

template <class D, class A, class B, int N>
void simdgroup_multiply(thread simdgroup_matrix<D, N> &d,
                        simdgroup_matrix<A, N> a, simdgroup_matrix<B, N> b) {
  simdgroup_multiply_accumulate(d, a, b,
                                make_filled_simdgroup_matrix<float, N>(0));
}

#define __METAL_MATRIX_IO(space)                                               \
  template <class T, int C, int R>                                             \
  void simdgroup_load(thread simdgroup_matrix<T, C, R> &m,                     \
                      const space T *from, ulong stride = C,                   \
                      ulong2 origin = 0, bool transposed = false) {            \
    __metal::move_tile(size_t(&m), sizeof(T), size_t(from), stride, origin,    \
                       transposed, false);                                     \
  }                                                                            \
  template <class T, int C, int R>                                             \
  void simdgroup_store(simdgroup_matrix<T, C, R> m, space T *to,               \
                       ulong stride = C, ulong2 origin = 0,                    \
                       bool transposed = false) {                              \
    __metal::move_tile(size_t(&m), sizeof(T), size_t(to), stride, origin,      \
                       transposed, true);                                      \
  }
__METAL_MATRIX_IO(device)
__METAL_MATRIX_IO(threadgroup)
} // namespace metal
