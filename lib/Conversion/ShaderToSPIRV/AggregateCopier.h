//===- AggregateCopier.h - Copies between versions of one type ------------===//

#ifndef SHADERDIALECT_LIB_CONVERSION_SHADERTOSPIRV_AGGREGATECOPIER_H
#define SHADERDIALECT_LIB_CONVERSION_SHADERTOSPIRV_AGGREGATECOPIER_H

#include "ShaderDialect/Dialect/Shader/ShaderBuilder.h"

namespace mlir::shader {

/// Copies a value to a type of the same shape. Where `shader.relayout` cannot,
/// a function does, so that a copy is one op however large the type.
class AggregateCopier {
public:
  AggregateCopier(SymbolTable &symbols, bool hasCopyLogical)
      : symbols(symbols), hasCopyLogical(hasCopyLogical) {}

  Value copy(ShaderBuilder &builder, Value value, Type type);

private:
  bool differInLayoutAlone(Type from, Type to);
  FuncOp getFunction(Location loc, Type from, Type to);
  Value copyParts(ShaderBuilder &builder, Value value, Type type);

  SymbolTable &symbols;
  bool hasCopyLogical;
  DenseMap<std::pair<Type, Type>, FuncOp> functions;
  DenseMap<std::pair<Type, Type>, bool> matches;
};

} // namespace mlir::shader

#endif // SHADERDIALECT_LIB_CONVERSION_SHADERTOSPIRV_AGGREGATECOPIER_H
