//===- Scopes.h - Keeps values in sight while blocks are nested -----------===//
//
// A SPIR-V value is visible wherever its definition dominates; a shader value
// only within its region. What is out of sight passes through a variable, or is
// computed again if a variable should not hold it.
//
//===----------------------------------------------------------------------===//

#ifndef SHADERDIALECT_CONVERSION_SPIRVTOSHADER_SCOPES_H
#define SHADERDIALECT_CONVERSION_SPIRVTOSHADER_SCOPES_H

#include "Converter.h"

namespace mlir::shader::from_spirv {

class Scopes {
public:
  /// `body` holds the leaves of the function whose blocks are `graph`.
  Scopes(Converter &converter, Block &body, const decoded::Graph &graph);

  /// Gives `region` a block, whose values are in sight while `body` fills it.
  LogicalResult fill(Region &region, function_ref<LogicalResult()> body);
  /// Moves the ops of a block of the graph to the builder.
  LogicalResult take(Block *block);
  /// What stands for `value` at the builder; null after an error.
  Value see(Value value);
  /// Sets the phis of `target`.
  LogicalResult passArguments(Block *target, ArrayRef<Value> sources);

private:
  bool isInSight(Value value) {
    Block *home = value.getParentBlock();
    return home == &body || home == b.getInsertionBlock() ||
           openBlocks.contains(home);
  }
  LogicalResult seeOperands(Operation *op);
  Value repeat(Operation *op);
  /// Moves `variable` to where the whole function can see it.
  Value hoist(VarOp variable);
  /// The variable that holds a phi, or a value used outside its construct.
  Value getVariable(Value value);

  Converter &converter;
  ShaderBuilder &b;
  Block &body, *first;
  /// Of the leaves and the variables that were hoisted.
  Operation *lastAtTop;
  SmallPtrSet<Block *, 16> openBlocks, graphBlocks;
  /// Has every phi that is used, from the start.
  llvm::SmallDenseMap<Value, Value> variables;
  DenseMap<Value, Value> latestCopies;
  unsigned repeatDepth = 0;
};

} // namespace mlir::shader::from_spirv

#endif // SHADERDIALECT_CONVERSION_SPIRVTOSHADER_SCOPES_H
