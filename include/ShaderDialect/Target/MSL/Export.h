//===- Export.h - Prints Metal Shading Language ---------------------------===//

#ifndef SHADERDIALECT_TARGET_MSL_EXPORT_H
#define SHADERDIALECT_TARGET_MSL_EXPORT_H

#include "mlir/Support/LLVM.h"

namespace mlir {
class ModuleOp;

namespace shader::msl {

/// Prints a module that `buildPipeline` has lowered. Writes nothing on failure.
LogicalResult exportMSL(ModuleOp module, raw_ostream &os);

void registerExportMSL();

} // namespace shader::msl
} // namespace mlir

#endif // SHADERDIALECT_TARGET_MSL_EXPORT_H
