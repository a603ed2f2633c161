//===- Numbers.cpp - The numbers that a seed draws ------------------------===//
//
// Most seeds keep integers small, as they are often indices and loop bounds.
//
//===----------------------------------------------------------------------===//

#include "Numbers.h"

#include "Robustness.h"
#include "llvm/ADT/STLExtras.h"

#include <cmath>

using namespace mlir::shader::verify;

static const Profile profiles[Inputs::numProfiles] = {
    {0.05f, 1, 0, 3, Profile::Range, Profile::Range, false, 1, 1},
    {-2, 2, 1, 3, Profile::Range, Profile::Range, false, 2, 1},
    {-1, 1, 0, 1, Profile::Range, Profile::Range, false, 1, 1},
    {0, 8, 0, 12, Profile::Range, Profile::Range, false, 1, 1},
    {-0.2f, 1, 0, 2, Profile::Range, Profile::Range, true, 1, 1},
    {-20, 20, -9, 9, Profile::Range, Profile::Range, true, 1, 1},
    {-1, 1, 0, 3, Profile::Edges, Profile::Edges, false, 1, 1},
    {0, 2, 0, 3, Profile::Range, Profile::AllBits, false, 1, 1},
    {0.05f, 1, 1, 2, Profile::Range, Profile::Range, false, 1, 16, true},
    {0.05f, 1, 0, 0, Profile::Range, Profile::Range, false, 0, 16, true},
    {0.4f, 0.6f, 1, 1, Profile::Range, Profile::Range, false, 0, 16},
    {0.1f, 1, 0, 0, Profile::Range, Profile::GridSize, false, 0, 1},
};

const Profile &mlir::shader::verify::getProfile(unsigned seed) {
  return profiles[seed % Inputs::numProfiles];
}

uint64_t
mlir::shader::verify::hashValues(std::initializer_list<uint64_t> values) {
  uint64_t state = 0;
  for (uint64_t value : values)
    state = mix(state + value + 0x9e3779b97f4a7c15);
  return state;
}

static double drawFloat(const Inputs &inputs, uint64_t random) {
  static const float edges[] = {0,    -0.0f, 1, -1, 0.5f, -0.5f,   1.5f,
                                2.5f, -2.5f, 2, 3,  255,  -1000.f, 0x1p-10f};
  const Profile &profile = *inputs.profile;
  double value = std::lerp(profile.lowFloat, profile.highFloat, toUnit(random));
  if (profile.floats == Profile::Edges)
    value = edges[random % std::size(edges)];
  return value;
}

uint64_t mlir::shader::verify::drawInteger(const Inputs &inputs, Scalar scalar,
                                           uint64_t random) {
  const Profile &profile = *inputs.profile;
  if (profile.integers == Profile::GridSize)
    return inputs.numInvocations;
  if (profile.integers == Profile::AllBits)
    return random;
  if (profile.integers == Profile::Edges) {
    uint64_t sign = uint64_t(1) << (scalar.bits - 1);
    uint64_t edges[] = {0, 1, 2, ~uint64_t(0), sign, sign - 1, sign + 1, 31};
    return edges[random % std::size(edges)];
  }
  int low = scalar.kind == Scalar::Signed && !inputs.options.nonNegativeIntegers
                ? profile.lowInteger
                : std::max(profile.lowInteger, 0);
  return low + int64_t(random % (profile.highInteger - low + 1));
}

uint64_t mlir::shader::verify::draw(const Inputs &inputs, Scalar scalar,
                                    uint64_t random) {
  if (scalar.kind == Scalar::Bool)
    return random & 1;
  if (inputs.options.outOfRange)
    return drawOutOfRange(inputs.seed, scalar, random);
  if (scalar.isFloat())
    return scalar.encodeFloat(drawFloat(inputs, random));
  if (inputs.options.smallIntegers &&
      inputs.profile->integers != Profile::Range)
    return random % (1 << 12);
  return drawInteger(inputs, scalar, random);
}

/// Draws a stage value. Signedness may differ between the sides.
static uint32_t drawWord(const Inputs &inputs, Scalar scalar, uint64_t random) {
  if (scalar.kind == Scalar::Unsigned && !inputs.options.smallIntegers)
    scalar.kind = Scalar::Signed;
  return draw(inputs, scalar.widen(), random);
}

static uint64_t hashKey(const Inputs &inputs, Stream stream, const SlotKey &key,
                        uint64_t extra) {
  return hashValues(
      {inputs.seed, stream, key.builtIn, key.location, key.component, extra});
}

uint32_t Inputs::getAttribute(const SlotKey &key, Scalar scalar,
                              unsigned vertex) const {
  return drawWord(*this, scalar, hashKey(*this, Attributes, key, vertex));
}

uint32_t Inputs::getUniform(const SlotKey &key, Scalar scalar) const {
  for (auto [given, value] : options.uniforms)
    if (given == key)
      return scalar.isFloat() ? scalar.widen().encodeFloat(value)
                              : static_cast<int64_t>(value);
  return drawWord(*this, scalar, hashKey(*this, Uniforms, key, 0));
}

Plane Inputs::getVarying(const SlotKey &key, Scalar scalar,
                         Interpolation interpolation) const {
  if (key.location == positionLocation ||
      (options.startsWithPosition && !key.isBuiltIn() && !key.location))
    return {key.component < 2
                ? llvm::bit_cast<uint32_t>(options.origin[key.component])
                : 0,
            float(key.component == 0), float(key.component == 1)};
  if (key.builtIn == spv::BuiltInFrontFacing)
    return {seed % 2};
  if (!scalar.isFloat())
    interpolation = Interpolation::Flat;
  else if (key.isBuiltIn())
    interpolation = Interpolation::Perspective;
  uint64_t random =
      hashKey(*this, Varyings, key, static_cast<uint64_t>(interpolation));
  if (key.isBuiltIn() && !scalar.isFloat())
    return {static_cast<uint32_t>(random % 3)};
  if (interpolation == Interpolation::Flat || options.constantVaryings ||
      profile->floats == Profile::Edges)
    return {drawWord(*this, scalar, random)};

  // On this grid every sum is exact, in any order and fused or not.
  double span = profile->highFloat - profile->lowFloat;
  double step = std::exp2(std::ceil(std::log2(span)) - 17);
  auto snap = [&](double value) { return std::round(value / step) * step; };
  // Steep planes reach the smaller levels of a texture.
  double slope = (seed % 2 ? 1.0 : 0.5) / options.size;
  double base = drawFloat(*this, random);
  double dx = (drawFloat(*this, mix(random + 1)) - base) * slope;
  double dy = (drawFloat(*this, mix(random + 2)) - base) * slope;
  return {llvm::bit_cast<uint32_t>(float(snap(base))), float(snap(dx)),
          float(snap(dy))};
}

uint32_t Plane::at(float x, float y) const {
  if (dx == 0 && dy == 0)
    return base;
  return llvm::bit_cast<uint32_t>(llvm::bit_cast<float>(base) + dx * x +
                                  dy * y);
}

bool mlir::shader::verify::isSeededVarying(const SlotKey &key) {
  return !key.isBuiltIn() ||
         llvm::is_contained({spv::BuiltInFrontFacing, spv::BuiltInPointCoord,
                             spv::BuiltInPrimitiveId, spv::BuiltInLayer,
                             spv::BuiltInViewportIndex,
                             spv::BuiltInClipDistance, spv::BuiltInCullDistance,
                             spv::BuiltInBaryCoordKHR,
                             spv::BuiltInBaryCoordNoPerspKHR},
                            key.builtIn);
}
