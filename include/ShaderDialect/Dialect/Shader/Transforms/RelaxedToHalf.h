//===- RelaxedToHalf.h - Medium precision as f16 --------------------------===//

#ifndef SHADERDIALECT_DIALECT_SHADER_TRANSFORMS_RELAXEDTOHALF_H
#define SHADERDIALECT_DIALECT_SHADER_TRANSFORMS_RELAXEDTOHALF_H

#include "ShaderDialect/Dialect/Shader/Transforms/Utils.h"

namespace mlir::shader {

/// Does what `--shader-relaxed-to-half` does.
void computeRelaxedInHalf(Program &program);

} // namespace mlir::shader

#endif // SHADERDIALECT_DIALECT_SHADER_TRANSFORMS_RELAXEDTOHALF_H
