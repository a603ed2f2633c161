//===- ValueNames.h - The source's names for values -------------*- C++ -*-===//
//
// `shader.name` on an op is the name of the temporary that may come to hold its
// result.
//
//===----------------------------------------------------------------------===//

#ifndef SHADERDIALECT_DIALECT_SHADER_VALUENAMES_H
#define SHADERDIALECT_DIALECT_SHADER_VALUENAMES_H

#include "ShaderDialect/Dialect/Shader/ShaderOps.h"
#include "ShaderDialect/Support/Operations.h"

namespace mlir::shader {

/// Gives `value` the name that `source` has under `key`, if any.
inline Value inheritName(Value value, Operation *source,
                         StringRef key = ShaderDialect::kName) {
  Attribute name = source->getDiscardableAttr(key);
  Operation *op = value.getDefiningOp();
  if (name && op && !isa<ConstantOp>(op))
    setAttr(op, ShaderDialect::kName, name);
  return value;
}

} // namespace mlir::shader

#endif // SHADERDIALECT_DIALECT_SHADER_VALUENAMES_H
