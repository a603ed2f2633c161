//===- texture.h - Textures -------------------------------------*- C++ -*-===//
//
// A texture is a handle, and its methods only collect their arguments for the
// verifier. Each kind is put together from groups of methods, in which a pack
// stands for the layer and face parameters that only some kinds have.
//
//===----------------------------------------------------------------------===//

#include "sampler.h"

namespace metal {
enum class access { sample, read, write, read_write };
enum class component { x, y, z, w };
enum memory_coherence { memory_coherence_threadgroup, memory_coherence_device };

/// Every texel is resident.
template <class T>
struct sparse_color {
  T __value;
  T value() const { return __value; }
  bool resident() const { return true; }
};
} // namespace metal

#define __METAL_SAMPLES                                                        \
  const __METAL_REQUIRE(A == access::sample, "sampling needs access::sample")
#define __METAL_READS                                                          \
  const __METAL_REQUIRE(A != access::write,                                    \
                        "cannot read a texture with access::write")
#define __METAL_WRITES                                                         \
  const __METAL_REQUIRE(A == access::write || A == access::read_write,         \
                        "the texture is not writable")
#define __METAL_UPDATES                                                        \
  const __METAL_REQUIRE(A == access::read_write,                               \
                        "this needs access::read_write")

namespace __metal {
using metal::access;
using metal::sampler;
using metal::sparse_color;

/// The 32-bit form in which the verifier holds the channels of an `R`.
template <class R, class T = bare<decltype(lane(R(), 0))>>
using stored = vector<
    conditional_t<is_float<T>, float, conditional_t<__is_signed(T), int, uint>>,
    4>;

/// Returns a whole texel, or for a depth texture its first channel.
template <class R>
R narrow(stored<R> texel) {
  if constexpr (lanes<R> == 1)
    return texel.__e[0];
  else
    return R(texel);
}

template <class R, class... Options>
R sample(sampling request, int gathered, Options... options) {
  request.gathered = gathered;
  (request.set(options), ...);
  stored<R> texel;
  __metal_sample(&request, &texel);
  return narrow<R>(texel);
}

/// The groups of methods are empty bases of a texture, so they share its
/// address.
inline handle handle_of(const void *group) { return *(const handle *)group; }

#define __METAL_REQUEST sampling(handle_of(this), s, at, layer...)

/// For a method whose offset is `o`.
#define __METAL_SAMPLES_NEAR                                                   \
  __METAL_SAMPLES __METAL_REQUIRE(is_in_reach(o), __METAL_FAR_OFFSET)
#define __METAL_IMPLICIT __METAL_IN_FRAGMENT("an implicit level of detail")

/// The overloads of `name`, whose result is a `Result` that holds an `R`.
/// `steered` marks those that take a bias or gradients.
#define __METAL_SAMPLE(Result, name, steered)                                  \
  Result name(__METAL_HEAD, Offset o = {})                                     \
      __METAL_SAMPLES_NEAR __METAL_IMPLICIT {                                  \
    return {__take(__METAL_ARGUMENTS, o)};                                     \
  }                                                                            \
  Result name(__METAL_HEAD, metal::bias a, Offset o = {})                      \
      __METAL_SAMPLES_NEAR __METAL_IMPLICIT steered {                          \
    return {__take(__METAL_ARGUMENTS, a, o)};                                  \
  }                                                                            \
  Result name(__METAL_HEAD, metal::level a, Offset o = {})                     \
      __METAL_SAMPLES_NEAR {                                                   \
    return {__take(__METAL_ARGUMENTS, a, o)};                                  \
  }                                                                            \
  Result name(__METAL_HEAD, Gradient a, Offset o = {})                         \
      __METAL_SAMPLES_NEAR steered {                                           \
    return {__take(__METAL_ARGUMENTS, a, o)};                                  \
  }                                                                            \
  Result name(__METAL_HEAD, metal::min_lod_clamp a, Offset o = {})             \
      __METAL_SAMPLES_NEAR __METAL_IMPLICIT {                                  \
    return {__take(__METAL_ARGUMENTS, a, o)};                                  \
  }                                                                            \
  Result name(__METAL_HEAD, metal::bias a, metal::min_lod_clamp b,             \
              Offset o = {}) __METAL_SAMPLES_NEAR __METAL_IMPLICIT steered {   \
    return {__take(__METAL_ARGUMENTS, a, b, o)};                               \
  }                                                                            \
  Result name(__METAL_HEAD, Gradient a, metal::min_lod_clamp b, Offset o = {}) \
      __METAL_SAMPLES_NEAR steered {                                           \
    return {__take(__METAL_ARGUMENTS, a, b, o)};                               \
  }

template <class R, access A, class Coord, class Gradient, class Offset,
          class... Layer>
struct sample_methods {
  template <class... O>
  static R __take(sampling request, O... options) {
    return __metal::sample<R>(request, -1, options...);
  }

#define __METAL_HEAD sampler s, Coord at, Layer... layer
#define __METAL_ARGUMENTS __METAL_REQUEST
  __METAL_SAMPLE(R, sample, )
  __METAL_SAMPLE(sparse_color<R>, sparse_sample, )
#undef __METAL_HEAD
#undef __METAL_ARGUMENTS

