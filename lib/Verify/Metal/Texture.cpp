//===- Texture.cpp - Textures on the CPU ----------------------------------===//
//
// Selects faces, levels and texels.
//
//===----------------------------------------------------------------------===//

#include "Texture.h"

#include "llvm/ADT/STLExtras.h"

#include <bit>
#include <cmath>

using namespace mlir::shader::verify;
using namespace mlir::shader::verify::metal;
using __metal::texel_address;
using llvm::ArrayRef;

namespace {
/// The axes of a direction that become s, t and the distance of a cube's face.
struct Face {
  unsigned axis[3];
  float sign[3];

  std::array<float, 3> project(const float *direction) const {
    return {sign[0] * direction[axis[0]], sign[1] * direction[axis[1]],
            sign[2] * direction[axis[2]]};
  }
};
} // namespace

static const Face faces[6] = {
    {{2, 1, 0}, {-1, -1, 1}}, {{2, 1, 0}, {1, -1, -1}},
    {{0, 2, 1}, {1, 1, 1}},   {{0, 2, 1}, {1, -1, -1}},
    {{0, 1, 2}, {1, -1, 1}},  {{0, 1, 2}, {-1, -1, -1}}};

static unsigned selectFace(const float *direction) {
  unsigned major = 0;
  for (unsigned axis = 1; axis < 3; ++axis)
    if (std::abs(direction[axis]) >= std::abs(direction[major]))
      major = axis;
  return 2 * major + (direction[major] < 0);
}

static int floorToInt(float value) {
  return static_cast<int>(
      std::floor(std::fmin(std::fmax(value, -0x1p30f), 0x1p30f)));
}

llvm::MutableArrayRef<uint32_t>
Texture::find(const texel_address &address) const {
  if (address.level >= shape.levels || address.sample >= shape.samples)
    return {};
  auto [width, height, depth] = shape.getExtent(address.level);
  uint64_t x = address.coord[0], y = address.coord[1], z = address.coord[2];
  uint64_t layer = address.layer;
  if (type.dim == spv::DimBuffer)
    x += std::exchange(y, 0) * texelBufferWidth;
  if (type.dim == spv::DimCube && address.has_face)
    layer = layer * 6 + address.face;
  if (x >= width || y >= height || z >= depth || layer >= shape.layers ||
      address.face >= 6)
    return {};
  size_t index =
      (((layer * depth + z) * height + y) * (rowLength ? rowLength : width) +
       x) *
          shape.samples +
      address.sample + shape.getLevelStart(address.level);
  return {reinterpret_cast<uint32_t *>(bytes) + index * type.channels,
          type.channels};
}

std::array<uint32_t, 4> Texture::expand(ArrayRef<uint32_t> texel) const {
  std::array<uint32_t, 4> result = {};
  if (type.channels < 4)
    result[3] = type.texel.isFloat() ? llvm::bit_cast<uint32_t>(1.0f) : 1;
  if (isRotated)
    std::fill(result.begin() + type.channels, result.end(), 0x42424242);
  llvm::copy(texel, result.begin());
  std::rotate(result.begin(), result.end() - isRotated, result.end());
  return result;
}

unsigned Texture::query(__metal::texture_property property,
                        unsigned level) const {
  using enum __metal::texture_property;
  switch (property) {
  case layers:
    return shape.layers / (type.dim == spv::DimCube ? 6 : 1);
  case levels:
    return shape.levels;
  case samples:
    return shape.samples;
  default:
    return level < shape.levels
               ? shape.getExtent(level)[static_cast<int>(property)]
               : 0;
  }
}

float Texture::getLod(const float *coord, const Gradients &gradients) const {
  float longest = 0;
  for (std::array<float, 3> step : gradients) {
    if (type.dim == spv::DimCube) {
      const Face &face = faces[selectFace(coord)];
      auto [s, t, major] = face.project(coord);
      auto [ds, dt, dmajor] = face.project(step.data());
      float scale = 0.5f / (major * major);
      step = {(ds * major - s * dmajor) * scale,
              (dt * major - t * dmajor) * scale, 0};
    }
    longest = std::fmax(longest, std::hypot(step[0] * shape.width,
                                            step[1] * shape.height,
                                            step[2] * shape.depth));
  }
  return std::log2(longest);
}

