//===- Transforms.h - The work of passes, for other passes ----------------===//

#ifndef SHADERDIALECT_DIALECT_SHADER_TRANSFORMS_TRANSFORMS_H
#define SHADERDIALECT_DIALECT_SHADER_TRANSFORMS_TRANSFORMS_H

#include "ShaderDialect/Dialect/Shader/Transforms/Program.h"

namespace mlir::shader {

/// As `--shader-simplify`, on a module or on one function or constant.
void simplify(Operation *root);
/// As `--shader-lower-subscripts`, on one function.
void lowerSubscripts(FuncOp function, bool exceptUniforms = false);
/// As `--shader-tile-matrices`.
LogicalResult tileMatrices(Program &program, unsigned side);

/// As `--shader-bake-constants`, but for the constants that `isKept`, whose own
/// operands must be kept too.
LogicalResult bakeConstants(Program &program,
                            function_ref<bool(SpecConstantOp)> isKept);
/// Lets the first invocation store the initialisers of workgroup memory.
void initializeWorkgroupMemory(Program &program);
/// As `--shader-sink-variables`.
void sinkVariables(ModuleOp module);

/// Does what `--shader-adjust-position` does to the position at `pointer`.
void adjustPosition(ShaderBuilder &b, Value pointer, bool flipY,
                    bool depthFromZero);

} // namespace mlir::shader

#endif // SHADERDIALECT_DIALECT_SHADER_TRANSFORMS_TRANSFORMS_H