  float calculate_clamped_lod(sampler s,
                              Coord at) __METAL_SAMPLES __METAL_IMPLICIT {
    sampling request(handle_of(this), s, at);
    return __metal_lod(&request, true);
  }
  float calculate_unclamped_lod(sampler s,
                                Coord at) __METAL_SAMPLES __METAL_IMPLICIT {
    sampling request(handle_of(this), s, at);
    return __metal_lod(&request, false);
  }
};

template <class R, access A, class... Layer>
struct sample_1d_methods {
  R sample(sampler s, float at, Layer... layer) __METAL_SAMPLES {
    return __metal::sample<R>(__METAL_REQUEST, -1, metal::level(0));
  }
};

template <class R, access A, class... Layer>
struct gather_methods {
  R gather(sampler s, float2 at, Layer... layer, int2 o = 0,
           metal::component c = metal::component::x) __METAL_SAMPLES_NEAR
      __METAL_CONSTANT(c) {
    return sample<R>(__METAL_REQUEST, int(c), o);
  }
  sparse_color<R>
  sparse_gather(sampler s, float2 at, Layer... layer, int2 o = 0,
                metal::component c = metal::component::x) __METAL_SAMPLES_NEAR
      __METAL_CONSTANT(c) {
    return {sample<R>(__METAL_REQUEST, int(c), o)};
  }
};

template <class R, access A, class... Layer>
struct gather_cube_methods {
  R gather(sampler s, float3 at, Layer... layer,
           metal::component c = metal::component::x) __METAL_SAMPLES
      __METAL_CONSTANT(c) {
    return sample<R>(__METAL_REQUEST, int(c));
  }
  sparse_color<R>
  sparse_gather(sampler s, float3 at, Layer... layer,
                metal::component c = metal::component::x) __METAL_SAMPLES
      __METAL_CONSTANT(c) {
    return {sample<R>(__METAL_REQUEST, int(c))};
  }
};

template <class T, access A, class Coord, class Gradient, class Offset,
          class... Layer>
struct depth_methods : sample_methods<T, A, Coord, Gradient, Offset, Layer...> {
  static_assert(__is_same(T, float), "a depth texture holds float");
  using sample_methods<T, A, Coord, Gradient, Offset, Layer...>::__take;

#define __METAL_HEAD sampler s, Coord at, Layer... layer, float reference
#define __METAL_ARGUMENTS __METAL_REQUEST, reference
#define __METAL_STEERED                                                        \
  __METAL_SINCE(2.3, 1.0, "a depth comparison with a bias or gradients")
  __METAL_SAMPLE(T, sample_compare, __METAL_STEERED)
  __METAL_SAMPLE(sparse_color<T>, sparse_sample_compare, __METAL_STEERED)

