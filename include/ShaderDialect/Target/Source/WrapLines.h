//===- WrapLines.h - Keep long expressions and tables readable ------------===//

#ifndef SHADERDIALECT_TARGET_SOURCE_WRAPLINES_H
#define SHADERDIALECT_TARGET_SOURCE_WRAPLINES_H

#include "mlir/Support/LLVM.h"

namespace mlir::shader {

/// Writes the C-like `text`, with each line of over 160 characters broken into
/// lines of about 100, where brackets nest least.
void wrapLines(StringRef text, raw_ostream &os);

} // namespace mlir::shader

#endif // SHADERDIALECT_TARGET_SOURCE_WRAPLINES_H
