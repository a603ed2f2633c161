//===- Transforms.h - The passes as functions -----------------------------===//
//
// For a caller without a pass manager; see Passes.td.
//
//===----------------------------------------------------------------------===//

#ifndef SHADERDIALECT_DIALECT_SYNTAX_TRANSFORMS_H
#define SHADERDIALECT_DIALECT_SYNTAX_TRANSFORMS_H

#include "mlir/IR/BuiltinOps.h"

namespace mlir::shader::syntax {

void flattenRegions(ModuleOp module);
void recoverConditionals(ModuleOp module);
void mergeComponentStores(ModuleOp module);
void placeTemporaries(ModuleOp module);
void recoverLoops(ModuleOp module);

} // namespace mlir::shader::syntax

#endif // SHADERDIALECT_DIALECT_SYNTAX_TRANSFORMS_H
