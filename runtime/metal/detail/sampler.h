//===- sampler.h - Samplers and their options -------------------*- C++ -*-===//
//
// A sampler that the shader makes itself runs as nearest and clamped, whatever
// its options say.
//
//===----------------------------------------------------------------------===//

namespace metal {

enum class coord { normalized, pixel };
enum class filter { nearest, linear };
enum class min_filter { nearest, linear };
enum class mag_filter { nearest, linear };
enum class mip_filter { none, nearest, linear };
enum class compare_func {
  none,
  never,
  less,
  less_equal,
  greater,
  greater_equal,
  equal,
  not_equal,
  always
};
enum class border_color { transparent_black, opaque_black, opaque_white };
#define __METAL_ADDRESS(name)                                                  \
  enum class name {                                                            \
    clamp_to_zero,                                                             \
    clamp_to_edge,                                                             \
    repeat,                                                                    \
    mirrored_repeat,                                                           \
    clamp_to_border                                                            \
  }
__METAL_ADDRESS(address);
__METAL_ADDRESS(s_address);
__METAL_ADDRESS(t_address);
__METAL_ADDRESS(r_address);

struct max_anisotropy {
  constexpr max_anisotropy(int) {}
};
struct lod_clamp {
  constexpr lod_clamp(float, float) {}
};

struct sampler {
  __metal::handle __handle;

  constexpr sampler() : __handle(0) {}
  template <class... O,
            enable_if_t<((__is_scoped_enum(O) || __is_same(O, max_anisotropy) ||
                          __is_same(O, lod_clamp)) &&
                         ...),
                        int> = 0>
  constexpr explicit sampler(O...) : __handle(0) {}
};

#define __METAL_LOD(name)                                                      \
  struct name {                                                                \
    float __value;                                                             \
    constexpr explicit name(float value) : __value(value) {}                   \
  }
__METAL_LOD(bias);
__METAL_LOD(level);
__METAL_LOD(min_lod_clamp);

#define __METAL_GRADIENT(name, V)                                              \
  struct name {                                                                \
    V __dx, __dy;                                                              \
    constexpr name(V dx, V dy) : __dx(dx), __dy(dy) {}                         \
  }
__METAL_GRADIENT(gradient2d, float2);
__METAL_GRADIENT(gradient3d, float3);
__METAL_GRADIENT(gradientcube, float3);

} // namespace metal

namespace __metal {

template <class T, class V>
void spread(T *to, V from) {
  for (int i = 0; i < lanes<V>; ++i)
    to[i] = lane(from, i);
}

/// The offset of a texture that takes none.
struct no_offset {};

constexpr bool is_in_reach(no_offset) { return true; }
template <int N>
constexpr bool is_in_reach(vector<int, N> offset) {
  for (int i = 0; i < N; ++i)
    if (offset.__e[i] < -8 || offset.__e[i] > 7)
      return false;
  return true;
}
#define __METAL_FAR_OFFSET "a sampling offset lies outside -8 to 7"

/// Collects the arguments of a call that samples.
struct sampling : sample_request {
  template <class Coord, class... Layer>
  sampling(handle texture, metal::sampler with, Coord at, Layer... index)
      : sample_request{texture, with.__handle} {
    spread(coord, at);
    layer = (index + ... + 0);
    gathered = -1;
    min_lod = -INFINITY;
  }

  void set(no_offset) {}
  template <int N>
  void set(vector<int, N> by) {
    if (!is_in_reach(by))
      trap(__METAL_FAR_OFFSET);
    spread(offset, by);
  }
  void set(metal::bias option) { lod = option.__value; }
  void set(metal::min_lod_clamp option) { min_lod = option.__value; }
  void set(metal::level option) {
    kind = lod_kind::level;
    lod = option.__value;
  }
  void set(float compared) {
    compares = true;
    reference = compared;
  }
  template <class Gradient>
  void set(Gradient option) {
    kind = lod_kind::gradient;
    spread(dx, option.__dx);
    spread(dy, option.__dy);
  }
};

} // namespace __metal