static unsigned wrap(int at, int size, AddressMode mode) {
  if (mode == AddressMode::ClampToEdge)
    return std::clamp(at, 0, size - 1);
  int period = mode == AddressMode::Repeat ? size : 2 * size;
  at = (at % period + period) % period;
  return at < size ? at : period - 1 - at;
}

ArrayRef<uint32_t> Texture::findWrapped(texel_address address,
                                        std::array<int, 3> at,
                                        AddressMode mode) const {
  std::array<unsigned, 3> extent = shape.getExtent(address.level);
  int size = extent[0];
  if (type.dim == spv::DimCube &&
      (at[0] < 0 || at[1] < 0 || at[0] >= size || at[1] >= size)) {
    // The texel lies over the edge, on the next face.
    const Face &face = faces[address.face];
    float local[] = {(2.0f * at[0] + 1) / size - 1,
                     (2.0f * at[1] + 1) / size - 1, 1};
    float direction[3];
    for (unsigned i = 0; i < 3; ++i)
      direction[face.axis[i]] = face.sign[i] * local[i];
    address.face = selectFace(direction);
    auto [s, t, major] = faces[address.face].project(direction);
    at = {floorToInt((s / major + 1) / 2 * size),
          floorToInt((t / major + 1) / 2 * size), 0};
  }
  for (unsigned i = 0; i < 3; ++i)
    address.coord[i] = wrap(at[i], extent[i], mode);
  return find(address);
}

std::array<uint32_t, 4> Texture::sample(const __metal::sample_request &request,
                                        AddressMode mode, float lod,
                                        std::array<float, 3> nudge) const {
  texel_address address = {};
  constexpr auto garbage = std::bit_cast<uint32_t>(9.0f);
  bool gathers = request.gathered >= 0;
  if (!gathers)
    address.level =
        std::clamp<int>(-floorToInt(0.5f - lod), 0, shape.levels - 1);
  address.layer =
      std::min(request.layer, query(__metal::texture_property::layers, 0) - 1);
  std::array<float, 3> coord = std::to_array(request.coord);
  if (type.dim == spv::DimCube) {
    for (unsigned i = 0; i < 3; ++i)
      coord[i] *= 1 + nudge[i] / shape.width;
    address.has_face = true;
    address.face = selectFace(coord.data());
    auto [s, t, major] = faces[address.face].project(coord.data());
    coord = {(s / major + 1) / 2, (t / major + 1) / 2, 0};
    mode = AddressMode::ClampToEdge;
  }
  std::array<unsigned, 3> extent = shape.getExtent(address.level);
  std::array<int, 3> at;
  for (unsigned i = 0; i < 3; ++i) {
    at[i] = floorToInt(coord[i] * extent[i] + nudge[i] - (gathers ? 0.5f : 0)) +
            request.offset[i] % (1 << 20);
    if (type.dim == spv::DimCube && !gathers)
      at[i] = wrap(at[i], extent[i], mode);
  }

  auto fetch = [&](int dx, int dy) -> std::array<uint32_t, 4> {
    // Beyond a cube's corner there is no texel, and drivers make one up.
    if (type.dim == spv::DimCube && nudge[0] != 0 &&
        unsigned(at[0] + dx) >= extent[0] && unsigned(at[1] + dy) >= extent[1])
      return {garbage, garbage, garbage, garbage};
    std::array<uint32_t, 4> texel =
        expand(findWrapped(address, {at[0] + dx, at[1] + dy, at[2]}, mode));
    if (request.compares)
      texel[0] = llvm::bit_cast<uint32_t>(
          request.reference < llvm::bit_cast<float>(texel[0]) ? 1.0f : 0.0f);
    return texel;
  };
  if (!gathers)
    return fetch(0, 0);
  unsigned channel = request.gathered % 4;
  return {fetch(0, 1)[channel], fetch(1, 1)[channel], fetch(1, 0)[channel],
          fetch(0, 0)[channel]};
}
