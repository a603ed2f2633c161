//===- Robustness.h - Make any program safe to run ------------------------===//
//
// Each function is a pass of Passes.td, for a pipeline that decides by its own
// options. Zeroing goes first, since it lets the others leave checks out.
//
//===----------------------------------------------------------------------===//

#ifndef SHADERDIALECT_DIALECT_SHADER_TRANSFORMS_ROBUSTNESS_H
#define SHADERDIALECT_DIALECT_SHADER_TRANSFORMS_ROBUSTNESS_H

#include "ShaderDialect/Dialect/Shader/Transforms/Utils.h"

namespace mlir::shader {

void zeroMemory(Program &program);
void boundLoops(ModuleOp module);
void guardArithmetic(ModuleOp module);
void guardImages(ModuleOp module);

/// Gives the length of an unsized array of resources, as a `ui32` above 0.
using DescriptorCounter = function_ref<Value(ShaderBuilder &, ResourceOp)>;

LogicalResult guardIndices(Program &program, bool allowPhysicalPointers,
                           DescriptorCounter countDescriptors = nullptr);

/// Lets `op` run only if `condition` holds. Otherwise its first result is
/// `otherwise` if that is given, and every other one zero.
void runOnlyIf(Operation *op, Value condition, Value otherwise = {});

} // namespace mlir::shader

#endif // SHADERDIALECT_DIALECT_SHADER_TRANSFORMS_ROBUSTNESS_H
