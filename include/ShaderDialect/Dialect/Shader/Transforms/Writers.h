//===- Writers.h - Which ops write memory, calls included -------*- C++ -*-===//

#ifndef SHADERDIALECT_DIALECT_SHADER_TRANSFORMS_WRITERS_H
#define SHADERDIALECT_DIALECT_SHADER_TRANSFORMS_WRITERS_H

#include "ShaderDialect/Dialect/Shader/ShaderOps.h"

namespace mlir::shader {

/// The ops whose effect is `Write`, less the calls of functions that write only
/// their own variables. It looks into a function once, when first asked.
class Writers {
public:
  bool contains(Operation *op);

private:
  bool writesOutside(FuncOp function);

  SymbolTableCollection symbols;
  DenseMap<Operation *, bool> functions;
};

} // namespace mlir::shader

#endif // SHADERDIALECT_DIALECT_SHADER_TRANSFORMS_WRITERS_H