  float4 gather(sampler s, Coord at, Layer... layer,
                Offset o = {}) __METAL_SAMPLES_NEAR {
    return __metal::sample<float4>(__METAL_REQUEST, 0, o);
  }
  float4 gather_compare(__METAL_HEAD, Offset o = {}) __METAL_SAMPLES_NEAR {
    return __metal::sample<float4>(__METAL_REQUEST, 0, reference, o);
  }
  sparse_color<float4> sparse_gather(sampler s, Coord at, Layer... layer,
                                     Offset o = {}) __METAL_SAMPLES_NEAR {
    return {gather(s, at, layer..., o)};
  }
  sparse_color<float4>
  sparse_gather_compare(__METAL_HEAD, Offset o = {}) __METAL_SAMPLES_NEAR {
    return {gather_compare(s, at, layer..., reference, o)};
  }
#undef __METAL_HEAD
#undef __METAL_ARGUMENTS
};

/// What follows the coordinate where a texel is named.
enum class indices { none, layer, face, face_and_layer };

template <indices Kind, class Coord, class... Index>
texel_address locate(const void *group, Coord at, uint level, Index... index) {
  uint given[] = {index..., 0, 0};
  texel_address address = {handle_of(group)};
  spread(address.coord, at);
  address.has_face = Kind >= indices::face;
  address.face = address.has_face ? given[0] : 0;
  address.layer = given[Kind != indices::layer];
  address.level = level;
  return address;
}

template <class R>
R read(texel_address address, bool is_atomic = false) {
  stored<R> texel;
  __metal_read(&address, &texel, is_atomic);
  return narrow<R>(texel);
}

template <class R>
void write(texel_address address, R value, bool is_atomic) {
  stored<R> texel(value);
  __metal_write(&address, &texel, is_atomic);
}

#define __METAL_AT(level) locate<Kind>(this, at, level, index...)
#define __METAL_CUBE(macOS, iOS, what)                                         \
  __METAL_SINCE_IF(Kind >= indices::face, macOS, iOS, what)
#define __METAL_FACE __METAL_CUBE(1.1, 2.0, "naming a texel of a cube")
#define __METAL_NARROW(Coord)                                                  \
  __METAL_SINCE_IF(__is_same(Coord, __narrow), 1.2, 1.2, "a 16-bit coordinate")
#define __METAL_TEXEL_ATOMIC                                                   \
  __METAL_CUBE(4.0, 4.0, "an atomic operation on a cube")                      \
  __METAL_SINCE_IF(Kind < indices::face, 3.1, 3.1,                             \
                   "an atomic operation on a texture")

/// `expression` makes the new texel from the old one, x, and the operand, y.
#define __METAL_TEXEL_UPDATE(Coord, name, expression)                          \
  R atomic_##name(Coord at, Index... index, R y)                               \
      __METAL_UPDATES __METAL_TEXEL_ATOMIC {                                   \
    R x = __metal::read<R>(__METAL_AT(0), true);                               \
    __metal::write<R>(__METAL_AT(0), expression, true);                        \
    return x;                                                                  \
  }

/// The methods that name a texel, for one type of coordinate.
#define __METAL_TEXELS(Coord)                                                  \
  R read(Coord at, Index... index, uint lod = 0)                               \
      __METAL_READS __METAL_FACE __METAL_NARROW(Coord) {                       \
    return __metal::read<R>(__METAL_AT(lod));                                  \
  }                                                                            \
  sparse_color<R> sparse_read(Coord at, Index... index, uint lod = 0)          \
      __METAL_READS {                                                          \
    return {__metal::read<R>(__METAL_AT(lod))};                                \
  }                                                                            \
  void write(R value, Coord at, Index... index, uint lod = 0)                  \
      __METAL_WRITES __METAL_FACE __METAL_NARROW(Coord) {                      \
    __metal::write(__METAL_AT(lod), value, false);                             \
  }                                                                            \
  R atomic_load(Coord at, Index... index) __METAL_READS __METAL_TEXEL_ATOMIC { \
    return __metal::read<R>(__METAL_AT(0), true);                              \
  }                                                                            \
  void atomic_store(Coord at, Index... index, R value)                         \
      __METAL_WRITES __METAL_TEXEL_ATOMIC {                                    \
    __metal::write(__METAL_AT(0), value, true);                                \
  }                                                                            \
  bool atomic_compare_exchange_weak(Coord at, Index... index,                  \
                                    thread R *expected, R value)               \
      __METAL_UPDATES __METAL_TEXEL_ATOMIC {                                   \
    R old = __metal::read<R>(__METAL_AT(0), true);                             \
    bool succeeds = old.x == expected->x && !__metal_fails_spuriously();       \
    if (succeeds)                                                              \
      __metal::write(__METAL_AT(0), value, true);                              \
    *expected = old;                                                           \
    return succeeds;                                                           \
  }                                                                            \
  __METAL_TEXEL_UPDATE(Coord, exchange, y)                                     \
  __METAL_TEXEL_UPDATE(Coord, fetch_add, add(x, y))                            \
  __METAL_TEXEL_UPDATE(Coord, fetch_sub, subtract(x, y))                       \
  __METAL_TEXEL_UPDATE(Coord, fetch_and, (x & y))                              \
  __METAL_TEXEL_UPDATE(Coord, fetch_or, (x | y))                               \
  __METAL_TEXEL_UPDATE(Coord, fetch_xor, (x ^ y))                              \
  __METAL_TEXEL_UPDATE(Coord, fetch_min, metal::min(x, y))                     \
  __METAL_TEXEL_UPDATE(Coord, fetch_max, metal::max(x, y))

template <class T, int N>
using coordinate = conditional_t<N == 1, T, vector<T, N == 1 ? 2 : N>>;

template <class R, access A, int N, indices Kind, class... Index>
struct texel_methods {
  using __wide = coordinate<uint, N>;
  using __narrow = coordinate<ushort, N>;
  __METAL_TEXELS(__wide)
  __METAL_TEXELS(__narrow)

