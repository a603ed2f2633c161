//===- SlotTable.h - A table with a word for each index of a kind ---------===//

#ifndef SHADERDIALECT_LIB_CONVERSION_SHADERTOMSL_RESOURCES_SLOTTABLE_H
#define SHADERDIALECT_LIB_CONVERSION_SHADERTOMSL_RESOURCES_SLOTTABLE_H

#include "Lowering.h"

namespace mlir::shader::msl {

/// The table of buffer sizes or of swizzles. Each argument buffer has its own,
/// by id.
class SlotTable {
public:
  SlotTable(Lowering &lowering, Role role) : lowering(lowering), role(role) {}

  /// The table of an argument buffer, or of all other resources.
  Value getTable(ShaderBuilder &b, std::optional<uint32_t> argumentBuffer);
  /// Points to the word for the resource that `value` is or points to, or for
  /// the first of an array. Null if that has no index of its own. Functions on
  /// the way gain a parameter.
  Value getEntry(Value value);

private:
  Value buildEntry(ShaderBuilder &b, Operation *op);
  Value addParameter(BlockArgument parameter);

  Lowering &lowering;
  Role role;
  DenseMap<Value, Value> entries;
  DenseMap<uint32_t, ResourceOp> tablesInSets;
  CallMap calls;
};

} // namespace mlir::shader::msl

#endif // SHADERDIALECT_LIB_CONVERSION_SHADERTOMSL_RESOURCES_SLOTTABLE_H
