//===- Aggregates.h - Building and copying by parts -----------------------===//

#ifndef SHADERDIALECT_DIALECT_SHADER_TRANSFORMS_AGGREGATES_H
#define SHADERDIALECT_DIALECT_SHADER_TRANSFORMS_AGGREGATES_H

#include "ShaderDialect/Dialect/Shader/ShaderBuilder.h"

namespace mlir::shader {

/// Whether `type` is or holds an array.
bool holdsArray(Type type);

inline bool isNestedArray(Type type) {
  auto array = dyn_cast<ArrayType>(type);
  return array && isa<ArrayType>(array.getElementType());
}

/// The scalars in `type`, or some number over `limit`. An image counts as two,
/// for its size.
uint64_t countScalars(Type type, uint64_t limit);

/// The scalars and vectors in `type`, or at least `limit` if they are more or
/// not known.
unsigned countLeaves(Type type, unsigned limit);

/// Whether an array is better copied element by element than in a loop.
bool isShort(ArrayType array);

/// Builds a composite of `type` from the parts that `makePart` gives.
Value buildParts(ShaderBuilder &b, Type type,
                 function_ref<Value(unsigned)> makePart);
/// As `buildParts`, in a loop.
Value buildElements(ShaderBuilder &b, ArrayType type,
                    function_ref<Value(Value)> makeElement);

/// Builds a `type` from the parts of `value`, which has the same shape, as
/// `convert` gives them. `inLoop` is for an array.
Value mapParts(ShaderBuilder &b, Value value, Type type, bool inLoop,
               function_ref<Value(Value part, Type type)> convert);
/// Copies `value` into a `type` of the same shape, converting its numbers.
Value convertParts(ShaderBuilder &b, Value value, Type type);

/// Stores the constant `value`, part by part as long as it `isSplit`. An array
/// of zeros takes a loop, which `isCounted` makes a `shader.counted_loop`.
void storeInParts(ShaderBuilder &b, Value target, Attribute value,
                  function_ref<bool(Attribute, Type)> isSplit, bool isCounted);

/// Copies between places whose types differ at most in names and layout, with
/// no array as a value.
void copyPlace(ShaderBuilder &b, Value target, Value source);

} // namespace mlir::shader

#endif // SHADERDIALECT_DIALECT_SHADER_TRANSFORMS_AGGREGATES_H
