//===- MLIRText.h - What to check before MLIR's parser runs -----*- C++ -*-===//

#ifndef SHADERDIALECT_FRONTEND_MLIRTEXT_H
#define SHADERDIALECT_FRONTEND_MLIRTEXT_H

#include "mlir/IR/BuiltinAttributes.h"
#include "mlir/IR/DialectRegistry.h"
#include "llvm/Support/MemoryBuffer.h"

namespace mlir::shader {

/// Refuses text that nests so deeply, in brackets or through aliases, that the
/// recursion of MLIR's parser or of its walks could overflow the stack.
LogicalResult checkMLIRNesting(StringRef text, StringAttr fileName);

/// Refuses a parsed module that holds anything of a level below the shader
/// dialect. A target's marks switch off rules that its pipeline relies on.
LogicalResult checkIsUnlowered(Operation *module);

/// Refuses a parsed module on which a verifier of MLIR's own would crash.
LogicalResult checkBeforeVerifying(Operation *module);

using FileProcessor = function_ref<LogicalResult(
    std::unique_ptr<llvm::MemoryBuffer>, raw_ostream &)>;

/// The frame of a tool: reads `input`, and replaces `output` only if `process`
/// succeeds. Either path may be `-`. If `dialects` are given, the input is
/// MLIR, and is first checked for its nesting and for what would crash a
/// verifier.
LogicalResult runOnFile(StringRef input, StringRef output,
                        const DialectRegistry *dialects, FileProcessor process);

} // namespace mlir::shader

#endif // SHADERDIALECT_FRONTEND_MLIRTEXT_H
