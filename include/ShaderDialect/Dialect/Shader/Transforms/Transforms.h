//===- Transforms.h - The passes as functions -----------------------------===//
//
// For a caller that runs many of them on one `Program`; see Passes.td.
//
//===----------------------------------------------------------------------===//

#ifndef SHADERDIALECT_DIALECT_SHADER_TRANSFORMS_TRANSFORMS_H
#define SHADERDIALECT_DIALECT_SHADER_TRANSFORMS_TRANSFORMS_H

#include "ShaderDialect/Dialect/Shader/Transforms/Utils.h"

namespace mlir::shader {

LogicalResult signatureToGlobals(ModuleOp module);
/// An empty `name` or `stage` matches any.
LogicalResult selectEntryPoint(ModuleOp module, StringRef name = {},
                               StringRef stage = {});
void promoteParameters(ModuleOp module);
void sinkVariables(ModuleOp module);
void simplifyModule(ModuleOp module);
void eraseUnusedCalls(Program &program);
void trackDemotion(Program &program);
void lowerDiscard(Program &program, bool keepDerivatives);
void lowerAggregates(ModuleOp module);
LogicalResult flattenInterface(Program &program);
LogicalResult hoistGlobals(Program &program);
LogicalResult globalsToSignature(Program &program);

/// Copies `value` part by part into a `type` of the same shape, as
/// `lowerAggregates` does for a change of layout.
Value convertParts(ShaderBuilder &b, Value value, Type type);

} // namespace mlir::shader

#endif // SHADERDIALECT_DIALECT_SHADER_TRANSFORMS_TRANSFORMS_H
