//===- ShaderOps.h - Ops of the shader dialect ----------------------------===//

#ifndef SHADERDIALECT_DIALECT_SHADER_SHADEROPS_H
#define SHADERDIALECT_DIALECT_SHADER_SHADEROPS_H

#include "ShaderDialect/Dialect/Shader/Intrinsics.h"
#include "ShaderDialect/Dialect/Shader/ShaderTypes.h"
#include "mlir/Bytecode/BytecodeOpInterface.h"
#include "mlir/IR/Builders.h"
#include "mlir/IR/BuiltinOps.h"
#include "mlir/Interfaces/CallInterfaces.h"
#include "mlir/Interfaces/FunctionInterfaces.h"
#include "mlir/Interfaces/InferTypeOpInterface.h"
#include "mlir/Interfaces/SideEffectInterfaces.h"

#include "ShaderDialect/Dialect/Shader/ShaderOpInterfaces.h.inc"

namespace mlir::shader {

/// Marks a loop of another dialect that `shader.break` and `shader.continue`
/// can leave from its last region.
template <typename ConcreteType>
struct BreakableLoop : OpTrait::TraitBase<ConcreteType, BreakableLoop> {};

namespace detail {
LogicalResult verifySameWidth(Operation *op, Value a, Value b);
/// Checks that `value` is a constant of `type`, as `shader.constant` takes it.
LogicalResult verifyConstant(Operation *op, Attribute value, Type type);
/// `fits` says whether the value suits the name, unless the name is unknown.
LogicalResult verifyAttribute(Operation *op, NamedAttribute attribute,
                              std::optional<bool> fits);
ParseResult parseIntrinsic(AsmParser &parser, Intrinsic &intrinsic);
LogicalResult
convertFromAttribute(Intrinsic &intrinsic, Attribute attribute,
                     function_ref<InFlightDiagnostic()> emitError);
} // namespace detail
} // namespace mlir::shader

#define GET_OP_CLASSES
#include "ShaderDialect/Dialect/Shader/ShaderOps.h.inc"

namespace mlir::shader {

/// Whether a target has begun to rewrite `module`.
inline bool isLowered(Operation *module) {
  return module->getDiscardableAttr(ShaderDialect::kLowered) != nullptr;
}

inline bool isIntrinsic(Operation *op, Intrinsic kind) {
  auto intrinsic = dyn_cast<IntrinsicOp>(op);
  return intrinsic && intrinsic.getKind() == kind;
}

/// The strongest effect of `op`; `Write` for ops that do not say.
Effect getEffect(Operation *op);

/// The loop or switch that a `shader.break` leaves, or the loop that a
/// `shader.continue` continues; null if there is none.
Operation *getExitTarget(Operation *exit);

/// The type of a pointer to part `index` of what `base` points to, or null.
Type getPartPointer(Value base, unsigned index);
/// Follows `member`, `element` and `offset` back to the pointer they start at.
Value getRootPointer(Value pointer);
/// As `getRootPointer`, and through casts between pointers.
Value getUncastRoot(Value pointer);

/// The number that `value` holds if it is an integer or boolean constant, or a
/// vector of one such; extended according to its sign.
std::optional<int64_t> getConstantInt(Value value);

/// Whether `type` is a scalar integer of the size that the folders compute
/// with.
inline bool isSmallInteger(Type type) {
  return type.isInteger() && type.getIntOrFloatBitWidth() <= 32;
}
/// A constant of such a type, extended by its sign. `constant` may be null.
std::optional<int64_t> getSmallInteger(Attribute constant);

/// Whether `region`, a side of an `if`, is absent or only yields.
inline bool doesNothing(Region &region) {
  return region.empty() || isa<YieldOp>(region.front().front());
}

/// Whether `later` is among the `distance` ops from `first` on, and none before
/// it writes or has a region.
bool followsWithoutWrite(Operation *first, Operation *later, unsigned distance);

/// Whether `value` is a constant zero.
bool isZero(Value value);
/// Whether some number in the constant `value` is `wanted`.
bool holdsNumber(Attribute value, function_ref<bool(Attribute)> wanted);
/// The value of an integer or float attribute.
double getNumber(Attribute scalar);

/// The value that the region of an expression yields.
inline Value getYielded(Region &region) {
  return region.front().back().getOperand(0);
}

/// The trips of a loop that counts in exact steps; none if it never ends.
std::optional<double> countTrips(double start, Predicate predicate,
                                 double limit, double step);

/// Part `index` of the constant `value` of the composite `type`.
Attribute getConstantPart(Attribute value, Type type, unsigned index);
/// Zero as `shader.constant` takes it.
Attribute getZeroAttr(Type type);

} // namespace mlir::shader

#endif // SHADERDIALECT_DIALECT_SHADER_SHADEROPS_H
