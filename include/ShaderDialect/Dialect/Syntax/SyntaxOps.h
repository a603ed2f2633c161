//===- SyntaxOps.h - The syntax dialect -----------------------------------===//

#ifndef SHADERDIALECT_DIALECT_SYNTAX_SYNTAXOPS_H
#define SHADERDIALECT_DIALECT_SYNTAX_SYNTAXOPS_H

#include "ShaderDialect/Dialect/Shader/ShaderOps.h"
#include "ShaderDialect/Support/Operations.h"

#include "ShaderDialect/Dialect/Syntax/SyntaxDialect.h.inc"

namespace mlir::shader::syntax {
/// Whether `text` can be written out as it is without ending an expression.
bool isLibraryName(StringRef text);

/// Marks a pure op that may turn the stored form of a value into the usual one.
/// If a load of that form needs a name, this op gets it instead.
template <typename ConcreteType>
struct Unpacks : OpTrait::TraitBase<ConcreteType, Unpacks> {};
} // namespace mlir::shader::syntax

#define GET_TYPEDEF_CLASSES
#include "ShaderDialect/Dialect/Syntax/SyntaxTypes.h.inc"

#define GET_OP_CLASSES
#include "ShaderDialect/Dialect/Syntax/SyntaxOps.h.inc"

namespace mlir::shader::syntax {

/// Whether `op` stands on a line of its own rather than inside its users.
inline bool isStatement(Operation *op) {
  return isUnused(op) || isa<VarOp, LetOp>(op);
}

/// Whether `pointer` names a place, as a variable does, rather than being a
/// computed address that must be dereferenced.
bool isPlace(Value pointer);

/// Calls the library function `name`. `result` may be null.
CallOp call(ImplicitLocOpBuilder &builder, StringRef name, Type result,
            ValueRange arguments, Effect effect = Effect::Pure);
/// Calls the method `name` of `arguments[0]`.
CallOp callMethod(ImplicitLocOpBuilder &builder, StringRef name, Type result,
                  ValueRange arguments, Effect effect = Effect::Pure);

} // namespace mlir::shader::syntax

#endif // SHADERDIALECT_DIALECT_SYNTAX_SYNTAXOPS_H
