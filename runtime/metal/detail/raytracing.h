//===- raytracing.h - Intersection queries ----------------------*- C++ -*-===//
//
// Declared only: a shader that uses them is checked, but does not run.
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
      float max_distance = INFINITY);
};

template <class... Tags>
struct acceleration_structure {
  __metal::handle __handle;
};
using instance_acceleration_structure = acceleration_structure<instancing>;
using primitive_acceleration_structure = acceleration_structure<>;

struct intersection_params {
  void accept_any_intersection(bool);
  void assume_geometry_type(geometry_type);
  void assume_identity_transforms(bool);
  void force_opacity(forced_opacity);
  void set_geometry_cull_mode(geometry_cull_mode);
  void set_opacity_cull_mode(opacity_cull_mode);
  void set_triangle_cull_mode(triangle_cull_mode);
  void set_triangle_front_facing_winding(winding);
};

/// The properties that a candidate and the committed intersection share.
#define __METAL_INTERSECTION(which)                                            \
  intersection_type get_##which##_intersection_type() const;                   \
  uint get_##which##_instance_id() const;                                      \
  uint get_##which##_user_instance_id() const;                                 \
  uint get_##which##_geometry_id() const;                                      \
  uint get_##which##_primitive_id() const;                                     \
  float2 get_##which##_triangle_barycentric_coord() const;                     \
  bool is_##which##_triangle_front_facing() const;                             \
  float3 get_##which##_ray_origin() const;                                     \
  float3 get_##which##_ray_direction() const;                                  \
  float4x3 get_##which##_object_to_world_transform() const;                    \
  float4x3 get_##which##_world_to_object_transform() const

template <class... Tags>
struct intersection_query {
  intersection_query();
  intersection_query(ray, instance_acceleration_structure, uint mask = ~0u,
                     intersection_params = {});
  intersection_query(const intersection_query &) = delete;
  intersection_query &operator=(const intersection_query &) = delete;

  void reset(ray, instance_acceleration_structure, intersection_params);
  void reset(ray, instance_acceleration_structure, uint mask = ~0u,
             intersection_params = {});
  bool next();
  void abort();
  void commit_triangle_intersection();
  void commit_bounding_box_intersection(float distance);

  float3 get_world_space_ray_origin() const;
  float3 get_world_space_ray_direction() const;
  float get_ray_min_distance() const;
  intersection_params get_intersection_params() const;
  float get_candidate_triangle_distance() const;
  bool is_candidate_non_opaque_bounding_box() const;
  float get_committed_distance() const;
  __METAL_INTERSECTION(candidate);
  __METAL_INTERSECTION(committed);
};

} // namespace metal::raytracing
