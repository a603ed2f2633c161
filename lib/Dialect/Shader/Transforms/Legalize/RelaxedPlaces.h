//===- RelaxedPlaces.h - Which variables can hold halves ------------------===//
//
// A place is a variable, a parameter or a function's result. Only variables say
// that they are relaxed. Any other place is if nothing is lost by it: if all
// that goes in is relaxed, or all that comes out goes to relaxed ops.
//
//===----------------------------------------------------------------------===//

#ifndef SHADERDIALECT_LIB_DIALECT_SHADER_TRANSFORMS_LEGALIZE_RELAXEDPLACES_H
#define SHADERDIALECT_LIB_DIALECT_SHADER_TRANSFORMS_LEGALIZE_RELAXEDPLACES_H

#include "ShaderDialect/Dialect/Shader/Transforms/Utils.h"

namespace mlir::shader {

/// `type` with `f16` for `f32`, if it is a scalar, vector or matrix of those or
/// an array of such; else null.
Type getHalfType(Type type);

/// Whether `op` is marked `shader.relaxed`.
bool isRelaxed(Operation *op);

/// How much of a constant of floats survives as halves.
enum class HalfFit { Exact, Rounded, OutOfRange };
HalfFit getHalfFit(Attribute constant);

struct RelaxedPlaces {
  explicit RelaxedPlaces(Program &program);

  /// `shader.var`s, `shader.address_of`s and parameters. With a pointer come
  /// all that it is passed to or from.
  SmallVector<Value> values;
  SmallVector<GlobalOp> globals;
  /// The functions whose result is relaxed.
  SmallVector<FuncOp> functions;
};

} // namespace mlir::shader

#endif // SHADERDIALECT_LIB_DIALECT_SHADER_TRANSFORMS_LEGALIZE_RELAXEDPLACES_H
