//===- Uses.h - Where variables and functions are used --------------------===//

#ifndef SHADERDIALECT_DIALECT_SHADER_ANALYSIS_USES_H
#define SHADERDIALECT_DIALECT_SHADER_ANALYSIS_USES_H

#include "ShaderDialect/Dialect/Shader/ShaderOps.h"
#include "ShaderDialect/Support/Operations.h"

namespace mlir::shader {

/// The `shader.address_of` ops of each variable, by its symbol.
using AddressMap =
    llvm::SmallDenseMap<StringAttr, SmallVector<AddressOfOp, 2>, 16>;
AddressMap collectAddresses(ModuleOp module);

/// The calls of each function, by its symbol.
using CallMap = DenseMap<StringAttr, SmallVector<CallOp, 2>>;
CallMap collectCalls(ModuleOp module);

} // namespace mlir::shader

#endif // SHADERDIALECT_DIALECT_SHADER_ANALYSIS_USES_H
