//===- Stages.h - Facts about stages that Metal lacks ---------------------===//

#ifndef SHADERDIALECT_DIALECT_MSL_STAGES_H
#define SHADERDIALECT_DIALECT_MSL_STAGES_H

#include "ShaderDialect/Dialect/Shader/StageIO.h"

namespace mlir::shader::msl {

/// In the module's `msl.adjacent` dictionary, a model with the domain and the
/// control points that a tessellation stage was translated for.
constexpr StringLiteral kAssumedPatch = "assumed";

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

#endif // SHADERDIALECT_DIALECT_MSL_STAGES_H