  void fence() thread __METAL_REQUIRE(A == access::read_write,
                                      "this needs access::read_write") {
    __metal_texture_fence();
  }
};

template <class R, access A, indices Kind, class... Index>
struct multisample_methods {
  R read(uint2 at, Index... index, uint sample) __METAL_READS {
    texel_address address = __METAL_AT(0);
    address.sample = sample;
    return __metal::read<R>(address);
  }
  R read(ushort2 at, Index... index, uint sample) __METAL_READS {
    return read(uint2(at), index..., sample);
  }
  template <class... P>
  sparse_color<R> sparse_read(P... p) const {
    return {read(p...)};
  }
};

#define __METAL_QUERY(name, property, level, ...)                              \
  struct name##_query {                                                        \
    uint get_##name(__VA_ARGS__) const {                                       \
      return __metal_query(handle_of(this), texture_property::property,        \
                           level);                                             \
    }                                                                          \
  }
__METAL_QUERY(width, width, lod, uint lod = 0);
__METAL_QUERY(height, height, lod, uint lod = 0);
__METAL_QUERY(depth, depth, lod, uint lod = 0);
__METAL_QUERY(array_size, layers, 0);
__METAL_QUERY(num_mip_levels, levels, 0);
__METAL_QUERY(num_samples, samples, 0);

struct queries_1d : width_query, num_mip_levels_query {};
struct queries_2d : queries_1d, height_query {};
struct queries_multisample : num_samples_query {
  uint get_width() const {
    return __metal_query(handle_of(this), texture_property::width, 0);
  }
  uint get_height() const {
    return __metal_query(handle_of(this), texture_property::height, 0);
  }
};

using metal::gradient2d;
using metal::gradient3d;
using metal::gradientcube;
template <class T>
using texel = vector<T, 4>;

