//===- instances.h - Templates that most shaders use ------------*- C++ -*-===//
//
// Nothing calls these functions. What they instantiate becomes part of the
// precompiled header and its library, and need not be compiled for each shader.
//
//===----------------------------------------------------------------------===//

namespace __metal::instances {

template <class T, int N>
void use_vector(vector<T, N> v, T s) {
  using V = vector<T, N>;
  v = V(s), v = V(packed<T, N>(v)), v[0] = s, v[stored_index{0}] = s,
  s = V(v)[0];
  v.x = v.y, v.y = v.x, v.xy = v.xy, v.yx, v.xx, v.xxx, v.xxxx;
  if constexpr (N >= 3)
    v.z = v.z, v.xyz = v.xyz, v.zyx, v.xz, v.yz;
  if constexpr (N == 4)
    v.w = v.w, v.zw = v.zw, v.xyzw;
  v == v, v != v;
  V(vector<float, N>(v)), V(vector<int, N>(v)), V(vector<uint, N>(v));
  if constexpr (!__is_same(T, bool)) {
    v += v, v -= v, v *= v, v /= v, -v, v<v, v <= v, v> v, v >= v;
    as_type<V>(as_type<vector<int, N>>(v));
    as_type<V>(as_type<vector<uint, N>>(v));
  }
  if constexpr (!__is_same(T, bool) && !is_float<T>)
    v %= v, v &= v, v |= v, v ^= v, ~v, v << v, v >> v;
}

template <class T>
void use_scalar(T s) {
  vector<T, 2> v2(s, s);
  vector<T, 3> v3(s, s, s);
  vector<T, 4> v4(s, s, s, s);
  v3 = {v2, s}, v3 = {s, v2}, v4 = {v3, s}, v4 = {v2, s, s}, v4 = {v2, v2};
  use_vector(v2, s), use_vector(v3, s), use_vector(v4, s);
  if constexpr (!__is_same(T, bool))
    as_type<T>(as_type<int>(s)), as_type<T>(as_type<uint>(s));
}

template <int N>
void use_matrix(metal::matrix<float, N> m, vector<float, N> v,
                constant metal::matrix<float, N> &uniform) {
  m = transpose(m * m * 1.0f), m[0] = m * v, v = v * m, v = uniform[0],
  v = (m * m)[0];
}

inline void use_all(metal::texture2d<float> plane,
                    metal::texturecube<float> cube, sampler s,
                    constant metal::float3x3 &m3,
                    constant metal::float4x4 &m4) {
  use_scalar(true), use_scalar(1), use_scalar(1u), use_scalar(1.0f);
  use_matrix<3>({m3[0], m3[0], m3[0]}, 0.0f, m3);
  use_matrix<4>({m4[0], m4[0], m4[0], m4[0]}, 0.0f, m4);
  plane.sample(s, 0.0f), plane.sample(s, 0.0f, metal::level(0)),
      plane.read(uint2());
  cube.sample(s, 0.0f), cube.sample(s, 0.0f, metal::level(0));
}

} // namespace __metal::instances
