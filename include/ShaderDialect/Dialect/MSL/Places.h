//===- Places.h - What travels between stages -----------------------------===//
//
// Between two Metal functions, a builtin travels like any other value: as a
// varying, an attribute or a member of a record. Each of its scalars or vectors
// then has a location past all those that a shader can state.
//
//===----------------------------------------------------------------------===//

#ifndef SHADERDIALECT_DIALECT_MSL_PLACES_H
#define SHADERDIALECT_DIALECT_MSL_PLACES_H

#include "ShaderDialect/Dialect/Shader/StageIO.h"

namespace mlir::shader::msl {

/// Clip and cull distances travel as varyings at these locations and up.
constexpr uint32_t kClipLocation = 1 << 16, kCullLocation = 2 << 16;
/// The most parts of a variable: far more than any device has locations for.
constexpr unsigned kMaxParts = 1024;

/// In the module's `msl.adjacent` dictionary, a model with the domain and the
/// control points that a tessellation stage was translated for.
constexpr StringLiteral kAssumedPatch = "assumed";

/// A builtin, or one element of it if it is an array.
struct BuiltinPlace {
  Builtin builtin;
  unsigned element = 0;

  uint32_t getLocation() const {
    switch (builtin) {
    case Builtin::Position:
    case Builtin::PointSize:
      return kMaxLocations + uint32_t(builtin);
    case Builtin::ClipDistance:
      return kClipLocation + element;
    case Builtin::CullDistance:
      return kCullLocation + element;
    default:
      return kCullLocation + uint32_t(builtin) * kMaxParts + element;
    }
  }

  /// What is at `location`, unless that is one of the shader's own.
  static std::optional<BuiltinPlace> at(uint32_t location) {
    if (location < kMaxLocations)
      return std::nullopt;
    if (location < kClipLocation)
      return BuiltinPlace{Builtin(location - kMaxLocations)};
    if (location < kCullLocation)
      return BuiltinPlace{Builtin::ClipDistance, location - kClipLocation};
    uint32_t number = (location - kCullLocation) / kMaxParts;
    return BuiltinPlace{number ? Builtin(number) : Builtin::CullDistance,
                        location % kMaxParts};
  }
};

/// The vertices of the primitive that a geometry stage takes.
inline unsigned countInputVertices(ModelAttr model) {
  static constexpr std::pair<Mode, unsigned> kCounts[] = {
      {Mode::InputLines, 2},
      {Mode::Triangles, 3},
      {Mode::InputLinesAdjacency, 4},
      {Mode::InputTrianglesAdjacency, 6}};
  for (auto [mode, count] : kCounts)
    if (model.has(mode))
      return count;
  return 1;
}

} // namespace mlir::shader::msl

#endif // SHADERDIALECT_DIALECT_MSL_PLACES_H
