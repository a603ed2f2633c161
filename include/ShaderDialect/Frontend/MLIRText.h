//===- MLIRText.h - What to check before MLIR's parser runs -----*- C++ -*-===//

#ifndef SHADERDIALECT_FRONTEND_MLIRTEXT_H
#define SHADERDIALECT_FRONTEND_MLIRTEXT_H

#include "mlir/IR/BuiltinAttributes.h"

namespace mlir::shader {

/// Refuses text that nests so deeply, in brackets or through aliases, that the
/// recursion of MLIR's parser or of its walks could overflow the stack.
LogicalResult checkMLIRNesting(StringRef text, StringAttr fileName);

} // namespace mlir::shader

#endif // SHADERDIALECT_FRONTEND_MLIRTEXT_H