/// Defines `name`, whose access is `usual` by default, from groups of methods.
#define __METAL_TEXTURE(name, usual, ...)                                      \
  template <class T, access A>                                                 \
  struct name##_methods : __VA_ARGS__ {};                                      \
  }                                                                            \
  namespace metal {                                                            \
  template <class T, access A = access::usual,                                 \
            memory_coherence = memory_coherence_threadgroup>                   \
  struct name : __metal::name##_methods<T, A> {                                \
    static_assert(__metal::is_scalar<T> && sizeof(T) > 1,                      \
                  "invalid texture component type");                           \
    __metal::handle __handle;                                                  \
  };                                                                           \
  template <class T, access A, memory_coherence C>                             \
  bool is_null_texture(name<T, A, C> texture) {                                \
    return !texture.__handle;                                                  \
  }                                                                            \
  }                                                                            \
  namespace __metal {

// clang-format off
__METAL_TEXTURE(texture1d, sample, queries_1d,
                sample_1d_methods<texel<T>, A>,
                texel_methods<texel<T>, A, 1, indices::none>)
__METAL_TEXTURE(texture1d_array, sample, queries_1d, array_size_query,
                sample_1d_methods<texel<T>, A, uint>,
                texel_methods<texel<T>, A, 1, indices::layer, uint>)
__METAL_TEXTURE(texture2d, sample, queries_2d,
                sample_methods<texel<T>, A, float2, gradient2d, int2>,
                gather_methods<texel<T>, A>,
                texel_methods<texel<T>, A, 2, indices::none>)
__METAL_TEXTURE(texture2d_array, sample, queries_2d, array_size_query,
                sample_methods<texel<T>, A, float2, gradient2d, int2, uint>,
                gather_methods<texel<T>, A, uint>,
                texel_methods<texel<T>, A, 2, indices::layer, uint>)
__METAL_TEXTURE(texture3d, sample, queries_2d, depth_query,
                sample_methods<texel<T>, A, float3, gradient3d, int3>,
                texel_methods<texel<T>, A, 3, indices::none>)
__METAL_TEXTURE(texturecube, sample, queries_2d,
                sample_methods<texel<T>, A, float3, gradientcube, no_offset>,
                gather_cube_methods<texel<T>, A>,
                texel_methods<texel<T>, A, 2, indices::face, uint>)
__METAL_TEXTURE(texturecube_array, sample, queries_2d, array_size_query,
                sample_methods<texel<T>, A, float3, gradientcube, no_offset,
                               uint>,
                gather_cube_methods<texel<T>, A, uint>,
                texel_methods<texel<T>, A, 2, indices::face_and_layer, uint,
                              uint>)
__METAL_TEXTURE(texture2d_ms, read, queries_multisample,
                multisample_methods<texel<T>, A, indices::none>)
__METAL_TEXTURE(texture2d_ms_array, read, queries_multisample, array_size_query,
                multisample_methods<texel<T>, A, indices::layer, uint>)
__METAL_TEXTURE(texture_buffer, read, width_query,
                texel_methods<texel<T>, A, 1, indices::none>)
__METAL_TEXTURE(depth2d, sample, queries_2d,
                depth_methods<T, A, float2, gradient2d, int2>,
                texel_methods<T, A, 2, indices::none>)
__METAL_TEXTURE(depth2d_array, sample, queries_2d, array_size_query,
                depth_methods<T, A, float2, gradient2d, int2, uint>,
                texel_methods<T, A, 2, indices::layer, uint>)
__METAL_TEXTURE(depthcube, sample, queries_2d,
                depth_methods<T, A, float3, gradientcube, no_offset>,
                texel_methods<T, A, 2, indices::face, uint>)
__METAL_TEXTURE(depthcube_array, sample, queries_2d, array_size_query,
                depth_methods<T, A, float3, gradientcube, no_offset, uint>,
                texel_methods<T, A, 2, indices::face_and_layer, uint, uint>)
__METAL_TEXTURE(depth2d_ms, read, queries_multisample,
                multisample_methods<T, A, indices::none>)
__METAL_TEXTURE(depth2d_ms_array, read, queries_multisample, array_size_query,
                multisample_methods<T, A, indices::layer, uint>)
// clang-format on

} // namespace __metal
