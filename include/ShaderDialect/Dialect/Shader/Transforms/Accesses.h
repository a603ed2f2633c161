//===- Accesses.h - Moving the uses of a variable elsewhere ---------------===//
//
// These expect every pointer to the variable to stay within its function, as
// `shader-specialize-functions` ensures.
//
//===----------------------------------------------------------------------===//

#ifndef SHADERDIALECT_DIALECT_SHADER_TRANSFORMS_ACCESSES_H
#define SHADERDIALECT_DIALECT_SHADER_TRANSFORMS_ACCESSES_H

#include "ShaderDialect/Dialect/Shader/Transforms/Pointers.h"

namespace mlir::shader {

/// The ops that use the memory at `addresses`, through their first operand.
/// Each load and store is first split into its parts, until `isWhole` accepts
/// their pointers. A long array takes a loop, unless it `unrolls`.
SmallVector<Operation *> splitAccesses(ArrayRef<AddressOfOp> addresses,
                                       function_ref<bool(Value)> isWhole,
                                       bool unrolls = false);

/// Lets `access` use `pointer`, converting the numbers that it loads or stores.
void redirectAccess(Operation *access, Value pointer);

/// Erases `addresses` and the pointers derived from them, if they are unused.
void eraseUnusedPointers(ArrayRef<AddressOfOp> addresses);

/// Replaces `op`, which depends on `step` through pointers and handles, by a
/// copy for each value of that step's index, and returns the copies. Only the
/// copy that is meant runs, unless it `runsAll`.
SmallVector<Operation *> enumerateIndex(Operation *op, ElementOp step,
                                        bool runsAll = false);

/// Replaces an access to a scalar or vector of a block, which `path` leads to
/// from the block, by accesses to `words`. That is an array of 32-bit scalars
/// over the block's bytes or, if it is only read, of vectors of four.
void addressWords(Operation *access, ArrayRef<Operation *> path, Value words);

} // namespace mlir::shader

#endif // SHADERDIALECT_DIALECT_SHADER_TRANSFORMS_ACCESSES_H
