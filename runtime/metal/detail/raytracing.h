//===- raytracing.h - Intersection queries ----------------------*- C++ -*-===//
//
// The verifier lists what a ray meets. A query culls and commits those hits.
//
//===----------------------------------------------------------------------===//

namespace metal::raytracing {

struct instancing;
struct triangle_data;
struct world_space_data;

enum class intersection_type { none, triangle, bounding_box, curve };
enum class forced_opacity { none, opaque, non_opaque };
enum class opacity_cull_mode { none, opaque, non_opaque };
enum class triangle_cull_mode { none, front, back };
enum class geometry_cull_mode { none, triangle, bounding_box, curve };
enum class geometry_type { none, triangle, bounding_box, curve, all };
enum class winding { clockwise, counterclockwise };

struct ray {
  float3 origin, direction;
  float min_distance, max_distance;

  ray(float3 origin = 0, float3 direction = 0, float min_distance = 0,
      float max_distance = INFINITY)
      : origin(origin), direction(direction), min_distance(min_distance),
        max_distance(max_distance) {}
};

template <class... Tags>
struct acceleration_structure {
  __metal::handle __handle;
};
using instance_acceleration_structure = acceleration_structure<instancing>;
using primitive_acceleration_structure = acceleration_structure<>;

struct intersection_params {
  bool __accepts_any = false;
  forced_opacity __opacity = forced_opacity::none;
  geometry_cull_mode __geometry_cull = geometry_cull_mode::none;
  opacity_cull_mode __opacity_cull = opacity_cull_mode::none;
  triangle_cull_mode __triangle_cull = triangle_cull_mode::none;
  winding __front = winding::clockwise;

  void accept_any_intersection(bool value) { __accepts_any = value; }
  void assume_geometry_type(geometry_type) {}
  void assume_identity_transforms(bool) {}
  void force_opacity(forced_opacity value) { __opacity = value; }
  void set_geometry_cull_mode(geometry_cull_mode value) {
    __geometry_cull = value;
  }
  void set_opacity_cull_mode(opacity_cull_mode value) {
    __opacity_cull = value;
  }
  void set_triangle_cull_mode(triangle_cull_mode value) {
    __triangle_cull = value;
  }
  void set_triangle_front_facing_winding(winding value) { __front = value; }

  /// Applies these to `hit`, and returns whether it is culled.
  bool __culls(__metal::ray_hit *hit) const {
    if (__opacity != forced_opacity::none)
      hit->is_opaque = __opacity == forced_opacity::opaque;
    hit->is_front ^= __front != winding::clockwise;
    if (__opacity_cull == (hit->is_opaque ? opacity_cull_mode::opaque
                                          : opacity_cull_mode::non_opaque))
      return true;
    if (hit->is_box)
      return __geometry_cull == geometry_cull_mode::bounding_box;
    return __geometry_cull == geometry_cull_mode::triangle ||
           __triangle_cull == (hit->is_front ? triangle_cull_mode::front
                                             : triangle_cull_mode::back);
  }
};

inline float3 __to_vector(const float *v) { return float3(v[0], v[1], v[2]); }
inline float4x3 __to_matrix(const float (*columns)[3]) {
  return float4x3(__to_vector(columns[0]), __to_vector(columns[1]),
                  __to_vector(columns[2]), __to_vector(columns[3]));
}

/// The properties that a candidate and the committed intersection share.
#define __METAL_INTERSECTION(which)                                            \
  intersection_type get_##which##_intersection_type() const {                  \
    return __##which##_type;                                                   \
  }                                                                            \
  uint get_##which##_instance_id() const { return __##which.instance; }        \
  uint get_##which##_user_instance_id() const {                                \
    return __##which.user_instance;                                            \
  }                                                                            \
  uint get_##which##_geometry_id() const { return __##which.geometry; }        \
  uint get_##which##_primitive_id() const { return __##which.primitive; }      \
  float2 get_##which##_triangle_barycentric_coord() const {                    \
    return float2(__##which.barycentrics[0], __##which.barycentrics[1]);       \
  }                                                                            \
  bool is_##which##_triangle_front_facing() const {                            \
    return __##which.is_front;                                                 \
  }                                                                            \
  float3 get_##which##_ray_origin() const {                                    \
    return __to_vector(__##which.origin);                                      \
  }                                                                            \
  float3 get_##which##_ray_direction() const {                                 \
    return __to_vector(__##which.direction);                                   \
  }                                                                            \
  float4x3 get_##which##_object_to_world_transform() const {                   \
    return __to_matrix(__##which.to_world);                                    \
  }                                                                            \
  float4x3 get_##which##_world_to_object_transform() const {                   \
    return __to_matrix(__##which.to_object);                                   \
  }

template <class... Tags>
struct intersection_query {
  intersection_query() {}
  intersection_query(ray r, instance_acceleration_structure scene,
                     uint mask = ~0u, intersection_params params = {}) {
    reset(r, scene, mask, params);
  }
  intersection_query(const intersection_query &) = delete;
  intersection_query &operator=(const intersection_query &) = delete;

  void reset(ray r, instance_acceleration_structure scene,
             intersection_params params) {
    reset(r, scene, ~0u, params);
  }
  void reset(ray r, instance_acceleration_structure scene, uint mask = ~0u,
             intersection_params params = {}) {
    __ray = {scene.__handle,
             {r.origin.x, r.origin.y, r.origin.z},
             {r.direction.x, r.direction.y, r.direction.z},
             r.min_distance,
             r.max_distance,
             mask};
    __params = params;
    __next = 0;
    __is_done = false;
    __committed = {r.max_distance};
    __committed_type = intersection_type::none;
  }
  bool next() {
    while (!__is_done &&
           __metal::__metal_trace(&__ray, __next++, &__candidate)) {
      if (__candidate.distance > __committed.distance ||
          __params.__culls(&__candidate))
        continue;
      __candidate_type = __candidate.is_box ? intersection_type::bounding_box
                                            : intersection_type::triangle;
      if (__candidate.is_box || !__candidate.is_opaque)
        return true;
      commit_triangle_intersection();
    }
    return false;
  }
  void abort() { __is_done = true; }
  void commit_triangle_intersection() { __commit(__candidate.distance); }
  void commit_bounding_box_intersection(float distance) {
    if (distance >= __ray.min_distance && distance <= __committed.distance)
      __commit(distance);
  }

  float3 get_world_space_ray_origin() const {
    return __to_vector(__ray.origin);
  }
  float3 get_world_space_ray_direction() const {
    return __to_vector(__ray.direction);
  }
  float get_ray_min_distance() const { return __ray.min_distance; }
  intersection_params get_intersection_params() const { return __params; }
  float get_candidate_triangle_distance() const { return __candidate.distance; }
  bool is_candidate_non_opaque_bounding_box() const {
    return __candidate.is_box && !__candidate.is_opaque;
  }
  float get_committed_distance() const { return __committed.distance; }
  __METAL_INTERSECTION(candidate)
  __METAL_INTERSECTION(committed)

private:
  void __commit(float distance) {
    __committed = __candidate;
    __committed.distance = distance;
    __committed_type = __candidate_type;
    __is_done |= __params.__accepts_any;
  }

  __metal::ray_request __ray;
  intersection_params __params;
  __metal::ray_hit __candidate, __committed;
  intersection_type __candidate_type, __committed_type;
  uint __next;
  bool __is_done;
};

} // namespace metal::raytracing
