//===- Distances.h - Clip and cull distances in Metal ---------------------===//

#ifndef SHADERDIALECT_LIB_CONVERSION_SHADERTOMSL_STAGES_DISTANCES_H
#define SHADERDIALECT_LIB_CONVERSION_SHADERTOMSL_STAGES_DISTANCES_H

#include "Lowering.h"

namespace mlir::shader::msl {

constexpr unsigned kMaxDistances = 8;

/// Whether a stage writes the distances of `builtin` as varyings too, since
/// Metal clips by them but does not interpolate them.
inline bool hasDistanceVaryings(Lowering &lowering, Builtin builtin) {
  return builtin == Builtin::CullDistance ||
         !lowering.options.noClipDistanceVarying;
}

/// The type of Metal's own builtin, for `count` distances of both kinds.
inline Type getClippingType(Lowering &lowering, Location loc, unsigned count) {
  if (count > kMaxDistances)
    lowering.refuse(loc)
        << "expected at most eight clip and cull distances in all";
  return ArrayType::get(Float32Type::get(loc.getContext()), count);
}

/// What that builtin holds for a `distance`. Metal does not cull, but a
/// primitive whose vertices all get the tiny negative number is clipped away.
/// Of any other, only a sliver goes that is far thinner than a float can show.
inline Value getClipping(ShaderBuilder &b, Builtin builtin, Value distance) {
  if (builtin == Builtin::ClipDistance)
    return distance;
  Type type = distance.getType();
  return b.select(b.compare(Predicate::LT, distance, b.zero(type)),
                  b.real(type, -0x1p-64), b.real(type, 1));
}

} // namespace mlir::shader::msl

#endif // SHADERDIALECT_LIB_CONVERSION_SHADERTOMSL_STAGES_DISTANCES_H
