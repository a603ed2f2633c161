//===- Functions.h - What GLSL's library calls the intrinsics -------------===//

#ifndef SHADERDIALECT_LIB_CONVERSION_SHADERTOGLSL_FUNCTIONS_H
#define SHADERDIALECT_LIB_CONVERSION_SHADERTOGLSL_FUNCTIONS_H

#include "ShaderDialect/Dialect/GLSL/GLSLDialect.h"
#include "ShaderDialect/Dialect/Shader/Intrinsics.h"

namespace mlir::shader::glsl {

struct Function {
  static constexpr unsigned kMedium = 0, kAll = ~0u;

  Intrinsic kind;
  StringLiteral name;
  Feature feature = Feature::Basics;
  /// A letter for the result and for each operand: `s` and `u` for an integer
  /// that GLSL takes signed or unsigned, and `.` for one that it takes as it
  /// is.
  StringLiteral signs = "";
  /// The result has the precision of this many of the first operands, or at
  /// most medium precision whatever they are.
  unsigned deciding = kAll;
};

/// Null for a function that has its intrinsic's name and nothing unusual.
const Function *findFunction(Intrinsic kind);
const Function *findFunction(StringRef name);

} // namespace mlir::shader::glsl

#endif // SHADERDIALECT_LIB_CONVERSION_SHADERTOGLSL_FUNCTIONS_H
