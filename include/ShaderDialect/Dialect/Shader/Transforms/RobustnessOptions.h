//===- RobustnessOptions.h - Which guards to add --------------------------===//

#ifndef SHADERDIALECT_DIALECT_SHADER_TRANSFORMS_ROBUSTNESSOPTIONS_H
#define SHADERDIALECT_DIALECT_SHADER_TRANSFORMS_ROBUSTNESSOPTIONS_H

#include <compare>

namespace mlir::shader {

struct Robustness {
#define ROBUSTNESS(field, ...) bool field = false;
#include "ShaderDialect/Dialect/Shader/Transforms/Robustness.def"

  void guardAll(bool on = true) {
    indices = images = arithmetic = zeroMemory = loops = on;
  }
  bool guardsAny() const {
    return indices || images || arithmetic || zeroMemory || loops;
  }
  auto operator<=>(const Robustness &) const = default;
};

} // namespace mlir::shader

#endif // SHADERDIALECT_DIALECT_SHADER_TRANSFORMS_ROBUSTNESSOPTIONS_H
