//===- Helpers.h - Functions that old languages lack ----------------------===//

#ifndef SHADERDIALECT_DIALECT_SYNTAX_HELPERS_H
#define SHADERDIALECT_DIALECT_SYNTAX_HELPERS_H

#include "ShaderDialect/Dialect/Shader/Transforms/Polyfill.h"
#include "ShaderDialect/Dialect/Syntax/SyntaxOps.h"

namespace mlir::shader::syntax {

/// A function of Helpers.glsl.
struct Helper {
  /// What its name in the text adds to `name`.
  static constexpr StringLiteral kPrefix = "sd_";

  StringRef name;
  StringRef text;
  StringRef resultType;
  SmallVector<StringRef, 4> parameterTypes;
  /// The helpers that it calls, which come before it.
  SmallVector<const Helper *, 2> callees;
  /// It needs integers of 32 bits, however small its operands are. That is so
  /// if it or a callee takes or gives one, unless it is `@narrow`.
  bool isWide = false;
  /// `@divides`: its second operand is a divisor.
  bool divides = false;
  /// `@loops`: it has a loop, or a callee has.
  bool loops = false;
  /// `@long MEANING`: it takes dozens of operations, to compute this.
  StringRef longMeaning;
};

const Helper *findHelper(StringRef name);

/// GLSL's name for a scalar or vector of booleans, or of 32 or 64 bits.
std::string spellAsGLSL(Type type);

/// Calls a helper. Unsigned operands and results pass as their bits.
Value callHelper(ShaderBuilder &b, StringRef name, Type result,
                 ValueRange operands);
/// The helpers as a `RoutineCaller`.
Value callIntegerRoutine(ShaderBuilder &b, IntegerRoutine routine, Type result,
                         ValueRange operands);

/// Whether `op` is a function that GLSL ES 100 lacks and ES 300 has.
bool isNewInES300(IntrinsicOp op);
/// Builds `op` from helpers, if there are any for it and its numbers have 32
/// bits.
Rewritten buildWithHelpers(ShaderBuilder &b, IntrinsicOp op);
/// Builds a cast between a float and an integer, natively or by a helper.
Value buildFloatBitcast(ShaderBuilder &b, Value value, Type type,
                        bool natively);

} // namespace mlir::shader::syntax

#endif // SHADERDIALECT_DIALECT_SYNTAX_HELPERS_H
