//===- stages.h - What single stages add ------------------------*- C++ -*-===//
//
// Fragment, tessellation, object and mesh functions. A function without a body
// is checked, but a shader that calls it does not run.
//
//===----------------------------------------------------------------------===//

namespace metal {

inline void discard_fragment() { __metal::__metal_discard(); }
inline uint get_num_samples() { return 1; }
inline float2 get_sample_position(uint) { return 0.5f; }

namespace interpolation {
struct perspective;
struct no_perspective;
} // namespace interpolation

/// The one sample lies in the middle of a fully covered pixel.
template <class T, class Mode>
struct interpolant {
  T __value, __dx, __dy;

  T interpolate_at_center() const { return __value; }
  T interpolate_at_centroid() const { return __value; }
  T interpolate_at_sample(uint) const { return __value; }
  /// Offsets count from the pixel's corner, in steps of a sixteenth, of which
  /// the eighth holds the middle.
  T interpolate_at_offset(float2 offset) const {
    using S = __metal::bare<decltype(__metal::lane(__value, 0))>;
    offset -= __metal::rough(0.4375f, 0, 0.0625f);
    return __value + __dx * S(offset.x) + __dy * S(offset.y);
  }
};

template <class T>
struct vertex_value {
  T get(uint index) const;
};

template <class T>
struct patch_control_point {
  __metal::handle __points;
  size_t __count;

  size_t size() const { return __count; }
  T operator[](size_t i) const { return ((const T *)__points)[i]; }
};

struct MTLTriangleTessellationFactorsHalf {
  half edgeTessellationFactor[3];
  half insideTessellationFactor;
};
struct MTLQuadTessellationFactorsHalf {
  half edgeTessellationFactor[4];
  half insideTessellationFactor[2];
};

enum class topology { point, line, triangle };

struct mesh_grid_properties {
  void set_threadgroups_per_grid(uint3 size);
};

template <class Vertex, class Primitive, size_t MaxVertices,
          size_t MaxPrimitives, topology>
struct mesh {
  static_assert(MaxVertices <= 256, "a mesh has at most 256 vertices");
  static_assert(MaxPrimitives <= 512, "a mesh has at most 512 primitives");

  void set_vertex(uint index, Vertex value) const;
  template <class P = Primitive>
  void set_primitive(uint index, enable_if_t<!__is_void(P), P> value) const;
  void set_index(uint index, uchar value) const;
  void set_indices(uint index, uchar2 values) const;
  void set_indices(uint index, uchar4 values) const;
  void set_primitive_count(uint count) const;
};

} // namespace metal
