//===- Export.h - SkSL text -----------------------------------------------===//

#ifndef SHADERDIALECT_TARGET_SKSL_EXPORT_H
#define SHADERDIALECT_TARGET_SKSL_EXPORT_H

#include "mlir/IR/BuiltinOps.h"

namespace mlir::shader::sksl {

/// Prints a module that the SkSL pipeline has lowered, or nothing on failure.
LogicalResult exportSkSL(ModuleOp module, raw_ostream &os);

/// Registers `--export-sksl`.
void registerExport();

} // namespace mlir::shader::sksl

#endif // SHADERDIALECT_TARGET_SKSL_EXPORT_H
