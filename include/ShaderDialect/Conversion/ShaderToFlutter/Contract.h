//===- Contract.h - What Flutter's back ends have in common ---------------===//

#ifndef SHADERDIALECT_CONVERSION_SHADERTOFLUTTER_CONTRACT_H
#define SHADERDIALECT_CONVERSION_SHADERTOFLUTTER_CONTRACT_H

#include "ShaderDialect/Dialect/Shader/Layout.h"
#include "ShaderDialect/Dialect/Shader/ShaderBuilder.h"

namespace mlir::shader::flutter {

/// The most scalars in all uniforms, which is what Skia allows.
constexpr uint64_t kMaxUniformScalars = 99999;

/// The builtin that `variable` is, or is a block of.
std::optional<Builtin> getBuiltin(InterfaceOp variable);

/// The four components of the colour at `output`. Those that it lacks are what
/// a narrower render target reads back.
Value readColor(ShaderBuilder &b, Value output);

/// For each word that `type` takes under `rule`, whether it holds a value.
SmallVector<bool> markWords(Type type, LayoutRule rule);

} // namespace mlir::shader::flutter

#endif // SHADERDIALECT_CONVERSION_SHADERTOFLUTTER_CONTRACT_H
