//===- SPIRVExt.h - The companion of MLIR's spirv dialect -----------------===//

#ifndef SHADERDIALECT_DIALECT_SPIRVEXT_SPIRVEXT_H
#define SHADERDIALECT_DIALECT_SPIRVEXT_SPIRVEXT_H

#include "ShaderDialect/Support/SPIRVGrammar.h"
#include "mlir/Bytecode/BytecodeOpInterface.h"
#include "mlir/IR/Builders.h"
#include "mlir/IR/BuiltinOps.h"
#include "mlir/IR/Dialect.h"
#include "mlir/Interfaces/SideEffectInterfaces.h"

#include "ShaderDialect/Dialect/SPIRVExt/SPIRVExtDialect.h.inc"

#define GET_ATTRDEF_CLASSES
#include "ShaderDialect/Dialect/SPIRVExt/SPIRVExtAttributes.h.inc"

#define GET_OP_CLASSES
#include "ShaderDialect/Dialect/SPIRVExt/SPIRVExtOps.h.inc"

namespace mlir::spirv_ext {

// The names of the empty structs that stand in for other types.
constexpr StringLiteral kSampler = "sampler";
constexpr StringLiteral kAccelerationStructure = "acceleration_structure";
constexpr StringLiteral kRayQuery = "ray_query";
constexpr StringLiteral kUntyped = "untyped";

bool isUntypedPointer(Type type);

/// The attribute that holds `decoration`; empty if we do not keep it.
StringRef getDecorationName(spv::Decoration decoration);
std::optional<spv::Decoration> getDecoration(StringRef name);

/// The `spirv` op of an instruction, if there is one.
std::optional<RegisteredOperationName>
getUpstreamOp(const shader::grammar::Instruction &instruction,
              MLIRContext *context);
/// The inverse of `getUpstreamOp`; null if there is none.
const shader::grammar::Instruction *findInstruction(OperationName name);

} // namespace mlir::spirv_ext

#endif // SHADERDIALECT_DIALECT_SPIRVEXT_SPIRVEXT_H
