//===- Passes.h - Keeping the contracts of Flutter's back ends ------------===//

#ifndef SHADERDIALECT_CONVERSION_SHADERTOFLUTTER_PASSES_H
#define SHADERDIALECT_CONVERSION_SHADERTOFLUTTER_PASSES_H

#include "ShaderDialect/Flutter.h"
#include "mlir/Pass/Pass.h"
#include "mlir/Pass/PassManager.h"

namespace mlir::shader::flutter {

#define GEN_PASS_DECL
#define GEN_PASS_REGISTRATION
#include "ShaderDialect/Conversion/ShaderToFlutter/Passes.h.inc"

/// Adds the passes that give a stage of Impeller its inputs, its output and the
/// list of uniforms that Dart indexes.
void buildInterfacePipeline(OpPassManager &manager, Renderer renderer);

/// Adds those that follow, and put the uniforms where `renderer` binds them.
/// The pipeline of its language comes next.
void buildBindingPipeline(OpPassManager &manager, Renderer renderer,
                          unsigned format);

} // namespace mlir::shader::flutter

#endif // SHADERDIALECT_CONVERSION_SHADERTOFLUTTER_PASSES_H
