//===- stages.h - What single stages add ------------------------*- C++ -*-===//
//
// Fragment, tessellation, object and mesh functions. A function without a body
// is checked, but a shader that calls it does not run.
//
//===----------------------------------------------------------------------===//

namespace __metal {
template <class T>
void set_mesh_part(mesh_part part, uint index, size_t limit, T value) {
  if (index >= limit)
    trap("an index of the mesh is out of range");
  __metal_mesh(part, index, &value, sizeof value);
}
} // namespace __metal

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
    offset -= 0.4375f;
    return __value + __dx * S(offset.x) + __dy * S(offset.y);
  }
};

enum class vertex_index { first, second, third };

template <class T>
struct vertex_value {
  T __values[3];

  T get(vertex_index index) const { return __values[uint(index)]; }
};

template <class T>
struct patch_control_point {
  __metal::handle __points;
  uint __count;

  size_t size() const { return __count; }
  T operator[](size_t i) const {
    if (i >= __count)
      __metal::trap("a control point is out of range");
    return ((const T *)__points)[i];
  }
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
  void set_threadgroups_per_grid(uint3 size) {
    for (uint i = 0; i < 3; ++i)
      __metal::set_mesh_part(__metal::mesh_part::grid, i, 3, size.__e[i]);
  }
};

template <class Vertex, class Primitive, size_t MaxVertices,
          size_t MaxPrimitives, topology Kind>
struct mesh {
  static_assert(MaxVertices <= 256, "a mesh has at most 256 vertices");
  static_assert(MaxPrimitives <= 512, "a mesh has at most 512 primitives");
  using __part = __metal::mesh_part;

  void set_vertex(uint index, Vertex value) {
    __metal::set_mesh_part(__part::vertex, index, MaxVertices, value);
  }
  template <class P = Primitive>
  void set_primitive(uint index, enable_if_t<!__is_void(P), P> value) {
    __metal::set_mesh_part(__part::primitive, index, MaxPrimitives, value);
  }
  void set_index(uint index, uchar value) {
    __metal::set_mesh_part(__part::index, index,
                           MaxPrimitives * (uint(Kind) + 1), uint(value));
  }
  void set_indices(uint index, uchar2 values);
  void set_indices(uint index, uchar4 values);
  void set_primitive_count(uint count) {
    if (count > MaxPrimitives)
      __metal::trap("the mesh has too many primitives");
    __metal::set_mesh_part(__part::primitive_count, 0, 1, count);
  }
};

} // namespace metal
