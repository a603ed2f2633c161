//===- host.h - What the verifier provides ----------------------*- C++ -*-===//
//
// The functions through which a running shader reaches its inputs, its textures
// and other threads. Both the stand-in library and the verifier include this
// file.
//
//===----------------------------------------------------------------------===//

#ifndef __METAL_HOST_H
#define __METAL_HOST_H

namespace __metal {

using handle = unsigned long;

enum class lod_kind { implicit, level, gradient };

struct sample_request {
  handle texture, sampler;
  float coord[3];
  unsigned layer;
  int offset[3];
  lod_kind kind;
  /// A level, or the bias of an implicit one.
  float lod, min_lod;
  float dx[3], dy[3];
  bool compares;
  float reference;
  /// The channel to gather, or -1 to sample.
  int gathered;
};

struct texel_address {
  handle texture;
  unsigned coord[3], face, layer, level, sample;
  /// If not, a cube's faces count as layers.
  bool has_face;
};

enum class texture_property { width, height, depth, layers, levels, samples };

/// What object and mesh functions hand to Metal. The last three are words.
enum class mesh_part { vertex, primitive, index, primitive_count, grid };

/// The bits of `mem_flags`.
enum : unsigned {
  device_flag = 1,
  threadgroup_flag = 2,
  texture_flag = 4,
  imageblock_flag = 8,
  payload_flag = 16
};

/// Of a SIMD-group matrix, a lane holds two neighbours in one row.
enum : unsigned { tile_size = 8, tile_lanes = 32 };
constexpr unsigned tile_row(unsigned lane) {
  return lane / 16 * 4 + lane / 2 % 4;
}
constexpr unsigned tile_column(unsigned lane) {
  return lane / 8 % 2 * 4 + lane % 2 * 2;
}
constexpr unsigned tile_lane(unsigned row, unsigned column) {
  return row / 4 * 16 + column / 4 * 8 + row % 4 * 2 + column / 2 % 2;
}

struct ray_request {
  handle scene;
  float origin[3], direction[3];
  float min_distance, max_distance;
  unsigned mask;
};

struct ray_hit {
  /// Of a box, where the ray enters it.
  float distance;
  bool is_box, is_opaque, is_front;
  unsigned instance, user_instance, geometry, primitive;
  float barycentrics[2];
  /// The ray in the instance's space, and the columns of the transforms.
  float origin[3], direction[3];
  float to_world[4][3], to_object[4][3];
};

#pragma GCC visibility push(default)
extern "C" {

/// Move the value of a port, which is a parameter of the entry point or a
/// member of its input or output.
void __metal_input(int port, void *value, unsigned long size);
void __metal_output(int port, const void *value, unsigned long size);
void __metal_mesh(mesh_part part, unsigned index, const void *value,
                  unsigned long size);
handle __metal_threadgroup_memory(int id, unsigned long size);
/// Returns whether the constant is set, and copies `size` bytes of it.
bool __metal_function_constant(unsigned index, void *value, unsigned long size);
void __metal_trap(const char *what, const char *file, unsigned line);

/// The verifier adds a call of this for each load and store.
void __metal_access(handle address, unsigned long size, int is_store,
                    int is_volatile, const char *type);
/// Tells of a store to the components in `mask`, of `size` bytes each.
void __metal_store_components(handle vector, int lanes, unsigned long size,
                              unsigned mask);
void __metal_atomic_load(handle address, void *result, unsigned long size);
void __metal_atomic_store(handle address, const void *value,
                          unsigned long size);
void __metal_fence(unsigned flags, bool reaches_device);
void __metal_texture_fence();

void __metal_barrier(unsigned flags, bool whole_threadgroup);
/// Ends an iteration of a loop, where the lanes that diverged in it meet again.
void __metal_converge();
/// Waits for the threads that reach the same call in a group of `lanes`, and
/// returns their mask. `all` receives a value for each lane, and one more for
/// any lane outside the group.
unsigned __metal_exchange(int lanes, const void *mine, unsigned long size,
                          void *all);
/// Returns the SIMD width, or `most` if that is less.
int __metal_width(int most);
int __metal_lane(int lanes);
/// Whether this weak compare-exchange fails without a reason.
bool __metal_fails_spuriously();
void __metal_discard();
bool __metal_is_helper();

/// Each gives four channels of 32 bits.
void __metal_sample(const sample_request *request, void *result);
void __metal_read(const texel_address *address, void *result, bool is_atomic);
void __metal_write(const texel_address *address, const void *value,
                   bool is_atomic);
float __metal_lod(const sample_request *request, bool clamped);
unsigned __metal_query(handle texture, texture_property property,
                       unsigned level);

/// Gives one of the primitives that a ray meets, or returns false past the
/// last.
bool __metal_trace(const ray_request *ray, unsigned index, ray_hit *result);
}
#pragma GCC visibility pop

} // namespace __metal

#endif
